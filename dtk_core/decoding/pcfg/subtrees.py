"""Subtrees with their vectors, each built once from its children's."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.space import Spectra, Vectors
from dtk_core.trees.binarizing import escape_label, helper_label
from dtk_core.trees.tree import Tree, width_of


@dataclass(eq=False, slots=True)
class Subtree:
    tree: Tree | str
    """As the vector has it. A word that has no tag is its own subtree."""
    total: Vectors
    """DT(tree)."""
    operand: Vectors
    """√λ (label + SN), which its parent binds."""
    parts: tuple["Subtree", ...] = ()
    right: Spectra | None = None

    @property
    def node(self) -> Tree:
        assert isinstance(self.tree, Tree)
        return self.tree

    def nodes(self) -> Iterator[tuple[int, int, Vectors]]:
        """Where each node starts and ends, and its SN."""
        pending = [(self, 0)]
        for subtree, start in pending:
            if isinstance(subtree.tree, Tree):
                own = subtree.total - total_of(subtree.parts) if subtree.parts else subtree.total
                yield start, start + subtree.tree.width, own
            for part in subtree.parts:
                pending.append((part, start))
                start += width_of(part.tree)


Row = tuple[Subtree, ...]


class Subtrees:
    """Eq. 4 one node at a time. Asked twice for the same node, it gives the same object."""

    def __init__(self, encoder: Encoder, binarized: bool) -> None:
        self._space, self._binarized = encoder.space, binarized
        self._edge = np.float32(math.sqrt(encoder.lam))
        self._nothing = np.zeros(encoder.d, np.float32)
        self._made: dict[tuple[object, ...], Subtree] = {}
        self._sequences: dict[Row, Spectra] = {}
        self._bodies: dict[Row, Spectra] = {}

    def word(self, terminal: str, tag: str | None) -> Subtree:
        if (key := (terminal, tag)) not in self._made:
            if tag is None:
                self._made[key] = Subtree(terminal, self._nothing, self._edge * self._space.label(terminal))
            else:
                body = self._edge * self._space.word_spectrum(terminal)
                self._made[key] = self._node(Tree(self.spelt(tag), [terminal]), body, ())
        return self._made[key]

    def phrase(self, label: str, row: Row) -> Subtree:
        if not self._binarized:
            return self._over(label, row)
        while len(row) > 2:
            row = (*row[:-2], self._over(helper_label(label), row[-2:]))
        return self._over(escape_label(label), row)

    def of(self, tree: Tree) -> Subtree:
        """For a tree over the vector's terminals that is not binarised."""

        def build(node: Tree, row: list[Subtree]) -> Subtree:
            return self.word(node.words[0], node.label) if node.is_preterminal else self.phrase(node.label, tuple(row))

        return tree.fold(lambda word: self.word(word, None), build)

    def spelt(self, label: str) -> str:
        return escape_label(label) if self._binarized else label

    def forget_rows(self) -> None:
        self._sequences.clear()
        self._bodies.clear()

    def _over(self, label: str, row: Row) -> Subtree:
        if (key := (label, row)) not in self._made:
            if row not in self._bodies:
                self._bodies[row] = self._space.right_spectra(self._bound(row)) if row[1:] else self._right(row[0])
            self._made[key] = self._node(Tree(label, [part.tree for part in row]), self._bodies[row], row)
        return self._made[key]

    def _node(self, tree: Tree, body: Spectra, row: Row) -> Subtree:
        own = self._space.convolve(self._space.head_spectrum(tree.label), body)
        return Subtree(
            tree, own + total_of(row) if row else own, self._edge * (self._space.label(tree.label) + own), row
        )

    def _bound(self, row: Row) -> Vectors:
        """((x₁ ⊙ x₂) ⊙ x₃) …, going on from the longest beginning that is known."""
        known = next((count for count in range(len(row) - 1, 0, -1) if row[:count] in self._sequences), 0)
        bound = row[0].operand
        for count in range(max(known, 1), len(row)):
            if count > known:
                self._sequences[row[:count]] = self._space.left_spectra(bound)
            bound = self._space.convolve(self._sequences[row[:count]], self._right(row[count]))
        return bound

    def _right(self, part: Subtree) -> Spectra:
        if part.right is None:
            part.right = self._space.right_spectra(part.operand)
        return part.right


def total_of(row: Row) -> Vectors:
    return sum((part.total for part in row[1:]), row[0].total)
