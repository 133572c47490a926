"""Whether two systems' rates on the same sentences differ by more than chance.

A rate is a sum of parts over a sum of wholes. The sentence is the unit, since its brackets are right or wrong together.
"""

import math
from typing import NamedTuple

import numpy as np

from dtk_core.experiments.review.rates import Counts

RESAMPLES = 9_999
METHOD = (
    "Each p is from a two-sided paired permutation test of that column's rate, and each difference's interval from a "
    "paired bootstrap, both over sentences."
)
_NUMBERS_AT_ONCE = 2**20


class Difference(NamedTuple):
    """The second system's rate less the first's, on a scale from -1 to 1."""

    value: float
    interval: tuple[float, float]
    p: float
    """How often two equally good systems would differ at least this much in this rate."""


def paired_test(first: Counts, second: Counts) -> dict[str, Difference]:
    """Both have the same sentences in the same order. The resampling is seeded, so results repeat."""
    rates = [rate for rate in first if rate in second]
    # By sentence, system, rate, and part or whole.
    counts = np.array([[list(side[rate].values()) for rate in rates] for side in (first, second)], float).transpose(
        2, 0, 1, 3
    )
    p_values = [_p_value(counts[:, :, [rate]]) for rate in range(len(rates))]
    columns = zip(_gap(counts.sum(0)), *_intervals(counts), p_values, strict=True)
    return {
        rate: Difference(float(value), (float(low), float(high)), p)
        for rate, (value, low, high, p) in zip(rates, columns, strict=True)
    }


def _gap(totals: np.ndarray) -> np.ndarray:
    rates = totals[..., 0] / np.maximum(totals[..., 1], 1)
    return rates[..., 1, :] - rates[..., 0, :]


def _p_value(counts: np.ndarray) -> float:
    """If the systems are equally good, swapping their trees for any sentence gives an outcome that is as likely."""
    from scipy import stats

    totals, swaps = counts.sum(0), counts[:, ::-1] - counts
    swaps = swaps[swaps.any(axis=(1, 2, 3))]
    if len(swaps) < 2:
        return 1.0

    def size_of_gap(signs: np.ndarray, axis: int) -> np.ndarray:
        # Rounded, so that equal gaps tie.
        return np.abs(_gap(totals + np.tensordot(signs < 0, swaps, 1)))[..., 0].round(12)

    def random_signs(size: tuple[int, int]) -> np.ndarray:
        return -rng.integers(2, size=size, dtype=np.int8)

    signs, rng = np.ones(len(swaps)), np.random.default_rng(0)
    options = {"vectorized": True, "n_resamples": RESAMPLES, "alternative": "greater", "batch": _batch(swaps)}
    if len(swaps) <= math.log2(RESAMPLES):
        return float(stats.permutation_test([signs], size_of_gap, permutation_type="samples", **options).pvalue)
    # Too many swaps to try all. These are drawn many times faster than `permutation_test` draws them.
    return float(stats.monte_carlo_test(signs, random_signs, size_of_gap, **options).pvalue)


def _intervals(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    from scipy import stats

    size = len(counts)
    if size < 2:
        return -np.ones(counts.shape[2]), np.ones(counts.shape[2])

    def gap(drawn: np.ndarray, axis: int) -> np.ndarray:
        times = np.apply_along_axis(np.bincount, -1, drawn.astype(int), minlength=size)
        return _gap(np.tensordot(times, counts, 1)).T

    # Plain percentiles are too narrow for few sentences, so they are widened as Student's t widens a normal interval.
    level = 1 - 2 * stats.norm.sf(stats.t.ppf(0.975, size - 1) * math.sqrt(size / (size - 1)))
    return stats.bootstrap(
        [np.arange(size)], gap, vectorized=True, n_resamples=RESAMPLES, batch=_batch(counts), method="percentile",
        confidence_level=min(level, 1 - 1 / RESAMPLES), rng=np.random.default_rng(0),
    ).confidence_interval  # fmt: skip


def _batch(sentences: np.ndarray) -> int:
    return max(1, _NUMBERS_AT_ONCE // len(sentences))
