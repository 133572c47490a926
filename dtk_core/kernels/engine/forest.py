"""Some trees packed into arrays for the compiled code, with each distinct label and subtree held once."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtk_core.kernels.engine.compiling import IS_COMPILED
from dtk_core.kernels.engine.labels import identities, record_of
from dtk_core.kernels.engine.lexicon import Lexicon
from dtk_core.kernels.engine.node_similarity import LABEL, Rules, Vectors, fill_cuts, fill_sigma
from dtk_core.kernels.engine.overflow import fill_log_delta, sum_log_delta
from dtk_core.kernels.engine.pair_table import Indexes, PairTable, Values, pair_table
from dtk_core.kernels.engine.recursion import Decay, Shapes, fill_delta, sum_delta
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import without_unknown_modifiers
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import WordSpace


@dataclass(frozen=True, eq=False)
class Forest:
    trees: Sequence[MarkedTree]
    """As the kernel sees them: under the paper's conventions, without modifiers that have no vector."""
    labels: NDArray[Any]
    gates: Indexes
    vectors: Vectors
    shapes: Shapes
    rules: Rules
    decay: Decay

    def label_at(self, nodes: int | list[int]) -> Any:
        """The record of a node of the first tree, or an array of them."""
        return self.labels[self.shapes.label[self.shapes.members[nodes]]]

    def sigma(self, other: Forest) -> PairTable:
        """σ for each pair of labels."""
        sigma = pair_table(self.gates, other.gates)
        fill_sigma(sigma, self.labels, self.vectors, other.labels, other.vectors, self.rules)
        return sigma

    def delta(self, other: Forest, sigma: PairTable, *, logs: bool = False) -> PairTable:
        """Δ, or its logarithm, for each pair of subtrees."""
        delta = pair_table(self.shapes.gate, other.shapes.gate)
        (fill_log_delta if logs else fill_delta)(delta, sigma, self.shapes, other.shapes, self.decay)
        return delta

    def log_kernel(self, other: Forest) -> Values:
        """log K for each pair of trees. Logarithms keep normalised scores exact where K itself would overflow."""
        sigma = self.sigma(other)
        kernel = sum_delta(self.delta(other, sigma), self.shapes, other.shapes)
        if not np.isfinite(kernel.max()):
            sum_log_delta(self.delta(other, sigma, logs=True), self.shapes, other.shapes, kernel)
            return kernel
        with np.errstate(divide="ignore"):
            return np.log(kernel, out=kernel)

    compare = log_kernel

    @staticmethod
    def normalised(logs: Values, row_logs: Values, column_logs: Values) -> Values:
        """A tree whose weights leave it nothing to match scores 0, even with itself."""
        with np.errstate(invalid="ignore"):
            return np.where(logs > -np.inf, np.exp(logs - (row_logs + column_logs) / 2), 0.0)

    @staticmethod
    def raw(logs: Values) -> Values:
        with np.errstate(over="ignore"):
            return np.exp(logs)


def pack(
    trees: Sequence[MarkedTree], settings: KernelSettings, space: WordSpace | None, *, apart: bool = False
) -> Forest:
    """With `apart`, a tree matches only the one at its place in another forest, and no time goes on the rest."""
    lexicon = Lexicon(trees, space)
    if settings.record.composes and settings.conventions == "paper" and not lexicon.all_known:
        trees = [_as_known(tree, lexicon) for tree in trees]

    records: list[tuple[int | float, ...]] = []
    labels: dict[Hashable, int] = {}
    subtrees: dict[tuple[int, ...], int] = {}
    members: list[list[int]] = []
    for place, tree in enumerate(trees):
        if apart:
            labels.clear()
        found, keys = [0] * len(tree.nodes), identities(tree, settings, lexicon)
        for index, node in zip(range(len(found) - 1, -1, -1), reversed(tree.nodes), strict=True):
            if (label := labels.get(keys[index])) is None:
                label = labels[keys[index]] = len(records)
                records.append(record_of(tree, node, settings, lexicon, place if apart else 0))
            subtree = (label, *map(found.__getitem__, node.children)) if node.children else (label,)
            found[index] = subtrees.setdefault(subtree, len(subtrees))
        members.append(found)

    table = np.array(records, LABEL)
    order, label_rank = _sorting(table["gate"])
    table, rules = table[order], Rules.of(settings)
    # Plain Python reads a record's fields by name only from a recarray.
    table = table if IS_COMPILED else table.view(np.recarray)
    if settings.record.composes and settings.composition == "support":
        fill_cuts(table, lexicon.vectors, rules)
    gates = table["gate"].copy()
    shapes = _shapes(list(subtrees), members, label_rank, gates)
    return Forest(trees, table, gates, lexicon.vectors, shapes, rules, Decay.of(settings))


def _as_known(tree: MarkedTree, lexicon: Lexicon) -> MarkedTree:
    return without_unknown_modifiers(tree, lambda word: lexicon.row(tree, word) > 0)


def _shapes(subtrees: list[tuple[int, ...]], members: list[list[int]], label_rank: Indexes, gates: Indexes) -> Shapes:
    """Renumbers the subtrees, each a label and its children, so that those with the same gate lie together."""
    labels = label_rank[[subtree[0] for subtree in subtrees]]
    order, rank = _sorting(labels)
    child_start, children = _joined([subtrees[index][1:] for index in order.tolist()])
    tree_start, nodes = _joined(members)
    indexes = (labels[order], child_start, rank[children], rank, tree_start, rank[nodes])
    # With unsigned indexes, compiled code need not check each one for counting from the end.
    return Shapes(gates[labels[order]], *(array.astype(np.uint32) for array in indexes))


def _sorting(keys: Indexes) -> tuple[Indexes, Indexes]:
    """The order that sorts the keys, and the place that each then has."""
    order = np.argsort(keys, kind="stable").astype(np.int64)
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order))
    return order, rank


def _joined(lists: Sequence[Sequence[int]]) -> tuple[Indexes, Indexes]:
    starts = np.cumsum([0, *map(len, lists)], dtype=np.int64)
    return starts, np.fromiter(chain.from_iterable(lists), np.int64, starts[-1])
