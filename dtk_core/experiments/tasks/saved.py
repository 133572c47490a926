"""A finished run of a task as one versioned JSON document. Trained SVMs are left out."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pydantic_core import to_jsonable_python

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.saving import FileFormat
from dtk_core.experiments.reconstruction.records import restore
from dtk_core.experiments.tasks.classification import ClassificationResult, Neighbour, Prediction
from dtk_core.experiments.tasks.labelled import Example
from dtk_core.experiments.tasks.methods import classification_methods, similarity_methods
from dtk_core.experiments.tasks.pairs import Pair
from dtk_core.experiments.tasks.similarity import SimilarityResult
from dtk_core.experiments.tasks.statistics import Estimate
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.lemmas import Lemma
from dtk_core.language.tokens import is_punctuation

TASK_FORMAT = FileFormat("dtk-task-result", 1, "the results of a task")


@dataclass(frozen=True)
class TaskRun:
    title: str
    request: str
    """A digest of the data and the settings."""
    kernels: tuple[KernelSettings, ...]
    vectors: tuple[str, ...]
    """The name of a built-in space, or an uploaded file's name and digest."""
    result: SimilarityResult | ClassificationResult

    @property
    def task(self) -> str:
        return "similarity" if isinstance(self.result, SimilarityResult) else "classification"


@dataclass(frozen=True)
class _Similarity:
    name: str
    pairs: tuple[Pair, ...]
    scores: dict[str, list[float]]
    pearson: dict[str, Estimate]
    spearman: dict[str, Estimate]
    swaps: dict[int, str]


@dataclass(frozen=True)
class _Classification:
    costs: tuple[float, ...]
    training_size: int
    test: tuple[Example, ...]
    neighbours: tuple[Example, ...]
    predictions: dict[str, list[tuple[list[str], list[tuple[int, float]]]]]
    """By method, for each test example: a label for each cost, and its neighbours' places with their similarities."""
    shifts: dict[str, float]


@dataclass(frozen=True)
class _Saved:
    title: str
    request: str
    kernels: tuple[KernelSettings, ...]
    vectors: tuple[str, ...]
    notices: tuple[Notice, ...]
    made_with: dict[str, str]
    unknown: tuple[Lemma, ...]
    similarity: _Similarity | None = None
    classification: _Classification | None = None


def task_run_text(run: TaskRun) -> str:
    result = run.result
    saved = _Saved(run.title, run.request, run.kernels, run.vectors, result.notices, result.made_with, result.unknown)
    if isinstance(result, SimilarityResult):
        scores = {name: values.tolist() for name, values in result.scores.items()}
        packed = _Similarity(result.name, result.pairs, scores, result.pearson, result.spearman, result.swaps)
        saved = replace(saved, similarity=packed)
    else:
        saved = replace(saved, classification=_packed(result))
    return TASK_FORMAT.dumps(to_jsonable_python(saved))


def read_task_run(text: str, source: str | None = None) -> TaskRun:
    document = TASK_FORMAT.loads(text, source)
    try:
        saved = restore(_Saved, document, "")
        return TaskRun(saved.title, saved.request, saved.kernels, saved.vectors, _result(saved))
    except (InputError, LookupError, ValueError) as error:
        cause = error.cause if isinstance(error, InputError) else "their parts do not fit together"
        raise InputError(f"these results of a task are damaged: {cause}", source) from error


def _packed(result: ClassificationResult) -> _Classification:
    places: dict[Example, int] = {}

    def row(prediction: Prediction) -> tuple[list[str], list[tuple[int, float]]]:
        near = [(places.setdefault(example, len(places)), alike) for example, alike in prediction.neighbours]
        return [prediction.labels[cost] for cost in result.costs], near

    rows = {name: list(map(row, predictions)) for name, predictions in result.predictions.items()}
    return _Classification(result.costs, result.training_size, result.test, tuple(places), rows, result.shifts)


def _result(saved: _Saved) -> SimilarityResult | ClassificationResult:
    kernels = {settings.kernel: settings for settings in saved.kernels}
    unknown = tuple(word for word in saved.unknown if not is_punctuation(word.text))
    common: dict[str, Any] = {"notices": saved.notices, "made_with": saved.made_with, "unknown": unknown}
    offered = (similarity_methods if saved.similarity else classification_methods)(kernels)
    methods = tuple({method.name: method for method in offered}[name] for name in saved.made_with)
    if pairs := saved.similarity:
        scores = {name: np.array(pairs.scores[name]).reshape(len(pairs.pairs)) for name in saved.made_with}
        pearson, spearman = ({name: found[name] for name in scores} for found in (pairs.pearson, pairs.spearman))
        return SimilarityResult(pairs.name, methods, pairs.pairs, scores, pearson, spearman, pairs.swaps, **common)
    if not (packed := saved.classification):
        raise InputError("they name no task")
    predictions = {
        name: [
            Prediction(
                dict(zip(packed.costs, labels, strict=True)),
                tuple(Neighbour(packed.neighbours[place], alike) for place, alike in near),
            )
            for _, (labels, near) in zip(packed.test, packed.predictions[name], strict=True)
        ]
        for name in saved.made_with
    }
    return ClassificationResult(
        methods, packed.costs, packed.training_size, packed.test, {}, predictions, packed.shifts, **common
    )
