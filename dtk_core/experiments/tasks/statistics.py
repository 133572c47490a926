"""Correlations with bootstrap intervals, and the scores of a classifier."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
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
    # Rounding keeps the last bits of two equal scores from counting as a difference.
    scores = scores.round(10)
    if len(gold) < FEWEST_PAIRS or not (np.ptp(gold) > 0 and np.ptp(scores) > 0):
        return Estimate(None)
    value = _correlation(gold, scores, ranks=ranks)
    if len(gold) < FEWEST_FOR_INTERVAL:
        return Estimate(float(value))
    from scipy.stats import bootstrap

    with warnings.catch_warnings(action="ignore"):
        resampled = bootstrap(
            (gold, scores), partial(_correlation, ranks=ranks), paired=True, vectorized=True, n_resamples=RESAMPLES,
            batch=max(1, _CELLS_PER_BATCH // len(gold)), method="percentile", rng=np.random.default_rng(seed),
        ).bootstrap_distribution  # fmt: skip
    # A resample in which one side never varies has no correlation, and would void scipy's own interval.
    low, high = np.nanpercentile(resampled, [2.5, 97.5])
    return Estimate(float(value), float(low), float(high))


def _correlation(gold: np.ndarray, scores: np.ndarray, axis: int = -1, *, ranks: bool) -> np.ndarray:
    from scipy.stats import pearsonr, rankdata

    if ranks:
        gold, scores = rankdata(gold, axis=axis), rankdata(scores, axis=axis)
    return pearsonr(gold, scores, axis=axis).statistic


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
        from sklearn.metrics import confusion_matrix

        labels = sorted({*gold, *predicted})
        with warnings.catch_warnings(action="ignore"):  # One label alone is no fault here.
            return Confusion(tuple(labels), confusion_matrix(gold, predicted, labels=labels))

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
        from sklearn.metrics import precision_recall_fscore_support

        wanted, given = np.indices(self.counts.shape).reshape(2, -1)
        scores = precision_recall_fscore_support(wanted, given, sample_weight=self.counts.ravel(), zero_division=0)
        return [
            ClassScore(label, float(precision), float(recall), float(f1), int(support))
            for label, precision, recall, f1, support in zip(self.labels, *scores, strict=True)
        ]

    @property
    def macro_f1(self) -> float:
        return float(np.mean([one.f1 for one in self.classes]))
