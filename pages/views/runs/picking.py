"""Choices among a visitor's own results. No link can carry them, but they outlive a trip to another page."""

import hashlib
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

import streamlit as st

from pages.shell.slots import Slot

Option = TypeVar("Option")
_PICKS = Slot[dict[str, Any]]("picks", {})


def widget_key(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]


def remember(name: str, option: object) -> None:
    _PICKS.get()[name] = option


def remembered(name: str, options: Collection[Option], default: Option | None = None) -> Option:
    option: Any = _PICKS.get().get(name, default)
    return option if option in options else next(iter(options))


def pick(
    widget: Callable[..., Any],
    label: str,
    name: str,
    titles: Mapping[Option, str],
    default: Option | None = None,
    **options: Any,
) -> Option:
    """`widget` is st.selectbox, st.radio or the like."""
    # A widget tells its options apart by their titles, so new titles need a new widget.
    key, option = f"pick-{widget_key(name + ''.join(titles.values()))}", remembered(name, titles, default)
    st.session_state[key] = option
    widget(
        label,
        list(titles),
        format_func=titles.get,
        key=key,
        on_change=lambda: remember(name, st.session_state[key]),
        **options,
    )
    return option
