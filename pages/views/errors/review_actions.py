"""What the review screen sends: moves, tags and notes. It sends each again until it hears that it was taken."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.version import VERSION
from dtk_core.render.payloads.player import position_at
from dtk_core.store.database import StoreError
from dtk_core.store.notes import change_tags, change_text
from pages.shell.keeping import workspace
from pages.shell.links import open_page
from pages.shell.parameters import STEP
from pages.shell.safe_text import as_sentence, errors_shown, literal
from pages.shell.slots import InputSlot, Slot
from pages.shell.state import set_values
from pages.views.errors.addresses import GROUPING
from pages.views.errors.sharing import sentence_dialog
from pages.views.runs.opened import ON_SHOW, OpenRun, open_runs
from pages.widgets.diagnosis import attempt_values, diagnosis_panel

PILE = InputSlot("pile", "")
SENTENCE = InputSlot[list[Any]]("sentence on show", ["", 0])
"""A run's key and a sentence's index."""
LINE = Slot[list[Any]]("line of the verdict", ["", 0, 0])
"""The same, and the place of the line whose words the trees show."""
IS_WHOLE = InputSlot("trees are whole", False)

_GRAMMAR_NAME = "the run's grammar"
_ANSWERS_KEPT = 100
_TAKEN = Slot[list[str]]("actions taken", [])
_REFUSAL = Slot("why an action was refused", "")
_REQUEST = Slot[tuple[str, int] | None]("request for more than the screen", None)


def take_actions(component_key: str, key: str, run: OpenRun, order: Sequence[int]) -> None:
    _REFUSAL.clear()
    if run.share is None:
        # A run that a link opened becomes the visitor's own place once they work on it.
        set_values(ON_SHOW.as_values(ON_SHOW.get()))
    # The state is gone if the visitor left the page in the same moment. The browser then sends them on their return.
    for action in st.session_state.get(component_key, {}).get("actions") or ():
        if action["id"] in _TAKEN.get():
            continue
        try:
            _take(action, key, run, order)
        except DtkError as error:
            _REFUSAL.set(as_sentence(error))
            if isinstance(error, StoreError):
                continue
        _TAKEN.set([*_TAKEN.get(), action["id"]][-_ANSWERS_KEPT:])


def answer() -> dict[str, object]:
    return {"taken": _TAKEN.get(), "refusal": _REFUSAL.get()}


def follow_request(run: OpenRun) -> None:
    kind, index = _REQUEST.take() or ("", 0)
    if kind == "grouping":
        st.rerun()  # The whole page, since the address has to follow.
    if index not in run.findings.results:
        return
    lost = run.findings.results[index].diagnosis
    if kind == "share" and run.share is None:
        sentence_dialog(run, index)
    elif kind == "whatIf" and lost:
        _what_if_dialog(run, index)
    elif kind == "cell" and lost:
        values = attempt_values(run.attempt(index), _GRAMMAR_NAME)
        values[STEP.name] = f"{position_at(lost.start, lost.end)}_gold"
        open_page("decode", values, note=f"Sentence {index + 1:,} from Errors")


def _take(action: dict[str, Any], key: str, run: OpenRun, order: Sequence[int]) -> None:
    kind = action["kind"]
    if kind == "go" and order:
        SENTENCE.set([run.key, order[max(0, min(action["at"], len(order) - 1))]])
    elif kind == "pile":
        PILE.of(key).set(action["name"])
        SENTENCE.set([run.key, -1])
    elif kind == "whole":
        IS_WHOLE.set(action["isWhole"])
    elif kind == "line":
        LINE.set([run.key, action["index"], action["line"]])
        IS_WHOLE.set(False)
    elif kind == "grouping":
        GROUPING.set(action["name"])
        _REQUEST.set((kind, 0))
    elif kind in ("share", "whatIf", "cell"):
        _REQUEST.set((kind, action["index"]))
    elif kind in ("tag", "note"):
        _annotate(action)


def _annotate(action: dict[str, Any]) -> None:
    """It may have waited in the browser, so it names its own run. Only the visitor's own runs can be named."""
    run = open_runs().get(action["run"])
    if run is None or not 0 <= action["index"] < len(run.findings.sentences):
        return
    tree = run.findings.sentences[action["index"]].text
    if action["kind"] == "note":
        change_text(workspace(), tree, action["text"], action["seen"])
    else:
        change_tags(workspace(), tree, **{"add" if action["isOn"] else "remove": [action["tag"]]})


@st.dialog("Why it failed, and what would mend it", width="large")
def _what_if_dialog(run: OpenRun, index: int) -> None:
    st.caption(literal(f"Sentence {index + 1:,}, decoded again just now by version {VERSION}."))
    with errors_shown():
        diagnosis_panel(run.attempt(index), "errors", _GRAMMAR_NAME)
