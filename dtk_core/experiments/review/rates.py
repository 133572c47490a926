"""A system's rates, kept as each sentence's counts so that they can be tested and taken over any group."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from dtk_core.experiments.reconstruction.summary import MEASURES, ratio_interval, wilson_interval
from dtk_core.trees.dependencies.alignment import AlignedCounts

ARC_MEASURES = {"exact": MEASURES["exact"], "uas": "UAS", "las": "LAS"}
AS_IN_CONLL = "As in the CoNLL 2018 shared task, punctuation counts and subtypes of relations do not."
_ALIGNED = "Words that a system splits differently count as wrong here, and the other tables leave their sentences out."
Counts = Mapping[str, Mapping[int, tuple[int, int]]]
"""For each rate, each sentence's part and whole."""


@dataclass(frozen=True, eq=False)
class Rates:
    counts: Counts
    convention: str = ""
    """A sentence that says how they were counted, where that is not our usual way."""

    @property
    def titles(self) -> Mapping[str, str]:
        """Of those to show."""
        return ARC_MEASURES if "las" in self.counts else MEASURES

    @property
    def main(self) -> str:
        return "las" if "las" in self.counts else "f1"

    @property
    def main_title(self) -> str:
        return self.titles[self.main]

    def totals(self, measure: str, indexes: Iterable[int] | None = None) -> tuple[int, int]:
        counts = self.counts[measure]
        chosen = list(counts.values()) if indexes is None else [counts[index] for index in indexes]
        return sum(part for part, _ in chosen), sum(whole for _, whole in chosen)

    def value(self, measure: str, indexes: list[int] | None = None) -> float:
        """From 0 to 1, over these sentences or all."""
        part, whole = self.totals(measure, indexes)
        # A lone tagged word has no brackets, so there the rate is that of exact match.
        part, whole = (part, whole) if whole else self.totals("exact", indexes)
        return part / max(whole, 1)

    def interval(self, measure: str) -> tuple[float, float]:
        if measure == "exact":
            return wilson_interval(*self.totals(measure))
        return ratio_interval(self.counts[measure].values())


def bracket_counts(sentences: Mapping[int, tuple[int, ...]]) -> dict[str, dict[int, tuple[int, int]]]:
    """From whether each sentence counts and is exact, and from its gold, found and matched brackets."""
    counts: dict[str, dict[int, tuple[int, int]]] = {measure: {} for measure in MEASURES}
    for index, (counted, exact, gold, found, matched) in sentences.items():
        pairs = (exact, counted), (matched, found), (matched, gold), (2 * matched, gold + found)
        for measure, pair in zip(MEASURES, pairs, strict=True):
            counts[measure][index] = pair
    return counts


def aligned_rates(sentences: Sequence[AlignedCounts]) -> Rates:
    counts: dict[str, dict[int, tuple[int, int]]] = {measure: {} for measure in ARC_MEASURES}
    for index, (exact, words, heads, labelled) in enumerate(sentences):
        for measure, pair in zip(ARC_MEASURES, ((exact, 1), (2 * heads, words), (2 * labelled, words)), strict=True):
            counts[measure][index] = pair
    return Rates(counts, f"{AS_IN_CONLL} {_ALIGNED}")
