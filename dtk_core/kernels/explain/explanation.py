"""A kernel's value taken apart: σ and Δ for every pair of nodes, read from the tables that the kernel itself sums."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.kernels.engine.forest import Forest, pack
from dtk_core.kernels.engine.lexicon import space_for
from dtk_core.kernels.engine.pair_table import Values, dense
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.scoring import AnyTree, Score, in_form, normalised, raw
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import SpaceLike

KINDS = ("word", "tag", "phrase")


class NodePair(NamedTuple):
    x: int
    y: int
    sigma: float
    delta: float
    share: float


@dataclass(frozen=True, eq=False)
class Explanation:
    """The matrices have a row for each node of `left` and a column for each of `right`. `delta` sums to `score.raw`."""

    settings: KernelSettings
    forests: tuple[Forest, Forest]
    sigma: Values
    delta: Values
    shares: Values
    """Each pair's part of the score. They sum to 1, unless nothing matches."""
    score: Score
    own: tuple[float, float]
    """K of each tree with itself."""

    @property
    def left(self) -> MarkedTree:
        return self.forests[0].trees[0]

    @property
    def right(self) -> MarkedTree:
        return self.forests[1].trees[0]

    def shares_by_kind(self) -> dict[str, float]:
        """How much of the score words, tags and phrases bring."""
        kinds, by_node = np.array([node.kind for node in self.left.nodes]), self.shares.sum(axis=1)
        return {kind: float(by_node[kinds == kind].sum()) for kind in KINDS}

    def ranked(self, most: int | None = None, kind: str | None = None) -> list[NodePair]:
        """The pairs that add to the score, largest first."""
        wanted = np.array([kind in (None, node.kind) for node in self.left.nodes])
        xs, ys = np.nonzero((self.shares > 0) & wanted[:, None])
        order = np.argsort(-self.shares[xs, ys].round(12), kind="stable")[:most]
        return [self.pair(int(xs[place]), int(ys[place])) for place in order]

    def best_partner(self, node: int, is_right: bool, otherwise: int) -> int:
        """The other tree's node with which this one brings most; failing that, one of its kind."""
        own, others = (self.right, self.left) if is_right else (self.left, self.right)
        shares, kind = self.shares[:, node] if is_right else self.shares[node], own.nodes[node].kind
        return max(range(len(shares)), key=lambda at: (shares[at], others.nodes[at].kind == kind, at == otherwise))

    def pair(self, x: int, y: int) -> NodePair:
        return NodePair(x, y, float(self.sigma[x, y]), float(self.delta[x, y]), float(self.shares[x, y]))


def explain(a: AnyTree, b: AnyTree, settings: KernelSettings, space: SpaceLike = None) -> Explanation:
    if not settings.record.counts_fragments:
        hint = "; `explain_roles` takes it apart" if settings.kernel == "roles" else ""
        raise InputError(f"{settings.kernel} does not sum over pairs of nodes{hint}")
    space = space_for(settings, space)
    left, right = (pack([tree], settings, space) for tree in in_form([a, b], settings))
    rows, columns = left.shapes.members, right.shapes.members
    sigma = left.sigma(right)
    delta = dense(left.delta(right, sigma), rows, columns)
    log, *own = (x.log_kernel(y)[0, 0] for x, y in ((left, right), (left, left), (right, right)))
    if np.isfinite(raw(log)):
        shares = delta / (delta.sum() or 1)
    else:
        logs = dense(left.delta(right, sigma, logs=True), rows, columns, absent=-np.inf)
        delta, shares = raw(logs), np.exp(logs - log)
    return Explanation(
        settings, (left, right), dense(sigma, left.shapes.label[rows], right.shapes.label[columns]), delta, shares,
        Score(float(normalised(log, *own)), float(raw(log))), (float(raw(own[0])), float(raw(own[1]))),
    )  # fmt: skip
