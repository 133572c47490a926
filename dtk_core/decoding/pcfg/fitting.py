"""How well a tree explains the vector, and how much that should count beside its probability.

The vector is taken as s · DT(tree) plus an error, with the scale s and the error's size unknown. With both fitted, the
log-likelihood of a tree is −κ/2 · log(1 − cos²), where κ is the number of independent values in the error. So a vector
that is near no parse has little say, and one that equals a parse's own decides alone.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtk_core.decoding.pcfg.subtrees import Subtree
from dtk_core.encoding.space import Vectors

_VALUES_PER_WORD = 4.0
"""A model is wrong about whole phrases at once, so its error has only a few values for each word, whatever d is."""
_EVEN_NOISE = 1.3
_CORRELATED = 8.0
_LEAST_MISFIT = 1e-9


@dataclass(frozen=True, eq=False)
class Fit:
    subtree: Subtree
    log_probability: float
    direction: Vectors
    """The vector at unit length."""
    least_log_probability: float = -math.inf
    """What a tree counts as that the grammar finds less likely still, or cannot build."""

    @cached_property
    def scale(self) -> float:
        """What the tree's vector is multiplied by to come nearest to `direction`; 0 where the two point apart."""
        own = self.subtree.total.astype(np.float64)
        scale = float(own @ self.direction) / (float(own @ own) or math.inf)
        return scale if 0 < scale < math.inf else 0.0

    @cached_property
    def residual(self) -> Vectors:
        return self.direction - np.float32(self.scale) * self.subtree.total if self.scale else self.direction

    @cached_property
    def misfit(self) -> float:
        """1 − cos²."""
        return max(float(self.residual @ self.residual), _LEAST_MISFIT) if self.scale else 1.0

    def score(self, values: float) -> float:
        return max(self.log_probability, self.least_log_probability) - values / 2 * math.log(self.misfit)

    def independent_values(self, words: int) -> float:
        """κ. It is d where the residual is mere noise, and falls as the residual gathers along the tree's own nodes."""
        d, nodes = len(self.direction), self._nodes[2]
        along = (nodes @ self.residual) ** 2 / np.maximum(np.einsum("ij,ij->i", nodes, nodes), 1e-30)
        excess = max(float(along.mean()) * d / self.misfit - _EVEN_NOISE, 0.0)
        return max(1 / (1 / d + 1 / (_VALUES_PER_WORD * words)), d / (1 + _CORRELATED * excess))

    def target_for(self, start: int, end: int) -> Vectors:
        """What a tree over these words should explain: the vector, less the nodes of this tree that could stay."""
        starts, ends, nodes = self._nodes
        is_around = (starts <= start) & (ends >= end) & (ends - starts > end - start)
        replaced = (starts < end) & (ends > start) & ~is_around
        return self.residual / np.float32(self.scale) + nodes[replaced].sum(axis=0)

    @cached_property
    def _nodes(self) -> tuple[np.ndarray, np.ndarray, Vectors]:
        """Where each node starts and ends, and its SN."""
        starts, ends, vectors = zip(*self.subtree.nodes(), strict=True)
        return np.array(starts), np.array(ends), np.stack(vectors)
