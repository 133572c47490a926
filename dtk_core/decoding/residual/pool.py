"""The pool: candidate nodes, each with the weight at which it best helps to explain the vector."""

import weakref
from collections.abc import Sequence

import numpy as np

from dtk_core.decoding.residual.algebra import Algebra
from dtk_core.decoding.residual.fitting import Numbers, fit_weights
from dtk_core.decoding.residual.items import Item
from dtk_core.decoding.residual.work import Work
from dtk_core.decoding.scale import best_scale
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.space import Vectors

# Two nodes that differ only far below have nearly one vector; this keeps their equations solvable.
_RIDGE = 1e-5
_HUGE = 1e18


class Pool:
    """Holds t ≈ Σ weight · SN(node). With all the true nodes in, these weigh 1 for each occurrence and the rest 0.

    A node's children are always in the pool too.
    """

    def __init__(self, encoded: EncodedTree, labels: Sequence[str], work: Work) -> None:
        self.target = encoded.vector
        self.lam = encoded.lam
        # A strong reference back to the pool would keep its megabytes alive until the next full garbage collection.
        pool = weakref.proxy(self)
        self.algebra = Algebra(encoded.encoder.space, encoded.lam, labels, lambda node: pool.vector(node), work)
        self.nodes: list[Item] = []
        self.rows: dict[Item, int] = {}
        self.weights: Numbers = np.zeros(0)
        self.residual = self.target
        self.total = self.unexplained = encoded.norm**2
        """‖t‖² and ‖r‖²."""
        self._work = work
        self._vectors = np.empty((6 * len(encoded.words) + 32, encoded.d), np.float32)
        self._gram: Numbers = np.zeros((0, 0))
        self._dots: Numbers = np.zeros(0)

    @property
    def energies(self) -> Numbers:
        """‖SN(node)‖²."""
        return self._gram.diagonal()

    @property
    def variance(self) -> float:
        """Of a dot product with the residual, for a probe of unit length."""
        d = len(self.target)
        # Each node was picked for fitting the residual, noise and all, so the residual understates the noise.
        unfitted = max(0.3, 1 - 1.5 * np.count_nonzero(self.weights) / d)
        return max(self.unexplained / d / unfitted**2, 1e-12)

    def vector(self, node: Item) -> Vectors:
        return self._vectors[self.rows[node]]

    def overlap(self, one: Item, other: Item) -> float:
        """⟨SN(one), SN(other)⟩, which is 0 for words."""
        return self._gram[self.rows[one], self.rows[other]] if one.children else 0.0

    def evidence(self) -> Numbers:
        """The weight that each node would take if it alone were free to change, and had no bounds."""
        return self.weights + (self._dots - self._gram @ self.weights) / self.energies

    def counts(self, forest: Sequence[Item]) -> np.ndarray:
        """How often each node occurs in trees of the pool."""
        rows = [self.rows[node] for tree in forest for node in tree.descendants()]
        return np.bincount(rows, minlength=len(self.nodes))

    def compare(self, root: Item) -> tuple[float, float]:
        """‖t − DT(tree)‖² and ⟨DT(tree), t⟩ for a tree of the pool."""
        counts = self.counts([root])
        return _squared_length(self._less(counts)), float(counts @ self._dots)

    def scale_of(self, forest: Sequence[Item]) -> tuple[float, float]:
        """`best_scale` for the sum of some trees of the pool."""
        return best_scale(self.target, self.counts(forest).astype(np.float32) @ self._vectors[: len(self.nodes)])

    def add(self, nodes: Sequence[Item]) -> None:
        """Take in nodes at no weight. Their children are in the pool already, or among them."""
        new = [node for node in dict.fromkeys(nodes) if node not in self.rows]
        if not new:
            return
        old, size = len(self.nodes), len(self.nodes) + len(new)
        if size > len(self._vectors):
            grown = np.empty((size + size // 4, len(self.target)), np.float32)
            grown[:old] = self._vectors[:old]
            self._vectors = grown
        for node in sorted(new, key=lambda node: node.height):
            vector = self.algebra.node_vector(node)
            # One vector that overflows would spoil every weight, so a merely huge one stands in for it.
            self._vectors[len(self.nodes)] = vector if vector @ vector < _HUGE**2 else _HUGE / len(vector) ** 0.5
            self.rows[node] = len(self.nodes)
            self.nodes.append(node)
        added = self._vectors[old:size]
        gram = np.empty((size, size))
        gram[:old, :old] = self._gram
        gram[:, old:] = self._vectors[:size] @ added.T
        gram[old:, :old] = gram[:old, old:].T
        fresh = np.arange(old, size)
        gram[fresh, fresh] = gram[fresh, fresh] * (1 + _RIDGE) + 1e-20
        self._gram = gram
        self._dots = np.concatenate([self._dots, added @ self.target])
        self.weights = np.concatenate([self.weights, np.zeros(len(new))])
        self._work.add_multiplications(size * added.size)

    def refit(self, prices: Numbers, ceilings: Numbers | None = None) -> None:
        """Choose all weights anew. A node pays its price, in units of log-likelihood, for each unit of weight.

        Unless `ceilings` say otherwise, it weighs at most as much as the sentence has places for it.
        """
        if ceilings is None:
            ceilings = np.array([len(node.starts) for node in self.nodes], float)
        self.weights, spent = fit_weights(self._gram, self._dots - self.variance * prices, ceilings, self.weights)
        self._work.add_multiplications(spent)
        self.residual = self._less(self.weights)
        self.unexplained = _squared_length(self.residual)

    def keep(self, wanted: Sequence[Item]) -> None:
        """Drop all but these nodes and those below them."""
        kept = set(wanted)
        pending = list(wanted)
        for node in pending:
            for child in node.children:
                if child.children and child not in kept:
                    kept.add(child)
                    pending.append(child)
        size = len(kept)
        # The last rows fill the holes, so that few vectors move.
        movers = (row for row in range(size, len(self.nodes)) if self.nodes[row] in kept)
        order = [row if self.nodes[row] in kept else next(movers) for row in range(size)]
        for row, source in enumerate(order):
            if row != source:
                self._vectors[row] = self._vectors[source]
        self.nodes = [self.nodes[source] for source in order]
        self.rows = {node: row for row, node in enumerate(self.nodes)}
        self._gram, self._dots, self.weights = self._gram[order][:, order], self._dots[order], self.weights[order]

    def _less(self, weights: np.ndarray) -> Vectors:
        self._work.add_multiplications(3 * len(weights) * len(self.target))
        return self.target - weights.astype(np.float32) @ self._vectors[: len(weights)]


def _squared_length(vector: Vectors) -> float:
    wide = vector.astype(np.float64)
    return float(wide @ wide)
