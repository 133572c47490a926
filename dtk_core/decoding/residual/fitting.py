"""Least squares with each weight held between zero and its own ceiling."""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

_RELEASES = 3


def fit_weights(gram: Numbers, dots: Numbers, ceilings: Numbers, start: Numbers) -> tuple[Numbers, float]:
    """Lower ½ wᵀGw − wᵀb from `start` by an active-set method. Returns w and the multiplications spent.

    The search refits in every round and starts from its last answer, so a few steps towards the minimum are enough.
    """
    best, spent = start, 0.0
    slope = gram @ best - dots
    lowest = best @ (slope - dots)
    weights = start
    for _ in range(_RELEASES):
        free = np.flatnonzero(((weights > 0) | (slope < 0)) & ((weights < ceilings) | (slope > 0)))
        weights = weights.copy()
        is_exact = True
        while free.size:
            wanted = weights[free] - np.linalg.solve(gram[free][:, free], slope[free])
            weights[free] = np.clip(wanted, 0, ceilings[free])
            slope = gram @ weights - dots
            spent += free.size**3 + 10 * gram.size + 1e6
            inside = wanted == weights[free]
            if inside.all():
                break
            free, is_exact = free[inside], False
        value = weights @ (slope - dots)
        if value < lowest:
            best, lowest = weights, value
        if is_exact:
            break
    return best, spent
