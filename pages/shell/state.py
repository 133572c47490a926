"""What a visitor has entered and set.

Each value is kept as the text that a link would carry, under the name that the link uses. So a value outlives its
widget and its page, pages that use the same name share it, and links, lessons and buttons all set a page up one way.
Each change goes to `keeping`, which stores it.
"""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from dtk_core.base.errors import InputError
from dtk_core.base.settings import Choice, Declaration, Setting, Switch
from dtk_core.course.parameters import as_text

Value = TypeVar("Value")
Number = TypeVar("Number", int, float)
PRIVATE = "~"
"""Starts the name of a value that is kept like any other, but that no link carries."""


@dataclass(frozen=True)
class Loan:
    own: dict[str, str]
    """The visitor's values, put aside."""
    page: str | None = None
    """The page that is borrowed; None for all of them."""
    origin: str = ""
    note: str = ""
    lent: Sequence[str] = ()
    """The values that the page was given."""


@dataclass
class Visit:
    """The state of one browser tab."""

    tab: str = field(default_factory=lambda: secrets.token_hex(8))
    texts: dict[str, str] = field(default_factory=dict)
    on_change: Callable[[Iterable[str]], None] = lambda names: None
    loan: Loan | None = None
    link: Mapping[str, str] | None = None
    """The parameters of the link that is being opened, until its page has been shown."""
    not_in_link: set[str] = field(default_factory=set)
    """The visitor's own values, which that page must not take in place of the link's defaults."""
    address: Mapping[str, str] = field(default_factory=dict)
    """The parameters as the browser last reported them."""
    page: str | None = None
    runs: int = 0
    jumps: int = 0
    """How often the player's step was set, so that setting it to the same place again still moves the player."""
    slots: dict[str, Any] = field(default_factory=dict)
    last_change: "Param[Any] | None" = None
    """The parameter whose widget the visitor used last on this page."""
    used: dict[str, str] = field(default_factory=dict)
    """The parameters that this run has read, which make up its link."""
    drawn: set[str] = field(default_factory=set)
    on_screen: set[str] = field(default_factory=set)
    """The keys of the widgets that this run has drawn, and that this page's last finished run drew."""
    omissions: list[str] = field(default_factory=list)
    complaints: list[str] = field(default_factory=list)


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    return st.session_state["visit"]


@dataclass(frozen=True)
class Param(Generic[Value]):
    """A value with a name in links. Reading it puts it into the page's link, so read it even when its widget hides."""

    name: str
    default: Value
    read: Callable[[str], Value]
    """From a link's text to the value; raises `InputError` for a bad one."""
    label: str = ""
    meaning: str = ""
    setting: Setting | None = None
    options: tuple[str, ...] = ()

    def get(self) -> Value:
        state, value = visit(), self.default
        if self.name in state.not_in_link and not self.name.startswith(PRIVATE):
            state.not_in_link.remove(self.name)
            state.texts.pop(self.name, None)
        if self.name in state.texts:
            try:
                value = self.read(state.texts[self.name])
            except InputError as error:
                del state.texts[self.name]
                state.complaints.append(f"The link's “{self.name}” was left out: {error}.")
        text = as_text(value)
        if (text or as_text(self.default)) and not self.name.startswith(PRIVATE):
            state.used[self.name] = text
        else:
            state.used.pop(self.name, None)
        return value

    def set(self, value: Value) -> None:
        set_values({self.name: value})


def set_values(values: Mapping[str, object], reset: bool = False) -> None:
    """Set parameters by name, as a link would. With `reset`, all others go back to their defaults."""
    state = visit()
    if reset:
        state.texts.clear()
    state.jumps += reset or "step" in values
    for name, value in values.items():
        state.texts[name] = as_text(value).encode(errors="replace").decode()
        if name in state.used:
            state.used[name] = state.texts[name]
    state.not_in_link -= set(values)
    state.on_change(values)


def text_param(name: str, default: str = "", label: str = "", meaning: str = "") -> Param[str]:
    return Param(name, default, str, label, meaning)


def flag_param(name: str, default: bool = False, label: str = "", meaning: str = "") -> Param[bool]:
    return Param(name, default, Switch(label, default, meaning).read, label, meaning)


def choice_param(name: str, options: Sequence[str], default: str, label: str = "", meaning: str = "") -> Param[str]:
    read = Choice(label, default, dict.fromkeys(options, "")).read
    return Param(name, default, read, label, meaning, options=tuple(options))


def choices_param(
    name: str, options: Sequence[str], default: Sequence[str], label: str = "", meaning: str = ""
) -> Param[tuple[str, ...]]:
    """Any number of the options, which hold no commas."""
    one = choice_param(name, options, options[0])

    def read(text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one.read(part) for part in text.split(",") if part))

    return Param(name, tuple(default), read, label, meaning, options=tuple(options))


def number_param(name: str, setting: Setting[Number], default: Number | None = None) -> Param[Number]:
    label = setting.label[0].upper() + setting.label[1:]
    return Param(name, setting.default if default is None else default, setting.read, label, setting.meaning, setting)


def declared_param(name: str, declaration: Declaration) -> Param[Any]:
    """For a setting of the library's, under the name that its declaration gives it in links."""
    name = declaration.link or name
    if isinstance(declaration, Setting):
        return number_param(name, declaration)
    label = declaration.label[0].upper() + declaration.label[1:]
    if isinstance(declaration, Choice):
        meaning = declaration.meaning or "\n\n".join(declaration.options.values())
        return choice_param(name, tuple(declaration.options), declaration.default, label, meaning)
    return flag_param(name, declaration.default, label, declaration.meaning)
