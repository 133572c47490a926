"""F1 against each given vector's cosine to its gold vector."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from dtk_core.experiments.reconstruction.plan import Sentence
from dtk_core.experiments.review.table import Cell, Number, Table, count, percent
from dtk_core.trees.scoring.scores import Score

TITLE = "F1 by the vector's cosine to its gold vector"
_BANDS = 5


class Band(NamedTuple):
    """Sentences whose cosines lie together."""

    low: float
    high: float
    cosine: float
    mean_cosine: float | None
    score: Score


class Cosines:
    """Of the sentences that have a given vector and a score."""

    def __init__(self, sentences: Sequence[Sentence], scores: Mapping[int, Score]) -> None:
        self.points = [
            (index, cosine, sentences[index].mean_cosine, score)
            for index, score in sorted(scores.items())
            if (cosine := sentences[index].cosine) is not None
        ]

    def __bool__(self) -> bool:
        return bool(self.points)

    @property
    def whole(self) -> Band:
        return _band(self.points)

    @property
    def bands(self) -> list[Band]:
        """With about as many sentences in each, from the lowest cosines up."""
        ranked, bands = sorted(self.points, key=lambda point: point[1]), min(_BANDS, len(self.points))
        return [_band(ranked[len(ranked) * at // bands : len(ranked) * (at + 1) // bands]) for at in range(bands)]

    def figures(self) -> dict[str, object]:
        """As `dtk evaluate --json` prints them."""
        bands = [
            {"low": band.low, "high": band.high, "sentences": band.score.sentences, "f1": band.score.f1}
            for band in self.bands
        ]
        each = [{"cosine": cosine, "mean_cosine": mean, "f1": score.f1} for _, cosine, mean, score in self.points]
        return {"cosine": self.whole.cosine, "mean_cosine": self.whole.mean_cosine, "by_cosine": bands, "vectors": each}

    def table(self) -> Table:
        named = [*((f"{band.low:z.2f} to {band.high:z.2f}", band) for band in self.bands), ("All", self.whole)]
        rows: list[list[Cell]] = [
            [text, count(band.score.sentences), _cosine(band.cosine), _cosine(band.mean_cosine), percent(band.score.f1)]
            for text, band in named
        ]
        each = [[index + 1, cosine, mean, 100 * score.f1] for index, cosine, mean, score in self.points]
        return Table(
            "cosines", TITLE, ["Range", "Sentences", "Given vector's cosine", "Mean vector's cosine", "F1"], rows,
            "The mean vector is a baseline that knows nothing of the sentence: the average of the other gold vectors.",
            [["sentence", "cosine", "mean_cosine", "f1"], *each],
        )  # fmt: skip


def _band(points: Sequence[tuple[int, float, float | None, Score]]) -> Band:
    cosines, means = [point[1] for point in points], [point[2] for point in points if point[2] is not None]
    scores = Score.total(point[3] for point in points)
    return Band(min(cosines), max(cosines), fmean(cosines), fmean(means) if means else None, scores)


def _cosine(value: float | None) -> Number:
    return Number(value, "–" if value is None else f"{value:z.2f}")
