"""A visitor's inputs go into the store as they change, and come back after a reload, a lost connection or a restart.

Two things are kept. The visitor's own inputs, name by name, start a new tab. Each tab's whole state, with whatever a
link or a loan has put there, lets that tab go on where it was.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import asdict, dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from dtk_core.store.exchange import claim_imported
from dtk_core.store.sqlite_file import StoreError
from dtk_core.store.workspace import Workspace, new_key
from pages.shell.browser_key import browser_key, store_for
from pages.shell.slots import Slot
from pages.shell.state import Loan, visit
from pages.shell.tree_parameters import TREE_INPUTS

IN_BROWSER = frozenset({"step", "start_d"})
"""Parameters that components change in the address without telling the server."""
APART = "@"
"""Starts the names of `LastingSlot`s among the stored inputs."""
Value = TypeVar("Value")

_WORKSPACE = Slot[Workspace | None]("workspace", None)
_LAST_KEPT = Slot("tab as last kept", "")
_UNKEPT = Slot[dict[str, str | None]]("inputs still to keep", {})
_REFUSAL = Slot("why something was not kept", "")


@dataclass(frozen=True)
class LastingSlot(Generic[Value]):
    """Lives in the store alone, so all of a browser's tabs see it, and no loan undoes it. It goes through JSON."""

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


def begin(page: str, address: Mapping[str, str]) -> bool:
    """Fill a new session from the store. Whether this is a reload, which a tab's unchanged address shows."""
    state = visit()
    state.on_change = keep_inputs
    with noting_refusal():
        workspace().store.expire()
    for tab in _tabs().values() if address else ():
        if tab["page"] == page and _on_server(tab["address"]) == _on_server(address):
            _take_up(tab)
            state.texts |= {name: address.get(name, "") for name in IN_BROWSER if name in address or name == "step"}
            return True
    with suppress(StoreError):
        state.texts = {name: text for name, text in workspace().inputs().items() if not name.startswith(APART)}
    return False


def resume(tab: str) -> None:
    """Go on from a tab whose session ended while it stayed open."""
    if found := _tabs().get(tab):
        _take_up(found)


def keep_inputs(names: Iterable[str]) -> None:
    state, changed = visit(), set(names)
    if state.loan is None and state.link is None:
        for each in TREE_INPUTS.values():
            together = {each.text.name, each.sentence.name, each.guess.name}
            changed |= together if changed & together else set()
        _UNKEPT.get().update({name: state.texts.get(name) for name in changed})
    keep_tab()


def keep_tab() -> None:
    state = visit()
    loan = state.loan and asdict(state.loan)
    tab = json.dumps({"page": state.page, "address": state.used, "texts": state.texts, "loan": loan})
    if _UNKEPT.get() or tab != _LAST_KEPT.get():
        _REFUSAL.clear()
        with noting_refusal():
            if _UNKEPT.get():
                workspace().set_inputs(_UNKEPT.get())
                _UNKEPT.clear()
            workspace().set_tab(state.tab, tab)
            _LAST_KEPT.set(tab)


@contextmanager
def noting_refusal() -> Iterator[None]:
    """For writes that the page can do without. The frame says what went wrong."""
    try:
        yield
    except StoreError as error:
        _REFUSAL.set(str(error))


def trouble() -> str:
    return workspace().store.trouble or _REFUSAL.get()


def _tabs() -> dict[str, dict[str, Any]]:
    try:
        return {tab: json.loads(state) for tab, state in workspace().tabs().items()}
    except StoreError:
        return {}


def _take_up(tab: dict[str, Any]) -> None:
    state = visit()
    state.texts, state.loan = tab["texts"], tab["loan"] and Loan(**tab["loan"])
    state.link, state.not_in_link = None, set()


def _on_server(address: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in address.items() if name not in IN_BROWSER}
