"""Δ and K: Eq. 3 of the paper, for every pair of trees from two forests at once. σ is passed in.

`kernels.reference` has the same recursion as it is printed.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from dtk_core.kernels.engine.compiling import compiled, inlined, inner
from dtk_core.kernels.engine.pair_table import Indexes, PairTable, Values, look_up
from dtk_core.kernels.settings import KernelSettings


class Shapes(NamedTuple):
    """The distinct subtrees of some trees, sorted by gate. Each list runs from its start to the next one's."""

    gate: Indexes
    label: Indexes
    child_start: Indexes
    children: Indexes
    bottom_up: Indexes
    """Every subtree, after its children."""
    tree_start: Indexes
    members: Indexes
    """The subtree at each node of each tree."""


class Decay(NamedTuple):
    """The factors of Eq. 3. The two conventions differ only in these."""

    lam: float
    mu: float
    two_leaves: float
    one_leaf: float
    per_child: float
    """What each matched pair of children costs. A child that is skipped between two matches costs λ."""
    whole_rules: bool
    """For the subset tree kernel: children are all kept, or all left out."""

    @staticmethod
    def of(settings: KernelSettings) -> Decay:
        lam, mu, weight, kelp = settings.lam, settings.mu, settings.lexical_weight, settings.conventions == "kelp"
        if settings.record.whole_rules:
            return Decay(lam, mu, lam if kelp else 0.0, 0.0, 1.0, True)
        if kelp:
            return Decay(lam, mu, mu * lam**2 * weight, mu * lam**2 * weight, 1.0, False)
        # d(I) = last − first + 1 counts the matched children too, once in each tree.
        return Decay(lam, mu, mu * lam * weight, mu * lam**2, lam**2, False)


@compiled
def fill_delta(delta: PairTable, sigma: PairTable, rows: Shapes, columns: Shapes, decay: Decay) -> None:
    """Δ for every pair of subtrees in the table."""
    scratch = np.empty(len(columns.children), np.float64)
    _fill_delta(delta, sigma, rows, columns, decay, scratch)


@inner
def _fill_delta(
    delta: PairTable, sigma: PairTable, rows: Shapes, columns: Shapes, decay: Decay, scratch: Values
) -> None:
    for x in rows.bottom_up:
        xs = children_of(rows, x)
        for y in range(delta.first[x], delta.stop[x]):
            ys = children_of(columns, y)
            value = sigma.values[sigma.base[rows.label[x]] + columns.label[y]]
            if len(xs) == 0 or len(ys) == 0:
                value *= decay.two_leaves if len(xs) == len(ys) else decay.one_leaf
            elif value > 0 and decay.whole_rules:
                value *= decay.lam * _whole_rule(delta, rows, xs, ys)
            elif value > 0:
                value *= decay.mu * (decay.lam**2 + _subsequences(delta, xs, ys, decay, scratch))
            delta.values[delta.base[x] + y] = value


@inner
def _subsequences(delta: PairTable, xs: Indexes, ys: Indexes, decay: Decay, open_runs: Values) -> float:
    """Σ λ^(d(I) + d(J)) Π Δ, over all subsequences I of xs and J of ys that have the same length.

    A pair of children either starts a pair of subsequences or extends an earlier one, so all lengths are summed in one
    pass. `open_runs[j]` holds those that end by the current row and column j, decayed by the children skipped since.
    """
    total = 0.0
    for i in range(len(xs)):
        earlier = in_this_row = 0.0
        for j in range(len(ys)):
            ending_here = decay.per_child * look_up(delta, xs[i], ys[j], 0.0) * (1 + earlier)
            total += ending_here
            in_this_row = decay.lam * in_this_row + ending_here
            earlier = open_runs[j] if i else 0.0
            open_runs[j] = decay.lam * earlier + in_this_row
    return total


@inner
def _whole_rule(delta: PairTable, rows: Shapes, xs: Indexes, ys: Indexes) -> float:
    """Π (1 + Δ) of Collins and Duffy, for two nodes with the same production."""
    product = 1.0
    for i in range(len(xs)):
        if len(children_of(rows, xs[i])):
            product *= 1 + look_up(delta, xs[i], ys[i], 0.0)
    return product


@compiled
def sum_delta(delta: PairTable, rows: Shapes, columns: Shapes) -> Values:
    """K(a, b) = Σ Δ(x, y) over the nodes x of a and y of b, for each tree a of the rows and b of the columns."""
    kernel = np.empty((len(rows.tree_start) - 1, len(columns.tree_start) - 1), np.float64)
    _sum_delta(delta, rows, columns, kernel, np.empty(len(columns.gate), np.float64))
    return kernel


@inner
def _sum_delta(delta: PairTable, rows: Shapes, columns: Shapes, kernel: Values, with_a: Values) -> None:
    for a in range(kernel.shape[0]):
        for y in range(len(with_a)):
            with_a[y] = 0.0
        for x in members_of(rows, a):
            first, stop, base = delta.first[x], delta.stop[x], delta.base[x]
            source, target = delta.values[base + first : base + stop], with_a[first:stop]
            for y in range(len(source)):
                target[y] += source[y]
        for b in range(kernel.shape[1]):
            total = 0.0
            for y in members_of(columns, b):
                total += with_a[y]
            kernel[a, b] = total


@inlined
def children_of(shapes: Shapes, node: int) -> Indexes:
    return shapes.children[shapes.child_start[node] : shapes.child_start[node + 1]]


@inlined
def members_of(shapes: Shapes, tree: int) -> Indexes:
    return shapes.members[shapes.tree_start[tree] : shapes.tree_start[tree + 1]]
