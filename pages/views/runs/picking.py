"""Choices among a visitor's own results, which no link can carry."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from pages.shell.slots import InputSlot

Option = TypeVar("Option")


def pick(
    widget: Callable[..., Any],
    label: str,
    slot: InputSlot[Option],
    titles: Mapping[Option, str],
    on_pick: Callable[[], None] = lambda: None,
    **options: Any,
) -> Option:
    """`widget` is st.selectbox, st.radio or the like. Where the slot holds no option, the first is shown."""
    key, shown = _key_and_titles(slot.name, titles)
    chosen = slot.get() if slot.get() in titles else next(iter(titles))

    def picked() -> None:
        slot.set(st.session_state[key])
        on_pick()

    st.session_state[key] = chosen
    widget(label, list(titles), format_func=shown.get, key=key, on_change=picked, **options)
    return chosen


def pick_several(
    label: str, slot: InputSlot[Any], chosen: Sequence[str], titles: Mapping[str, str], most: int, placeholder: str
) -> None:
    key, shown = _key_and_titles(slot.name, titles)
    st.session_state[key] = list(chosen)
    st.multiselect(
        label, list(titles), format_func=shown.__getitem__, key=key,
        on_change=lambda: slot.set(st.session_state[key]), max_selections=most, placeholder=placeholder,
        label_visibility="collapsed",
    )  # fmt: skip


def _key_and_titles(name: str, titles: Mapping[Option, str]) -> tuple[str, dict[Option, str]]:
    """A widget tells its options apart by their titles, so they must differ, and new titles need a new widget."""
    shown: dict[Option, str] = {}
    times = Counter[str]()
    for option, title in reversed(list(titles.items())):
        times[title] += 1
        shown[option] = title + f" ({times[title]})" * (times[title] > 1)
    digest = hashlib.sha256("".join(shown.values()).encode("utf-8", "replace")).hexdigest()[:12]
    return f"pick-{name}-{digest}", shown
