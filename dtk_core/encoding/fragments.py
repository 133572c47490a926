"""The tree fragments that a vector is the sum of, and how to ask the vector about one.

A fragment is written as a tree whose leaves are words or labels: (NP DT (NN dog)) leaves DT unexpanded.
"""

import itertools
import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.space import Vectors, VectorSpace
from dtk_core.trees.tree import Tree, label_of


def count_fragments(tree: Tree) -> int:
    """How many fragments there are, repeats included. The count grows exponentially with the tree."""
    counts: list[int] = []

    def rooted_at(node: Tree, below: list[int]) -> int:
        counts.append(math.prod(1 + count for count in below))
        return counts[-1]

    tree.fold(lambda word: 0, rooted_at)
    return sum(counts)


def fragments(tree: Tree, most_per_node: int | None = None) -> Iterator[Tree]:
    """Every fragment, once for each place where it occurs; or only the smallest so many of each node."""
    found: list[list[Tree]] = []

    def rooted_at(node: Tree, below: list[list[tuple[int, Tree]]]) -> list[tuple[int, Tree]]:
        rows: list[tuple[int, tuple[Tree | str, ...]]] = [(1, ())]
        for child, expansions in zip(node.children, below, strict=True):
            options: list[tuple[int, Tree | str]] = [(1, label_of(child)), *expansions]
            rows = [(size + more, (*parts, part)) for size, parts in rows for more, part in options]
            rows = sorted(rows, key=lambda row: row[0])[:most_per_node]
        sized = [(size, Tree(node.label, parts)) for size, parts in rows]
        found.append([fragment for _, fragment in sized])
        return sized

    tree.fold(lambda word: [], rooted_at)
    return itertools.chain.from_iterable(found)


def fragment_weight(fragment: Tree, lam: float) -> float:
    """One √λ for each edge."""
    return lam ** ((fragment.size - 1) / 2)


def fragment_vector(fragment: Tree, space: VectorSpace, words: Collection[str] = ()) -> Vectors:
    """DTF(fragment), of about unit length. An only child that is among `words` is a tagged word, and not a label."""

    def vector(node: Tree, below: list[Vectors]) -> Vectors:
        leaf = node.child_labels[0]
        body = space.word(leaf) if node.is_preterminal and leaf in words else reduce(space.bind, below)
        return space.bind(space.heads([node.label])[0], body)

    return fragment.fold(space.label, vector)


def occurrences(fragment: Tree, tree: Tree) -> int:
    """At how many nodes of the tree the fragment is rooted."""
    return sum(_is_rooted_at(fragment, node) for node in tree.nodes())


def _is_rooted_at(fragment: Tree, node: Tree) -> bool:
    pending: list[tuple[Tree, Tree | str]] = [(fragment, node)]
    while pending:
        wanted, found = pending.pop()
        if isinstance(found, str) or (wanted.label, wanted.child_labels) != (found.label, found.child_labels):
            return False
        pending.extend((a, b) for a, b in zip(wanted.children, found.children, strict=True) if isinstance(a, Tree))
    return True


@dataclass(frozen=True)
class Probe:
    score: float
    """⟨DTF(fragment), t⟩."""
    weight: float
    """What each occurrence of the fragment adds to the score."""
    noise: float
    """The standard deviation of the score."""


def probe(fragment: Tree, encoded: EncodedTree) -> Probe:
    vector = fragment_vector(fragment, encoded.encoder.space, encoded.terminals)
    noise = encoded.noise * float(np.linalg.norm(vector))
    return Probe(float(vector @ encoded.vector), fragment_weight(fragment, encoded.lam), noise)
