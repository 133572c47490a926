"""Editing a tree by pointing, with undo and redo."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.render.trees.tree_svg import tree_svg
from dtk_core.trees import edits
from dtk_core.trees.tree import Tree
from pages.shell.assets import asset_text, component_style
from pages.shell.safe_text import as_sentence
from pages.shell.slots import Slot

_UNDO_STEPS = 100
_SCRIPT = asset_text("player/dom.js", "editor/drawing.js", "editor/editor.js")
_STYLE = component_style("figure/marks.css", "editor/editor.css")


@dataclass
class _History:
    present: Tree | None = None
    past: list[Tree] = field(default_factory=list)
    future: list[Tree] = field(default_factory=list)
    answers: int = 0
    """Counts the edits that were answered, so that the browser can tell an answer from any other rerun."""
    selected: int | None = None
    fault: str = ""

    def reach(self, tree: Tree) -> None:
        """Whatever changed the tree, typing included, can be undone."""
        if self.present is not None and tree != self.present:
            self.past, self.future = [*self.past[1 - _UNDO_STEPS :], self.present], []
        self.present = tree

    def travel(self, source: list[Tree], sink: list[Tree]) -> Tree:
        assert self.present is not None
        if source:
            sink.append(self.present)
            self.present = source.pop()
        return self.present


_HISTORY = Slot("tree editor", _History())


def tree_editor(tree: Tree, key: str, on_edit: Callable[[Tree], None]) -> None:
    history = _HISTORY.of(key).get()
    history.reach(tree)

    def edited() -> None:
        edit = st.session_state.get(key, {}).get("edit")
        if not isinstance(edit, Mapping):
            return
        history.answers, history.fault, history.selected = history.answers + 1, "", None
        # An edit names parts by number, so it must not be applied to a tree that has changed since.
        if edit.get("basis") == _basis(tree):
            try:
                on_edit(_carried_out(edit, tree, history))
            except DtkError as error:
                history.fault, history.selected = as_sentence(error), edit.get("first")

    state = {
        "undo": bool(history.past),
        "redo": bool(history.future),
        "answers": history.answers,
        "fault": history.fault,
    }
    data = _described(tree) | state | {"selected": history.selected}
    st.components.v2.component("dtk_editor", css=_STYLE, js=_SCRIPT)(key=key, data=data, on_edit_change=edited)


def _carried_out(edit: Mapping[str, Any], tree: Tree, history: _History) -> Tree:
    kind, first, text = edit["kind"], edit.get("first", 0), edit.get("text", "")
    if kind in ("undo", "redo"):
        return history.travel(*((history.past, history.future) if kind == "undo" else (history.future, history.past)))
    changes: dict[str, Callable[[], Tree]] = {
        "rename": lambda: edits.rename(tree, first, text),
        "group": lambda: edits.group(tree, first, edit["last"], text),
        "dissolve": lambda: edits.dissolve(tree, first),
        "move": lambda: edits.move(tree, first, edit["target"]),
        "bare": lambda: edits.bare_tree(tree.words, tree.label),
    }
    changed = changes[kind]()
    history.selected = (
        None
        if kind == "bare"
        else edits.counterpart(tree, first, changed)
        if kind == "move"
        else min(first, changed.size - 1)
    )
    return changed


@lru_cache(64)
def _described(tree: Tree) -> dict[str, object]:
    """Tuples, since Streamlit loads pandas to see whether a list is a table."""
    return {
        "svg": tree_svg(tree, title="The tree being edited").svg,
        "parents": tuple(edits.parents(tree)),
        "targets": tuple(edits.move_targets(tree)),
        "basis": _basis(tree),
    }


def _basis(tree: Tree) -> str:
    return str(hash(tree))
