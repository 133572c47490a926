"""The tree kernel that the dot product of two distributed trees approximates."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from dtk_core.encoding.spelling import likeness
from dtk_core.trees.given import TreeLike, as_tree
from dtk_core.trees.tree import Tree

Deltas = Mapping[int, float]
"""Δ(n, n′) of one node n, by the number of each node n′ of the other tree for which it is not 0."""


class ExactKernel:
    """One tree, indexed so that nodes can be compared with all of its nodes."""

    def __init__(self, tree: Tree, lam: float, spelled: bool = False) -> None:
        self._lam = lam
        self._spelled = spelled
        self._words_by_tag: dict[str, dict[int, str]] = defaultdict(dict)
        self._children: list[list[int]] = []
        self._by_production: dict[tuple[str, tuple[str, ...]], list[int]] = defaultdict(list)
        tree.fold(lambda word: -1, self._number)

    def count(self, label: str, child_labels: tuple[str, ...]) -> int:
        """How many nodes have this production."""
        return len(self._by_production.get((label, child_labels), ()))

    def deltas(self, label: str, child_labels: tuple[str, ...], below: Sequence[Deltas]) -> Deltas:
        """Δ(a, b) = Π λ(1 + Δ(aᵢ, bᵢ)) over the children where the productions match, from the children's Δ."""
        found = {}
        for number in self._by_production.get((label, child_labels), ()):
            product = 1.0
            for child, deltas in zip(self._children[number], below, strict=True):
                product *= self._lam * (1 + deltas.get(child, 0.0))
            found[number] = product
        return found

    def word_deltas(self, tag: str, word: str) -> Deltas:
        """Δ of a tagged word. Spelled words match as far as they begin alike."""
        if not self._spelled:
            return self.deltas(tag, (word,), [{}])
        return {number: self._lam * likeness(word, own) for number, own in self._words_by_tag[tag].items()}

    def __call__(self, other: Tree) -> float:
        sums: list[float] = []

        def visit(node: Tree, below: list[Deltas]) -> Deltas:
            if node.is_preterminal:
                deltas = self.word_deltas(node.label, *node.child_labels)
            else:
                deltas = self.deltas(node.label, node.child_labels, below)
            sums.append(sum(deltas.values()))
            return deltas

        other.fold(lambda word: {}, visit)
        return sum(sums)

    def _number(self, node: Tree, children: list[int]) -> int:
        if self._spelled and node.is_preterminal:
            self._words_by_tag[node.label][len(self._children)] = node.child_labels[0]
        else:
            self._by_production[node.label, node.child_labels].append(len(self._children))
        self._children.append(children)
        return len(self._children) - 1


def exact_kernel(a: TreeLike, b: TreeLike, lam: float, spelled: bool = False) -> float:
    return ExactKernel(as_tree(a), lam, spelled)(as_tree(b))
