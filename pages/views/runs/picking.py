"""Choices among a visitor's own results, which no link can carry."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping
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
    # A widget tells its options apart by their titles, so they must differ, and new titles need a new widget.
    shown: dict[Option, str] = {}
    times = Counter[str]()
    for option, title in reversed(list(titles.items())):
        times[title] += 1
        shown[option] = title + f" ({times[title]})" * (times[title] > 1)
    digest = hashlib.sha256("".join(shown.values()).encode("utf-8", "replace")).hexdigest()[:12]
    key, chosen = f"pick-{slot.name}-{digest}", slot.get() if slot.get() in titles else next(iter(titles))

    def picked() -> None:
        slot.set(st.session_state[key])
        on_pick()

    st.session_state[key] = chosen
    widget(label, list(titles), format_func=shown.get, key=key, on_change=picked, **options)
    return chosen
