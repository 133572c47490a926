"""What the review screen sends: moves, tags and notes. It sends each again until it hears that it was taken."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.version import VERSION
from dtk_core.render.documents.error_figures import trees_figure, trees_latex
from dtk_core.render.payloads.player import position_at
from dtk_core.render.trees.case import MarkedTrees
from dtk_core.scenes.decode.diagnosis import attempt_values, diagnosis_blocks
from dtk_core.store.notes import apply_change, erase_notes, notes_of, numbered_tags
from dtk_core.store.sqlite_file import StoreError
from pages.shell.keeping import LastingSlot, why_unsaved, workspace
from pages.shell.safe_text import as_sentence, errors_shown, literal
from pages.shell.slots import Slot
from pages.shell.state import set_values
from pages.views.errors.addresses import GROUPING
from pages.views.errors.review_state import IS_WHOLE, LINE, PILE, WORKED_ON, move_to
from pages.views.errors.sharing import sentence_dialog
from pages.views.runs import files
from pages.views.runs.opened import ON_SHOW, OpenRun, leave_if_closed, open_runs
from pages.widgets.blocks import show_blocks
from pages.widgets.host import open_page, tab_inputs

_TAG_KEYS = LastingSlot[list[str]]("tags in the order of their keys", [])
_HAS_FREED_KEYS = Slot("keys of unused tags were freed", False)
_GRAMMAR_NAME = "the run's grammar"
_ANSWERS_KEPT = 100
_TAKEN = Slot[list[str]]("actions taken", [])
_REFUSAL = Slot("why an action was refused", "")
_REQUEST = Slot[tuple[str, int] | None]("request for more than the screen", None)


def take_actions(component_key: str, key: str, run: OpenRun, order: Sequence[int], view: object) -> None:
    _REFUSAL.clear()
    if run.share is None:
        # A run that a link opened becomes the visitor's own place once they work on it.
        set_values(ON_SHOW.as_values(ON_SHOW.get()))
    # The state is gone if the visitor left the page in the same moment. The browser then posts them.
    for action in st.session_state.get(component_key, {}).get("actions") or ():
        if action["id"] in _TAKEN.get():
            continue
        try:
            _take(action, key, run, order, view)
        except DtkError as error:
            _REFUSAL.set(as_sentence(error))
            if isinstance(error, StoreError):
                continue
        _TAKEN.set([*_TAKEN.get(), action["id"]][-_ANSWERS_KEPT:])


def answer() -> dict[str, object]:
    return {"taken": _TAKEN.get(), "refusal": _REFUSAL.get(), "whyUnsaved": why_unsaved()}


def tags_by_key() -> list[str]:
    """A tag keeps its key. One that is no longer in use gives it up at the next visit."""
    notes, earlier = notes_of(workspace()), _TAG_KEYS.get()
    tags = earlier
    if not _HAS_FREED_KEYS.get():
        _HAS_FREED_KEYS.set(True)
        in_use = numbered_tags([], notes)
        tags = [tag if tag in in_use else "" for tag in tags]
    if (tags := numbered_tags(tags, notes)) != earlier:
        _TAG_KEYS.set(tags)
    return tags


def delete_all_notes() -> None:
    erase_notes(workspace())
    _TAG_KEYS.set([])


def follow_request(run: OpenRun, on_show: Callable[[int], MarkedTrees]) -> None:
    kind, index = _REQUEST.take() or ("", 0)
    if kind == "grouping":
        st.rerun()  # The whole page, since the address has to follow.
    if index not in run.findings.results:
        return
    lost = run.findings.results[index].diagnosis
    if kind == "share" and run.share is None:
        sentence_dialog(run, index)
    elif kind == "save":
        _save_dialog(run, index, on_show(index))
    elif kind == "whatIf" and lost:
        _what_if_dialog(run, index)
    elif kind == "cell" and lost:
        values = attempt_values(run.attempt(index), _GRAMMAR_NAME)
        values["step"] = f"{position_at(lost.start, lost.end)}_gold"
        open_page("decode", values)


def _take(action: dict[str, Any], key: str, run: OpenRun, order: Sequence[int], view: object) -> None:
    kind = action["kind"]
    if kind == "go" and order:
        # By index where the browser knows it: a tag may have changed the order since.
        move_to(run, key, action.get("index", order[max(0, min(action["at"], len(order) - 1))]))
    elif kind == "pile":
        PILE.of(key).set(action["name"])
        move_to(run, key, -1)
    elif kind == "whole":
        IS_WHOLE.set(action["isWhole"])
    elif kind == "line":
        LINE.set([run.key, action["index"], key, action["line"]])
        IS_WHOLE.set(False)
    elif kind == "grouping":
        GROUPING.set(action["name"])
        _REQUEST.set((kind, 0))
    elif kind in ("share", "save", "whatIf", "cell"):
        _REQUEST.set((kind, action["index"]))
    elif kind in ("tag", "note"):
        apply_change(workspace(), action if "tree" in action else action | {"tree": _tree_of(action)})
        WORKED_ON.set([action["run"], action["index"], view])
        tags_by_key()


def _tree_of(action: dict[str, Any]) -> str:
    """Version 0.2 left changes waiting in browsers that name only a run and a place in it."""
    if run := open_runs().get(action["run"]):
        return run.findings.sentences[action["index"]].text
    raise DtkError(f"this belonged to a run that has been deleted: {action.get('text') or action.get('tag')}")


@st.dialog("Save these trees")
def _save_dialog(run: OpenRun, index: int, marked: MarkedTrees) -> None:
    leave_if_closed(run)
    figure, latex, name = trees_figure(marked), trees_latex(marked), f"sentence-{index + 1}"
    st.caption("As they are on show, with their marks. For all of the sentence, tick “Whole trees” first.")
    with st.container(horizontal=True):
        files.download("SVG", lambda: figure.svg, f"{name}.svg", "image/svg+xml")
        files.download("LaTeX", lambda: latex, f"{name}.tex", "application/x-tex")


@st.dialog("Why it failed, and what would mend it", width="large")
def _what_if_dialog(run: OpenRun, index: int) -> None:
    leave_if_closed(run)
    st.caption(literal(f"Sentence {index + 1:,}, decoded again just now by version {VERSION}."))
    with errors_shown():
        show_blocks(diagnosis_blocks(tab_inputs(), run.attempt(index), "errors", _GRAMMAR_NAME))
