"""A run's figures, with 95% confidence intervals, gathered one result at a time."""

import math
import statistics
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from dtk_core.decoding.diagnosis import Cause, VisibleError
from dtk_core.experiments.reconstruction.results import Result
from dtk_core.trees.scoring.error_kinds import ErrorKind
from dtk_core.trees.scoring.scores import Score

MEASURES = {"exact": "Exact match", "precision": "Precision", "recall": "Recall", "f1": "F1"}
_Z = statistics.NormalDist().inv_cdf(0.975)


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    if not trials:
        return 0.0, 1.0
    centre = successes + _Z**2 / 2
    half = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max(0.0, (centre - half) / (trials + _Z**2)), min(1.0, (centre + half) / (trials + _Z**2))


@dataclass
class _Ratio:
    """Σ part / Σ whole. Its interval treats sentences as the sample, since one sentence's brackets fail together."""

    count: int = 0
    parts: int = 0
    wholes: int = 0
    parts_squared: int = 0
    products: int = 0
    wholes_squared: int = 0

    def add(self, part: int, whole: int) -> None:
        self.count += 1
        self.parts += part
        self.wholes += whole
        self.parts_squared += part * part
        self.products += part * whole
        self.wholes_squared += whole * whole

    def interval(self) -> tuple[float, float]:
        if self.count < 2 or not self.wholes:
            return 0.0, 1.0
        ratio = self.parts / self.wholes
        scatter = max(0.0, self.parts_squared - 2 * ratio * self.products + ratio**2 * self.wholes_squared)
        half = _Z * math.sqrt(scatter * self.count / (self.count - 1)) / self.wholes
        # Where every bracket is right there is no scatter, yet a finite sample proves no certainty.
        low, high = wilson_interval(self.parts, self.wholes)
        return max(0.0, min(ratio - half, low)), min(1.0, max(ratio + half, high))


def ratio_interval(counts: Iterable[tuple[int, int]]) -> tuple[float, float]:
    """From each sentence's part and whole."""
    ratio = _Ratio()
    for part, whole in counts:
        ratio.add(part, whole)
    return ratio.interval()


class Summary:
    """The order in which results are added does not matter."""

    def __init__(self, results: Iterable[Result] = ()) -> None:
        self.score = Score()
        self.verified = 0
        self.causes: Counter[Cause] = Counter()
        self.visible_errors: Counter[VisibleError] = Counter()
        self.errors: Counter[ErrorKind] = Counter()
        self._seconds = array("d")
        self._ratios = {"precision": _Ratio(), "recall": _Ratio(), "f1": _Ratio()}
        for result in results:
            self.add(result)

    def add(self, result: Result) -> None:
        score = result.score
        self.score += score
        self.verified += result.verified
        self._seconds.append(result.seconds)
        self._ratios["precision"].add(score.matched_brackets, score.found_brackets)
        self._ratios["recall"].add(score.matched_brackets, score.gold_brackets)
        self._ratios["f1"].add(2 * score.matched_brackets, score.found_brackets + score.gold_brackets)
        self.errors.update(result.errors or ())
        if result.diagnosis:
            self.causes[result.diagnosis.cause] += 1
        if result.visible:
            self.visible_errors[result.visible] += 1

    @property
    def failures(self) -> int:
        return self.score.sentences - self.score.exact_sentences

    @property
    def median_seconds(self) -> float:
        return round(statistics.median(self._seconds), 5) if self._seconds else 0.0

    def rate(self, measure: str) -> float:
        """One of `MEASURES`, from 0 to 1."""
        return getattr(self.score, measure)

    def interval(self, measure: str) -> tuple[float, float]:
        if measure == "exact":
            return wilson_interval(self.score.exact_sentences, self.score.sentences)
        return self._ratios[measure].interval()

    def figures(self) -> dict[str, Any]:
        """As `dtk evaluate --json` prints them."""
        return {
            "sentences": self.score.sentences,
            **{measure: self.rate(measure) for measure in MEASURES},
            "intervals": {measure: list(self.interval(measure)) for measure in MEASURES},
            "verified": self.verified / max(self.score.sentences, 1),
            "median_seconds": self.median_seconds,
            "failures": self.failures,
            "causes": {cause.value: self.causes[cause] for cause in Cause if self.causes[cause]},
            "errors": {kind.value: self.errors[kind] for kind in ErrorKind},
            "visible_errors": {
                kind.value: self.visible_errors[kind] for kind in VisibleError if self.visible_errors[kind]
            },
        }
