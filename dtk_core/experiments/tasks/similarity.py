"""Sentence similarity, as in §5.2 of the kernel paper: score each pair, and correlate the scores with gold ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.experiments.tasks.measures import WithRoles
from dtk_core.experiments.tasks.methods import Method, similarity_methods
from dtk_core.experiments.tasks.pairs import Pair, PairSet
from dtk_core.experiments.tasks.sentences import Sentence, SentenceStore, is_bracketed
from dtk_core.experiments.tasks.statistics import Estimate, correlate, on_gold_scale
from dtk_core.kernels.doubtful_heads import label_notices
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.roles.swaps import find_swap
from dtk_core.language.lemmas import Lemma

_PAIRS_AT_ONCE = 16


class Disagreement(NamedTuple):
    place: int
    """The pair's index in the result."""
    predicted: float
    """The method's score, on the gold scale."""
    error: float


@dataclass(frozen=True)
class SimilarityResult:
    name: str
    methods: tuple[Method, ...]
    pairs: tuple[Pair, ...]
    scores: dict[str, np.ndarray]
    """By method, a score for each pair."""
    pearson: dict[str, Estimate]
    spearman: dict[str, Estimate]
    swaps: dict[int, str]
    """The role swaps that were found, in words, by the pair's index."""
    notices: tuple[Notice, ...]
    made_with: dict[str, str] = field(default_factory=dict)
    """By method, its settings and vectors."""
    unknown: tuple[Lemma, ...] = ()
    """The words that the user's own vectors lack."""

    @property
    def graded(self) -> list[int]:
        """The indexes of the pairs that have a gold score."""
        return _graded(self.pairs)[0]

    def disagreements(self, method: str) -> list[Disagreement]:
        """Every graded pair, the worst first."""
        places, gold = _graded(self.pairs)
        if not places:
            return []
        predicted = on_gold_scale(gold, self.scores[method][places])
        found = map(Disagreement, places, predicted.tolist(), (predicted - gold).tolist())
        return sorted(found, key=lambda one: -abs(one.error))

    def pair_table(self) -> tuple[list[str], list[list[object]]]:
        rows: list[list[object]] = [
            [pair.line, pair.first, pair.second, pair.gold, *(round(float(s[place]), 6) for s in self.scores.values())]
            for place, pair in enumerate(self.pairs)
        ]
        return ["line", "sentence1", "sentence2", "gold", *self.scores], rows

    def summary_table(self) -> tuple[list[str], list[list[object]]]:
        header = ["method", *(f"{name}{end}" for name in ("pearson", "spearman") for end in ("", "_low", "_high"))]
        return header, [[name, *self.pearson[name], *self.spearman[name]] for name in self.scores]

    def as_json(self) -> dict[str, Any]:
        document: dict[str, Any] = {"pairs": len(self.pairs), "graded": len(self.graded), "made_with": self.made_with}
        for key, estimates in (("pearson", self.pearson), ("spearman", self.spearman)):
            document[key] = {name: one.value for name, one in estimates.items()}
            document[f"{key}_interval"] = {
                name: None if one.low is None else [one.low, one.high] for name, one in estimates.items()
            }
        return document | {"scores": {name: scores.round(6).tolist() for name, scores in self.scores.items()}}


def run_similarity(
    data: PairSet, methods: Sequence[Method] | None = None, store: SentenceStore | None = None, *,
    seed: int = 0, progress: Progress = ignore_progress,
) -> SimilarityResult:  # fmt: skip
    """A pair that cannot be parsed is left out, with a notice. `seed` fixes the bootstrap; `progress` counts pairs."""
    methods, store = tuple(methods or similarity_methods()), store or SentenceStore()
    notices = list(data.notices)
    kept: list[Pair] = []
    swaps: dict[int, str] = {}
    unknown: dict[Lemma, None] = {}
    labelled: list[MarkedTree] = []
    seeks_swaps = any(isinstance(method.measure, WithRoles) for method in methods)
    batches: dict[str, list[np.ndarray]] = {method.name: [] for method in methods}
    for batch in _parsed_batches(data, store, notices, progress):
        for pair, (a, b) in batch:
            if seeks_swaps and (swap := find_swap(a.marked, b.marked, store.space())):
                swaps[len(kept)] = str(swap)
            kept.append(pair)
        unknown |= dict.fromkeys(store.unknown_words(one for _, both in batch for one in both))
        labelled += [one.marked for _, both in batch for one in both if is_bracketed(one.text)]
        for method in methods:
            batches[method.name].append(method.measure.pair_scores([both for _, both in batch], store))
    if not kept:
        raise InputError("none of its pairs could be parsed" + "".join(f"; {n}" for n in notices[-1:]), data.name)
    notices += map(Notice, label_notices(labelled))
    progress(len(data.pairs), len(data.pairs))
    scores = {name: np.concatenate(parts) for name, parts in batches.items()}
    places, gold = _graded(kept)
    pearson, spearman = (
        {name: correlate(gold, values[places], ranks=ranks, seed=seed) for name, values in scores.items()}
        for ranks in (False, True)
    )
    made_with = {method.name: method.measure.made_with(store) for method in methods}
    return SimilarityResult(
        data.name, methods, tuple(kept), scores, pearson, spearman, swaps, tuple(notices), made_with, tuple(unknown)
    )


def _parsed_batches(
    data: PairSet, store: SentenceStore, notices: list[Notice], progress: Progress
) -> Iterator[list[tuple[Pair, tuple[Sentence, Sentence]]]]:
    for start in range(0, len(data.pairs), _PAIRS_AT_ONCE):
        batch = []
        for done, pair in enumerate(data.pairs[start : start + _PAIRS_AT_ONCE], start):
            progress(done, len(data.pairs))
            try:
                batch.append((pair, (store.sentence(pair.first), store.sentence(pair.second))))
            except InputError as error:
                notices.append(Notice(f"skipped: {error.cause}", data.name, pair.line))
        if batch:
            yield batch


def _graded(pairs: Sequence[Pair]) -> tuple[list[int], np.ndarray]:
    places = [place for place, pair in enumerate(pairs) if pair.gold is not None]
    return places, np.array([pairs[place].gold for place in places], np.float64)
