"""Widgets for the parameters of the pages that have no scene. Each returns its parameter's value."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtk_core.scenes.parameter import Value
from pages.shell.slots import Slot
from pages.shell.state import Number, Param, visit

_PANEL_LABEL = Slot("panel label", "")
_TABS_DRAWN = Slot[tuple[list[str], bool]]("titles and place of the tabs", ([], True))


def bound(param: Param[Value], shown: Callable[[Value], Any] = lambda value: value, key: str = "") -> dict[str, Any]:
    """The label, help, key and callback that tie any Streamlit widget to a parameter: `st.radio(**bound(param))`.

    Only a page's second widget for the same parameter needs a `key`.
    """
    key = key or f"param-{param.name}"

    def store() -> None:
        param.set(st.session_state[key])
        visit().last_change = param.name

    show_in_widget(key, shown(param.get()))
    return {"label": param.label or param.name, "help": param.meaning or None, "key": key, "on_change": store}


def show_in_widget(key: str, value: object) -> None:
    """Streamlit sends a value set this way only once, so also give it to the widget as its default where possible."""
    state = visit()
    state.drawn.add(key)
    # Setting an unchanged value in a widget that is on screen would overwrite what the visitor is still typing.
    if key not in state.on_screen or key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value


def slider(param: Param[Number], steps: Sequence[Number] | None = None, key: str = "", **options: Any) -> Number:
    """Over `steps` or the setting's own, to which a link's value is added; with neither, over its whole range."""
    assert param.setting is not None
    steps = steps or param.setting.steps
    options["value"] = param.get()
    if not steps:
        st.slider(min_value=param.setting.low, max_value=param.setting.high, **bound(param, key=key) | options)
    else:
        options.setdefault("format_func", "{:g}".format)
        stops = sorted({param.get()}.union(steps))
        st.select_slider(options=stops, **bound(param, key=key) | options)
    return param.get()


def number_box(param: Param[Number], **options: Any) -> Number:
    assert param.setting is not None
    st.number_input(
        value=param.get(), min_value=param.setting.low, max_value=param.setting.high, **bound(param) | options
    )
    return param.get()


def toggle(param: Param[bool], **options: Any) -> bool:
    st.toggle(value=param.get(), **bound(param) | options)
    return param.get()


def text_box(param: Param[str], lines: bool = False, **options: Any) -> str:
    (st.text_area if lines else st.text_input)(value=param.get(), **bound(param) | options)
    return param.get()


def choice(param: Param[str], titles: Mapping[str, str] | None = None, kind: str = "segments", **options: Any) -> str:
    """`kind` is "segments", "radio" or "menu"."""
    arguments: dict[str, Any] = {
        "options": list(param.options),
        "format_func": _titled(titles),
        **bound(param),
        **options,
    }
    offered = list(arguments["options"])
    index = offered.index(param.get()) if param.get() in offered else 0
    if kind == "segments":
        st.segmented_control(default=offered[index], required=True, **arguments)
    elif kind == "radio":
        st.radio(index=index, **arguments)
    else:
        st.selectbox(index=index, filter_mode=None, **arguments)
    return param.get()


def choices(param: Param[tuple[str, ...]], titles: Mapping[str, str] | None = None, **options: Any) -> tuple[str, ...]:
    arguments: dict[str, Any] = {"options": list(param.options), "format_func": _titled(titles)}
    arguments |= bound(param, list) | options
    chosen = [option for option in param.get() if option in arguments["options"]]
    st.pills(default=chosen, selection_mode="multi", **arguments)
    return param.get()


def tabs(param: Param[str], titles: Mapping[str, str], shown: str = "") -> tuple[str, DeltaGenerator]:
    """The open tab's name and its container, so that only what is on show gets computed.

    While the chosen tab is not among `titles`, the first is open.
    """
    key, names = f"param-{param.name}", {title: name for name, title in titles.items()}
    shown = shown or (param.get() if param.get() in titles else next(iter(titles)))
    show_in_widget(key, titles[shown])
    # New titles come one by one over the old ones, and the browser would open an old title at the new place.
    # So another set of tabs takes the other of two places on the page.
    earlier, side = _TABS_DRAWN.of(key).get()
    side ^= earlier != list(names)
    _TABS_DRAWN.of(key).set((list(names), side))
    if side:
        st.empty()
    places = st.tabs(list(names), key=key, on_change=lambda: param.set(names[st.session_state[key]]))
    if not side:
        st.empty()
    return shown, places[list(titles).index(shown)]


def panel(label: str, key: str) -> DeltaGenerator | None:
    """A popover's container while it is open, and None while it is closed."""
    # A new label would make it a new popover, and so close it under the visitor's hands.
    if not st.session_state.get(key):
        _PANEL_LABEL.of(key).set(label)
    popover = st.popover(_PANEL_LABEL.of(key).get() or label, key=key, on_change="rerun")
    return popover if popover.open else None


def _titled(titles: Mapping[str, str] | None) -> Callable[[str], str]:
    return lambda option: (titles or {}).get(option, option)
