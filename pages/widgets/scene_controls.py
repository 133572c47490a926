"""A scene's controls as Streamlit's widgets."""

from typing import Any

import streamlit as st

from dtk_core.scenes.blocks import Button, Control, Menu
from pages.shell.slots import Slot
from pages.shell.state import visit
from pages.widgets.controls import show_in_widget
from pages.widgets.host import follow, open_page

_MOST_WITHOUT_SEARCH = 8
_TITLE_SHOWN = Slot("title in a menu", "")


def show_control(control: Control) -> None:
    key, value, setting, options = control.key, control.value, control.setting, list(control.options)

    def changed() -> None:
        follow(control.change(st.session_state[key]))
        visit().last_change = control.name

    if control.as_typed is not None and st.session_state.get(key) == control.as_typed:
        value = control.as_typed
    show_in_widget(key, list(value) if control.kind == "pills" else value)
    common: dict[str, Any] = {
        "label": control.label, "key": key, "help": control.meaning or None, "on_change": changed,
        "disabled": control.disabled, "label_visibility": "visible" if control.is_labelled else "collapsed",
        **({"width": control.width} if control.width else {}),
    }  # fmt: skip
    among: dict[str, Any] = common | {
        "options": options,
        "format_func": lambda option: control.options.get(option, str(option)),
    }
    bounds: dict[str, Any] = {"min_value": setting.low, "max_value": setting.high} if setting else {}
    match control.kind:
        case "slider" if options:
            st.select_slider(value=value, **among)
        case "slider":
            st.slider(value=value, **bounds, **common)
        case "number":
            if setting and isinstance(setting.default, float):
                bounds |= {"step": 0.05 if setting.high <= 1 else 0.5, "format": "%g"}
            st.number_input(value=value, placeholder=control.placeholder, **bounds, **common)
        case "toggle":
            st.toggle(value=value, **common)
        case "line":
            most = control.most_characters
            st.text_input(value=value, placeholder=control.placeholder, max_chars=most, autocomplete="off", **common)
        case "lines":
            st.text_area(value=value, placeholder=control.placeholder, height=control.height, **common)
        case "segments":
            st.segmented_control(default=value, required=True, **among)
        case "pills":
            st.pills(default=list(value), selection_mode="multi", wrap=True, **among)
        case "radio":
            st.radio(index=options.index(value), captions=control.captions, **among)
        case "menu":
            # The browser holds the choice as its title, and keeps an old title until the value is set again.
            if _TITLE_SHOWN.of(key).get() != control.options[value]:
                _TITLE_SHOWN.of(key).set(control.options[value])
                st.session_state[key] = value
            search: Any = "fuzzy" if len(options) > _MOST_WITHOUT_SEARCH else None
            st.selectbox(index=options.index(value), filter_mode=search, **among)


def show_button(button: Button) -> None:
    look: Any = button.look
    is_pressed = st.button(
        button.markdown, button.key or None, button.meaning or None, None if button.opens else follow, (button.pick,),
        type=look, icon=f":material/{button.icon}:" if button.icon else None, disabled=button.pick is None,
    )  # fmt: skip
    if is_pressed and button.opens:
        open_page(button.opens, button.pick)


def show_menu(menu: Menu) -> None:
    def chosen() -> None:
        follow(menu.picks[st.session_state[menu.key]])

    st.menu_button(menu.label, list(menu.picks), key=menu.key, on_click=chosen)
