"""A tab's state: its page, and each parameter as the text that a link would carry, under the name that the link uses.

So a value outlives its widget and its page, and pages that use the same name share it. An edit changes some values,
through `set_values`. Everything else puts a whole new state in their place, through `history`.
"""

import secrets
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

import streamlit as st

from dtk_core.scenes import table
from dtk_core.scenes.inputs import Link
from dtk_core.scenes.parameter import PRIVATE, Parameter, Value, as_text

__all__ = ["PRIVATE", "Param", "Visit", "as_text", "set_values", "visit"]
Number = TypeVar("Number", int, float)


@dataclass
class Visit:
    """The state of one browser tab, and what the present run has done with it."""

    tab: str = field(default_factory=lambda: secrets.token_hex(8))
    page: str | None = None
    texts: dict[str, str] = field(default_factory=dict)
    edited: set[str] = field(default_factory=set)
    """The names that the visitor has set since the state was last replaced."""
    on_edit: Callable[[Collection[str]], None] = lambda names: None
    link: Mapping[str, str] | None = None
    """The parameters of the link that is being opened, until its page has been shown."""
    read: Link = field(default_factory=Link)
    """What this run has read, which makes up its own link."""
    runs: int = 0
    run_began: float = 0
    """By `time.monotonic`."""
    places: int = 0
    """How many entries this tab has asked to add to the browser's history."""
    jumps: int = 0
    """How often the player's step was set, so that setting it to the same place again still moves the player."""
    slots: dict[str, Any] = field(default_factory=dict)
    last_change: str = ""
    """The parameter whose widget the visitor used last on this page."""
    drawn: set[str] = field(default_factory=set)
    on_screen: set[str] = field(default_factory=set)
    """The keys of the widgets that this run has drawn, and that this page's last finished run drew."""
    complaints: list[str] = field(default_factory=list)

    @property
    def used(self) -> dict[str, str]:
        return self.read.values


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    return st.session_state["visit"]


_DESCRIBING: dict[str, Parameter[Any]] = {}


@dataclass(frozen=True)
class Param(Parameter[Value]):
    """A parameter of this tab, for the pages that have no scene."""

    def __post_init__(self) -> None:
        if self.about:
            _DESCRIBING[self.name] = self

    @classmethod
    def of(cls, parameter: Parameter[Value]) -> Self:
        return cls(**vars(parameter))

    def get(self) -> Value:
        """Reading it puts it into the page's link, so read it even when its widget hides."""
        return visit().read.read(self, visit().texts)

    def set(self, value: Value) -> None:
        set_values({self.name: value})


_Any = Param[Any]
text_param, flag_param, number_param = _Any.text, _Any.flag, _Any.number
choice_param, choices_param = _Any.choice, _Any.choices


def set_values(values: Mapping[str, object]) -> None:
    """An edit by the visitor."""
    state = visit()
    before, after = dict(state.texts), with_values(state.texts, values)
    state.texts.clear()
    state.texts.update(after)
    state.jumps += "step" in values
    # A part that is redrawn alone changes the link too.
    state.used.update({name: after[name] for name in values if name in state.used})
    state.edited.update(values)
    state.on_edit({*values, *before.keys() - after.keys()})


def with_values(texts: Mapping[str, str], values: Mapping[str, object]) -> dict[str, str]:
    return table.with_values(texts, values, _DESCRIBING.values())


def settle(values: Mapping[str, object]) -> None:
    """Values that follow from others. They outdate nothing, and are an edit only if those were."""
    state = visit()
    state.texts.update({name: as_text(value) for name, value in values.items()})
    if state.edited.intersection(values):
        state.on_edit(values)
