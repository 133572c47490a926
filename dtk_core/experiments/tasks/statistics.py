"""Correlations with bootstrap intervals, and the scores of a classifier."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

RESAMPLES = 1000
FEWEST_PAIRS = 3
FEWEST_FOR_INTERVAL = 8
_CELLS_PER_BATCH = 1_000_000


class Estimate(NamedTuple):
    """A value with its 95% interval. None where there are too few pairs, or where one side never varies."""

    value: float | None
    low: float | None = None
    high: float | None = None

    def __str__(self) -> str:
        if self.value is None:
            return "n/a"
        return f"{self.value:.3f}" + ("" if self.low is None else f" [{self.low:.2f}, {self.high:.2f}]")


def correlate(gold: np.ndarray, scores: np.ndarray, *, ranks: bool = False, seed: int = 0) -> Estimate:
    """Pearson's r, or Spearman's on `ranks`, with a percentile interval from resampling the pairs."""
    if len(gold) < FEWEST_PAIRS or np.isnan(value := _correlations(gold[None], scores[None], ranks)[0]):
        return Estimate(None)
    if len(gold) < FEWEST_FOR_INTERVAL:
        return Estimate(float(value))
    random = np.random.default_rng(seed)
    batch = max(1, _CELLS_PER_BATCH // len(gold))
    resampled = []
    for done in range(0, RESAMPLES, batch):
        picks = random.integers(len(gold), size=(min(batch, RESAMPLES - done), len(gold)))
        resampled.append(_correlations(gold[picks], scores[picks], ranks))
    low, high = np.nanpercentile(np.concatenate(resampled), [2.5, 97.5])
    return Estimate(float(value), float(low), float(high))


def _correlations(first: np.ndarray, second: np.ndarray, ranks: bool) -> np.ndarray:
    """Row by row; NaN where a row is constant."""
    # Rounding keeps the last bits of two equal scores from counting as a difference.
    second = second.round(10)
    if ranks:
        from scipy.stats import rankdata

        first, second = rankdata(first, axis=1), rankdata(second, axis=1)
    varies = (np.ptp(first, axis=1) > 0) & (np.ptp(second, axis=1) > 0)
    first, second = (side - side.mean(axis=1, keepdims=True) for side in (first, second))
    norms = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
    return np.divide((first * second).sum(axis=1), norms, out=np.full(len(norms), np.nan), where=varies).clip(-1, 1)


def on_gold_scale(gold: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Scores shifted and stretched to the gold scores' mean and spread, and kept within their range."""
    stretch = gold.std() / scores.std() if scores.std() > 1e-10 else 0.0
    return (gold.mean() + (scores - scores.mean()) * stretch).clip(gold.min(), gold.max())


class ClassScore(NamedTuple):
    label: str
    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True)
class Confusion:
    labels: tuple[str, ...]
    counts: np.ndarray
    """Rows are gold labels, and columns predicted ones."""

    @staticmethod
    def count(gold: Sequence[str], predicted: Sequence[str]) -> "Confusion":
        labels = tuple(sorted({*gold, *predicted}))
        place = {label: index for index, label in enumerate(labels)}
        counts = np.zeros((len(labels), len(labels)), dtype=int)
        for wanted, given in zip(gold, predicted, strict=True):
            counts[place[wanted], place[given]] += 1
        return Confusion(labels, counts)

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    @property
    def accuracy_estimate(self) -> Estimate:
        """With Wilson's interval."""
        from scipy.stats import binomtest

        interval = binomtest(int(self.counts.trace()), int(self.counts.sum())).proportion_ci(method="wilson")
        return Estimate(self.accuracy, float(interval.low), float(interval.high))

    @property
    def classes(self) -> list[ClassScore]:
        rows = zip(self.labels, self.counts.diagonal(), self.counts.sum(axis=0), self.counts.sum(axis=1), strict=True)
        return [
            ClassScore(
                label, float(right / max(1, given)), float(right / max(1, wanted)), float(2 * right / (given + wanted)),
                int(wanted),
            )
            for label, right, given, wanted in rows
        ]  # fmt: skip

    @property
    def macro_f1(self) -> float:
        return float(np.mean([one.f1 for one in self.classes]))
