"""This browser's share of the store, and what to tell the visitor when it refuses something."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Generic, TypeVar

import streamlit as st

from dtk_core.store.exchange import claim_imported
from dtk_core.store.sqlite_file import StoreError
from dtk_core.store.workspace import Workspace, new_key
from pages.shell.browser_key import browser_key, store_for
from pages.shell.slots import Slot

APART = "@"
"""Starts the names of `LastingSlot`s among the stored inputs."""
Value = TypeVar("Value")

_WORKSPACE = Slot[Workspace | None]("workspace", None)
_REFUSAL = Slot("why something was not kept", "")


@dataclass(frozen=True)
class LastingSlot(Generic[Value]):
    """Lives in the store alone, so all of a browser's tabs see it, and Back does not undo it. It goes through JSON."""

    name: str
    default: Value

    def get(self) -> Value:
        with suppress(StoreError):
            if text := workspace().input(APART + self.name):
                return json.loads(text)
        return deepcopy(self.default)

    def set(self, value: Value) -> None:
        with noting_refusal():
            workspace().set_inputs({APART + self.name: json.dumps(value)})


def workspace() -> Workspace:
    own = _WORKSPACE.get()
    if own is None:
        key = browser_key()
        own = Workspace.of_key(store_for(st.context.headers), key or new_key())
        _WORKSPACE.set(own)
        if key:
            with noting_refusal():
                claim_imported(own)
    return own


def why_unsaved() -> str:
    """Why what the store takes now will not be there on the next visit; empty if it will."""
    return workspace().store.why_in_memory or ("" if browser_key() else "this browser sent no cookie")


@contextmanager
def noting_refusal(afresh: bool = False) -> Iterator[None]:
    """For writes that the page can do without. The frame says what went wrong, until a write `afresh` succeeds."""
    if afresh:
        _REFUSAL.clear()
    try:
        yield
    except StoreError as error:
        _REFUSAL.set(str(error))


def trouble() -> str:
    return workspace().store.trouble or _REFUSAL.get()
