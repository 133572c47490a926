"""Editing a tree by pointing, with undo and redo. A host keeps one history for each editor."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from dtk_core.base.errors import DtkError
from dtk_core.render.trees.tree_svg import tree_svg
from dtk_core.scenes.messages import as_sentence
from dtk_core.trees import edits
from dtk_core.trees.tree import Tree

_UNDO_STEPS = 100


@dataclass
class EditHistory:
    present: Tree | None = None
    past: list[Tree] = field(default_factory=list)
    future: list[Tree] = field(default_factory=list)
    answers: int = 0
    """Counts the edits that were answered, so that the browser can tell an answer from any other redrawing."""
    selected: int | None = None
    fault: str = ""

    def data_for(self, tree: Tree) -> dict[str, object]:
        """For the editor component. Whatever changed the tree, typing included, can be undone."""
        if self.present is not None and tree != self.present:
            self.past, self.future = [*self.past[1 - _UNDO_STEPS :], self.present], []
        self.present = tree
        state = {"answers": self.answers, "fault": self.fault, "selected": self.selected}
        return _described(tree) | state | {"undo": bool(self.past), "redo": bool(self.future)}

    def carry_out(self, edit: Mapping[str, Any], tree: Tree) -> Tree | None:
        """None where the edit is refused, and `fault` then says why."""
        self.answers, self.fault, self.selected = self.answers + 1, "", None
        # An edit names parts by number, so it must not be applied to a tree that has changed since.
        if edit.get("basis") == _described(tree)["basis"]:
            try:
                return self._changed(edit, tree)
            except DtkError as error:
                self.fault, self.selected = as_sentence(error), edit.get("first")
        return None

    def _changed(self, edit: Mapping[str, Any], tree: Tree) -> Tree:
        kind, first, text = edit["kind"], edit.get("first", 0), edit.get("text", "")
        if kind in ("undo", "redo"):
            source, sink = (self.past, self.future) if kind == "undo" else (self.future, self.past)
            if source:
                sink.append(tree)
                self.present = source.pop()
            return self.present or tree
        changes: dict[str, Callable[[], Tree]] = {
            "rename": lambda: edits.rename(tree, first, text),
            "group": lambda: edits.group(tree, first, edit["last"], text),
            "dissolve": lambda: edits.dissolve(tree, first),
            "move": lambda: edits.move(tree, first, edit["target"]),
            "bare": lambda: edits.bare_tree(tree.words, tree.label),
        }
        changed = changes[kind]()
        if kind != "bare":
            self.selected = edits.counterpart(tree, first, changed) if kind == "move" else min(first, changed.size - 1)
        return changed


@lru_cache(64)
def _described(tree: Tree) -> dict[str, object]:
    """Tuples, since Streamlit loads pandas to see whether a list is a table."""
    return {
        "svg": tree_svg(tree, title="The tree being edited").svg,
        "parents": tuple(edits.parents(tree)),
        "targets": tuple(edits.move_targets(tree)),
        "basis": hashlib.sha256(str(tree).encode(errors="replace")).hexdigest()[:16],
    }
