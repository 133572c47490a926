"""What a user wrote: on a sentence, on one system's tree for it, or on one error in that tree."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from dtk_core.experiments.reconstruction.plan import tree_from
from dtk_core.trees.binarizing import HELPER_MARK, debinarize
from dtk_core.trees.scoring.error_kinds import Repair


@dataclass(frozen=True)
class TreeNote:
    tree: str
    """From `tree_key`."""
    error: str = ""
    """From `error_keys`; empty for the whole tree."""
    tags: tuple[str, ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Note:
    """A sentence's own tags and text, which hold for every system, and the notes on systems' trees for it."""

    tags: tuple[str, ...] = ()
    text: str = ""
    on_trees: tuple[TreeNote, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.tags or self.text or self.on_trees)

    def about(self, *trees: str | None) -> "Note":
        """Without what judges any other tree."""
        keys = set(map(tree_key, trees)) if self.on_trees else ()
        return replace(self, on_trees=tuple(each for each in self.on_trees if each.tree in keys))

    @property
    def tree_tags(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(tag for each in self.on_trees for tag in each.tags))

    @property
    def all_tags(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.tree_tags + self.tags))

    @property
    def all_text(self) -> str:
        return "\n".join(filter(None, [*(each.text for each in self.on_trees), self.text]))


def merged_notes(notes: Iterable[tuple[str, Note]]) -> dict[str, Note]:
    """From several saved runs, by the gold tree's text."""
    merged: dict[str, Note] = {}
    for tree, note in notes:
        old = merged.get(tree, Note())
        tags, on_trees = dict.fromkeys(old.tags + note.tags), dict.fromkeys(old.on_trees + note.on_trees)
        merged[tree] = Note(tuple(tags), joined_text(old.text, note.text), tuple(on_trees))
    return merged


def joined_text(first: str, second: str) -> str:
    return first if second in first else second if first in second else f"{first}\n{second}"


@lru_cache(4096)
def tree_key(line: str | None) -> str:
    """Of a system's tree on one line, with None for no parse. Binarising a tree leaves its key as it is."""
    if line and f"({HELPER_MARK}" in line:
        line = str(debinarize(tree_from(line)))
    return hashlib.sha256((line or "").encode("utf-8", "replace")).hexdigest()[:16]


def error_keys(repairs: Iterable[Repair]) -> list[str]:
    """Such as "pp_attachment 4-7", with the words counted from 1. A second of that kind there ends in "#2"."""
    keys, seen = [], Counter[str]()
    for repair in repairs:
        key = f"{repair.kind} {repair.start + 1}-{repair.end}"
        seen[key] += 1
        keys.append(key + f" #{seen[key]}" * (seen[key] > 1))
    return keys
