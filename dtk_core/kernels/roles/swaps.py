"""Evidence that two sentences give the same things opposite roles: "the dog bit the man", "the man bit the dog"."""

from __future__ import annotations

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np

from dtk_core.kernels.marked import MarkedTree, Word
from dtk_core.kernels.markup import as_marked
from dtk_core.kernels.roles.finding import roles
from dtk_core.language.spaces import WordSpace, default_space
from dtk_core.trees.tree import Tree

_HEAD = "head"
_MOST_FILLERS = 8

RolePair = tuple[str, str]
WordPair = tuple[Word, Word]


class Swap(NamedTuple):
    strength: float
    """From 0 to 1: how much more alike the words are crossed than straight."""
    names: RolePair
    words: WordPair
    """What fills those two roles in one of the sentences."""

    def __str__(self) -> str:
        first, second = (name if name in ("agent", "patient", _HEAD) else f'"{name}"' for name in self.names)
        return f"{self.words[0].lemma} and {self.words[1].lemma} trade the roles {first} and {second}"


def find_swap(a: Tree | MarkedTree, b: Tree | MarkedTree, space: WordSpace | None = None) -> Swap | None:
    """The clearest case of two words that fill two roles of one head, and fill them the other way in the other tree.

    Words are compared by their vectors, out of context, so a swap shows through synonyms too.
    """
    space = default_space() if space is None else space
    first, second = _role_pairs(as_marked(a)), _role_pairs(as_marked(b))
    swaps = []
    for names in sorted(first.keys() & second.keys()):
        left, right = first[names], second[names]
        (x, y), (other_x, other_y) = zip(*left, strict=True), zip(*right, strict=True)
        straight = np.minimum(_likeness(x, other_x, space), _likeness(y, other_y, space))
        crossed = np.minimum(_likeness(x, other_y, space), _likeness(y, other_x, space))
        # A pair that the other sentence also has the right way round is no swap.
        for axis, pairs in ((1, left), (0, right)):
            margins = crossed.max(axis) - straight.max(axis)
            swaps.append(Swap(float(margins.max()), names, pairs[margins.argmax()]))
    return max((swap for swap in swaps if swap.strength > 0), key=lambda swap: swap.strength, default=None)


def _role_pairs(tree: MarkedTree) -> dict[RolePair, list[WordPair]]:
    frames: dict[Word, list[tuple[str, Word]]] = {}
    for head, name, filler in roles(tree):
        frames.setdefault(head, [(_HEAD, head)]).append((name, filler))
    found = defaultdict(list)
    for members in frames.values():
        for (name, word), (other_name, other_word) in combinations(sorted(members[:_MOST_FILLERS]), 2):
            if name != other_name:
                found[name, other_name].append((word, other_word))
    return found


def _likeness(rows: tuple[Word, ...], columns: tuple[Word, ...], space: WordSpace) -> np.ndarray:
    left, right = (space.vectors([word[:2] for word in words]).matrix for words in (rows, columns))
    same = np.array([[row.lemma == column.lemma for column in columns] for row in rows])
    return np.where(same, 1.0, (left @ right.T).clip(0, 1))
