"""`recursion` again in logarithms, for the rare trees that share more than 10³⁰⁸ fragments' worth."""

import math

import numpy as np

from dtk_core.kernels.engine.compiling import compiled, inner
from dtk_core.kernels.engine.pair_table import Indexes, PairTable, Values, look_up
from dtk_core.kernels.engine.recursion import Decay, Shapes, children_of, members_of

LOG_ZERO = -math.inf


@compiled
def fill_log_delta(delta: PairTable, sigma: PairTable, rows: Shapes, columns: Shapes, decay: Decay) -> None:
    lam, mu, scratch = np.log(decay.lam), np.log(decay.mu), np.empty(len(columns.children), np.float64)
    for x in rows.bottom_up:
        xs = children_of(rows, x)
        for y in range(delta.first[x], delta.stop[x]):
            ys = children_of(columns, y)
            value = np.log(sigma.values[sigma.base[rows.label[x]] + columns.label[y]])
            if len(xs) == 0 or len(ys) == 0:
                value += np.log(decay.two_leaves if len(xs) == len(ys) else decay.one_leaf)
            elif decay.whole_rules:
                value += lam + _whole_rule(delta, rows, xs, ys)
            else:
                value += mu + np.logaddexp(2 * lam, _subsequences(delta, xs, ys, decay, scratch))
            delta.values[delta.base[x] + y] = value


@inner
def _subsequences(delta: PairTable, xs: Indexes, ys: Indexes, decay: Decay, open_runs: Values) -> float:
    total, lam, per_child = LOG_ZERO, np.log(decay.lam), np.log(decay.per_child)
    for i in range(len(xs)):
        earlier = in_this_row = LOG_ZERO
        for j in range(len(ys)):
            ending_here = per_child + look_up(delta, xs[i], ys[j], LOG_ZERO) + np.logaddexp(0.0, earlier)
            total = np.logaddexp(total, ending_here)
            in_this_row = np.logaddexp(lam + in_this_row, ending_here)
            earlier = open_runs[j] if i else LOG_ZERO
            open_runs[j] = np.logaddexp(lam + earlier, in_this_row)
    return total


@inner
def _whole_rule(delta: PairTable, rows: Shapes, xs: Indexes, ys: Indexes) -> float:
    product = 0.0
    for i in range(len(xs)):
        if len(children_of(rows, xs[i])):
            product += np.logaddexp(0.0, look_up(delta, xs[i], ys[i], LOG_ZERO))
    return product


@inner
def sum_log_delta(delta: PairTable, rows: Shapes, columns: Shapes, kernel: Values) -> None:
    """Fills `kernel` with log K."""
    for a in range(kernel.shape[0]):
        for b in range(kernel.shape[1]):
            total = LOG_ZERO
            for x in members_of(rows, a):
                for y in members_of(columns, b):
                    total = np.logaddexp(total, look_up(delta, x, y, LOG_ZERO))
            kernel[a, b] = total
