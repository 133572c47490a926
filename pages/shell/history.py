"""Where a tab's whole state comes from: a link, Back, a reload, a button that opens something, or the store.

The address is the state's text. What it cannot hold, such as an upload or a hidden sentence, it names by a token that
only this browser's store can answer, so a link shows the same everywhere. The store also remembers each edit, for a
tab that opens with no address of its own, and never overrides one that has.
"""

import hashlib
import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from dtk_core.base import limits
from dtk_core.base.errors import LimitError
from dtk_core.scenes.inputs import Link
from dtk_core.scenes.parameter import PRIVATE
from dtk_core.scenes.table import EVERY_PARAMETER
from dtk_core.scenes.yours import with_typed
from dtk_core.store.sqlite_file import StoreError
from pages.shell.keeping import APART, LastingSlot, noting_refusal, workspace
from pages.shell.slots import Slot
from pages.shell.state import visit

TOKEN, TRAVELLED = f"{PRIVATE}own", f"{PRIVATE}back"
"""In an address. `assets/frame/tab.js` adds the second, with a new value each time, on Back and Forward."""
_IN_BROWSER = {"step", "start_d"}
"""Components change these in the address without telling the server."""
_OF_ONE_TAB = {"hide", "step", "lesson", "lesson_step"}
_EDITED_TOGETHER = [{f"{name}{side}" for name in ("tree", "sentence", "guess", "heads")} for side in ("", "_b")]
_STATES_KEPT = 50

_EARLIER = Slot[dict[str, dict[str, str]]]("states by their addresses", {})
LAST_TRAVEL = Slot("last travel", "")
_LAST_KEPT = Slot("tab as last kept", "")
_UNKEPT = Slot[dict[str, str | None]]("inputs still to keep", {})


def follow_address(page: str, given: dict[str, str]) -> None:
    """A new session, Back and Forward take their state from the address. Otherwise the address follows the state."""
    state, travel = visit(), given.pop(TRAVELLED, "")
    is_new, state.page, state.on_edit = state.page is None, page, _keep_edit
    if is_new:
        with noting_refusal():
            workspace().store.expire()
    elif travel in ("", LAST_TRAVEL.get()):
        return
    LAST_TRAVEL.set(travel)
    place = _place(page, given)
    known = _EARLIER.get().get(place) or (_stored_state(place) if given else None)
    values = {name: text for name, text in given.items() if not name.startswith((PRIVATE, APART))}
    if known is not None:
        _replace(known | {name: values.get(name, "") for name in _IN_BROWSER})
    elif not values:
        _replace(_remembered())
    else:
        try:
            limits.LINK_CHARACTERS.check(len(urlencode(values, safe="()")))
        except LimitError as error:
            state.complaints.append(f"The link was not opened: {error}.")
            values = {}
        _replace(work_on_runs(state.texts if not is_new else _remembered()) | values)
        state.link = values


def go(page: str, texts: Mapping[str, str]) -> None:
    """Put a whole new state in the place of this one, which Back returns to. It takes a new run to show it."""
    state = visit()
    _replace(texts)
    state.places += page == state.page
    state.read = Link()


def resume(tab: str) -> None:
    """Go on from a tab whose session ended while it stayed open."""
    if found := _tabs().get(tab):
        _replace(found["texts"])


def work_on_runs(texts: Mapping[str, str]) -> dict[str, str]:
    """The uploads and the open run of Errors, Sweep and Tasks. They are no part of what a link or a lesson shows."""
    return {name: text for name, text in texts.items() if name.startswith(PRIVATE) and name not in EVERY_PARAMETER}


def before_lesson() -> dict[str, str]:
    return next((texts for texts in reversed(_EARLIER.get().values()) if not texts.get("lesson")), _remembered())


def own_history(kind: str) -> LastingSlot[list[list[str]]]:
    return LastingSlot(f"own {kind}", [])


def address() -> dict[str, str]:
    read = visit().read
    values = read.values if len(urlencode(read.values, safe="()")) < limits.LINK_CHARACTERS.most else {}
    unsaid = {name: text for name, text in (read.values | read.withheld).items() if name not in values}
    if not unsaid:
        return dict(values)
    # With the workspace in it, nobody else can test a guess at a hidden sentence against the token.
    secret = json.dumps([workspace().id, sorted(unsaid.items()) if values else visit().tab])
    return values | {TOKEN: hashlib.sha256(secret.encode()).hexdigest()[:12]}


def keep_tab(is_shown: bool = True) -> None:
    """Until a run has shown an edit, the address is still that of the state before it."""
    state, now = visit(), address()
    if is_shown:
        earlier, place = _EARLIER.get(), _place(state.page or "", now)
        earlier.pop(place, None)
        earlier[place] = dict(state.texts)
        if len(earlier) > _STATES_KEPT:
            del earlier[next(iter(earlier))]
    tab = json.dumps({"page": state.page, "address": now, "texts": state.texts})
    if _UNKEPT.get() or tab != _LAST_KEPT.get():
        with noting_refusal(afresh=True):
            if _UNKEPT.get():
                workspace().set_inputs(_UNKEPT.get())
                _UNKEPT.clear()
            workspace().set_tab(state.tab, tab)
            _LAST_KEPT.set(tab)


def _keep_edit(names: Collection[str]) -> None:
    state, changed = visit(), set(names)
    if state.link is None:
        changed.update(*(together for together in _EDITED_TOGETHER if together & changed))
        # Another tab may have stored something about what this edit replaces.
        changed.update([name for name, each in EVERY_PARAMETER.items() if changed.intersection(each.about)])
        _UNKEPT.get().update({name: state.texts.get(name) for name in changed - _OF_ONE_TAB})
    for kind, entries in with_typed(lambda kind: own_history(kind).get(), state.texts, names):
        own_history(kind).set([list(each) for each in entries])
    keep_tab(is_shown=False)


def _replace(texts: Mapping[str, str]) -> None:
    state = visit()
    state.texts, state.edited, state.link, state.last_change = dict(texts), set(), None, ""
    # Every widget is told its value anew, and the player its place.
    state.on_screen = set()
    state.jumps += 1


def _remembered() -> dict[str, str]:
    with suppress(StoreError):
        inputs = workspace().inputs()
        return {name: text for name, text in inputs.items() if not name.startswith(APART) and name not in _OF_ONE_TAB}
    return {}


def _stored_state(place: str) -> dict[str, str] | None:
    return next((tab["texts"] for tab in _tabs().values() if _place(tab["page"], tab["address"]) == place), None)


def _tabs() -> dict[str, dict[str, Any]]:
    try:
        return {tab: json.loads(state) for tab, state in workspace().tabs().items()}
    except StoreError:
        return {}


def _place(page: str, values: Mapping[str, str]) -> str:
    return json.dumps([page, sorted((name, text) for name, text in values.items() if name not in _IN_BROWSER)])
