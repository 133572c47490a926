"""Classification, as in §5.3 of the kernel paper: an SVM on each method's Gram matrix."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.limits import Limit
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.settings import Setting
from dtk_core.base.tables.reading import shorten
from dtk_core.base.wording import counted
from dtk_core.experiments.tasks.definiteness import make_definite
from dtk_core.experiments.tasks.labelled import Example, ExampleSet, respelled
from dtk_core.experiments.tasks.measures import Measure, share_of
from dtk_core.experiments.tasks.methods import Method, classification_methods
from dtk_core.experiments.tasks.sentences import Sentence, SentenceStore
from dtk_core.experiments.tasks.statistics import Confusion
from dtk_core.kernels.doubtful_heads import label_notices
from dtk_core.language.lemmas import Lemma

TRAINING = Limit(12_000, "training sentences")
CLASSES = Limit(200, "classes")
COST = Setting(
    "c", "cost of a training error", 1.0, 0.001, 10_000.0, "Higher values fit the training sentences more closely."
)
COSTS = (1.0, 2.0, 5.0)
HELD_OUT_SHARE = 0.2
_NEIGHBOURS = 5
_SENTENCES_AT_ONCE = 500


class Neighbour(NamedTuple):
    example: Example
    similarity: float


class Prediction(NamedTuple):
    labels: dict[float, str]
    """The SVM's answer at each c."""
    neighbours: tuple[Neighbour, ...]
    """The training examples that the kernel finds most alike, the nearest first."""
    unknown: tuple[Lemma, ...] = ()
    """Of a typed sentence, the words that have no vector."""


class Classifier:
    """One SVM for each c, on one Gram matrix."""

    def __init__(
        self, method: Method, training: Sequence[tuple[Example, Sentence]], store: SentenceStore,
        costs: Sequence[float] = COSTS, jobs: int | None = None, progress: Progress = ignore_progress,
    ) -> None:  # fmt: skip
        from sklearn.svm import SVC

        assert isinstance(method.measure, Measure)
        self._store, self._examples = store, [example for example, _ in training]
        gram, self._scorer = method.measure.train([sentence for _, sentence in training], store, jobs, progress)
        self.shift = make_definite(gram, progress)
        """What was added to the diagonal to make the Gram matrix positive semi-definite."""
        self._machines = {}
        for cost in costs:
            progress(0, 0)
            self._machines[cost] = SVC(C=cost, kernel="precomputed").fit(gram, [one.label for one in self._examples])

    def classify(self, text: str) -> Prediction:
        sentences = [self._store.sentence(text)]
        return self.predict(sentences)[0]._replace(unknown=self._store.unknown_words(sentences))

    def predict(self, sentences: Sequence[Sentence], progress: Progress = ignore_progress) -> list[Prediction]:
        predictions = []
        for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
            rows = self._scorer(sentences[start : start + _SENTENCES_AT_ONCE], lambda done, total: progress(0, 0))
            labels = {cost: machine.predict(rows) for cost, machine in self._machines.items()}
            for index, row in enumerate(rows):
                nearest = np.argsort(-row, kind="stable")[:_NEIGHBOURS]
                neighbours = tuple(Neighbour(self._examples[place], float(row[place])) for place in nearest)
                predictions.append(Prediction({cost: str(all[index]) for cost, all in labels.items()}, neighbours))
        return predictions


@dataclass(frozen=True)
class ClassificationResult:
    methods: tuple[Method, ...]
    costs: tuple[float, ...]
    training_size: int
    test: tuple[Example, ...]
    classifiers: dict[str, Classifier]
    """Empty in a result that was read back."""
    predictions: dict[str, list[Prediction]]
    """By method, one for each test example."""
    shifts: dict[str, float]
    """By method, its `Classifier.shift`."""
    notices: tuple[Notice, ...]
    made_with: dict[str, str] = field(default_factory=dict)
    """By method, its settings and vectors."""
    unknown: tuple[Lemma, ...] = ()
    """The words that the user's own vectors lack."""

    def confusion(self, method: str, cost: float) -> Confusion:
        predicted = [prediction.labels[cost] for prediction in self.predictions[method]]
        return Confusion.count([example.label for example in self.test], predicted)

    def mistakes(self, method: str, cost: float) -> list[tuple[Example, Prediction]]:
        answers = zip(self.test, self.predictions[method], strict=True)
        return [(example, prediction) for example, prediction in answers if prediction.labels[cost] != example.label]

    def shift_note(self) -> str:
        shifts = [f"{name} by {shift:.2g}" for name, shift in self.shifts.items() if shift]
        cause = "an SVM needs a positive semi-definite Gram matrix, so the diagonal was raised for"
        return f"{cause} {', '.join(shifts)}" if shifts else ""

    def prediction_table(self) -> tuple[list[str], list[list[object]]]:
        runs = [(name, cost) for name in self.predictions for cost in self.costs]
        rows: list[list[object]] = [
            [one.line, one.text, one.label, *(self.predictions[name][place].labels[cost] for name, cost in runs)]
            for place, one in enumerate(self.test)
        ]
        return ["line", "sentence", "gold", *(f"{name} c={cost:g}" for name, cost in runs)], rows

    def summary_table(self) -> tuple[list[str], list[list[object]]]:
        rows: list[list[object]] = []
        for name in self.predictions:
            for cost in self.costs:
                confusion = self.confusion(name, cost)
                rows += [[name, cost, confusion.accuracy, *one] for one in confusion.classes]
        return ["method", "c", "accuracy", "class", "precision", "recall", "f1", "support"], rows

    def as_json(self) -> dict[str, Any]:
        runs = [self._run_json(name, cost) for name in self.predictions for cost in self.costs]
        accuracy = {
            name: {f"{r['c']:g}": r["accuracy"] for r in runs if r["method"] == name} for name in self.predictions
        }
        sizes = {"training": self.training_size, "test": len(self.test)}
        return sizes | {"accuracy": accuracy, "runs": runs, "made_with": self.made_with}

    def _run_json(self, method: str, cost: float) -> dict[str, Any]:
        confusion = self.confusion(method, cost)
        return {
            "method": method,
            "c": cost,
            "accuracy": confusion.accuracy,
            "accuracy_interval": confusion.accuracy_estimate[1:],
            "macro_f1": confusion.macro_f1,
            "f1": {one.label: one.f1 for one in confusion.classes},
            "labels": confusion.labels,
            "confusion": confusion.counts.tolist(),
            "diagonal_shift": self.shifts[method],
        }


def run_classification(
    training: ExampleSet, test: ExampleSet | None = None, methods: Sequence[Method] | None = None,
    store: SentenceStore | None = None, *,
    costs: Sequence[float] = COSTS, seed: int = 0, jobs: int | None = None, progress: Progress = ignore_progress,
) -> ClassificationResult:  # fmt: skip
    """With no `test`, a fifth of each class is held out, chosen by `seed`. `progress` counts per cent."""
    methods, store = tuple(methods or classification_methods()), store or SentenceStore()
    costs = tuple(dict.fromkeys(map(COST.check, costs)))
    training, test = hold_out(training, seed) if test is None else (training, respelled(test, training.examples))
    _check_classes(training.examples, training.name)
    notices = [*training.notices, *test.notices, *_overlap_notices(training, test)]
    steps = len(methods) + 2
    known, unseen = (
        _parsed(data, store, notices, share_of(progress, step, steps)) for step, data in enumerate((training, test))
    )
    _check_classes([example for example, _ in known], training.name)
    classifiers, predictions = {}, {}
    for step, method in enumerate(methods, 2):
        report = share_of(progress, step, steps)
        classifier = classifiers[method.name] = Classifier(method, known, store, costs, jobs, report)
        predictions[method.name] = classifier.predict([sentence for _, sentence in unseen], report)
    progress(100, 100)
    tested = tuple(example for example, _ in unseen)
    made_with = {method.name: method.measure.made_with(store) for method in methods}
    notices += [Notice(text) for text in label_notices(sentence.marked for _, sentence in known + unseen)]
    unknown = store.unknown_words(sentence for _, sentence in known + unseen)
    shifts = {name: classifier.shift for name, classifier in classifiers.items()}
    return ClassificationResult(
        methods, costs, len(known), tested, classifiers, predictions, shifts, tuple(notices), made_with, unknown
    )


def hold_out(data: ExampleSet, seed: int) -> tuple[ExampleSet, ExampleSet]:
    """Training and test examples. Each class keeps at least one for training."""
    _check_classes(data.examples, data.name, sized=False)
    by_class = defaultdict(list)
    for place in np.random.default_rng(seed).permutation(len(data.examples)):
        by_class[data.examples[place].label].append(place)
    counts = {
        label: min(len(places) - 1, math.ceil(HELD_OUT_SHARE * len(places))) for label, places in by_class.items()
    }
    held = {place for label, places in by_class.items() for place in places[: counts[label]]}
    if not held:
        raise InputError("every sentence has a label of its own, so none can be held out for testing", data.name)
    training = tuple(example for place, example in enumerate(data.examples) if place not in held)
    test = tuple(example for place, example in enumerate(data.examples) if place in held)
    notice = Notice(f"there is no test set, so the test takes {counted(len(test), 'sentence')} at random", data.name)
    return ExampleSet(data.name, training, data.notices), ExampleSet(data.name, test, (notice,))


def _check_classes(examples: Sequence[Example], source: str, sized: bool = True) -> None:
    labels = {example.label for example in examples}
    if len(labels) < 2:
        raise InputError(f"needs at least two classes, and has only {', '.join(map(shorten, labels))}", source)
    CLASSES.check(len(labels), source)
    if sized:
        TRAINING.check(len(examples), source)


def _overlap_notices(training: ExampleSet, test: ExampleSet) -> list[Notice]:
    notices = []
    if new := sorted({one.label for one in test.examples} - {one.label for one in training.examples}):
        named = ", ".join(map(shorten, new[:5])) + (", …" if new[5:] else "")
        notices.append(Notice(f"no training sentence has the label {named}, so it is never predicted", test.name))
    texts = {example.text for example in training.examples}
    if repeated := sum(example.text in texts for example in test.examples):
        notices.append(Notice(f"the training set holds {repeated:,} of the test sentences too", test.name))
    return notices


def _parsed(
    data: ExampleSet, store: SentenceStore, notices: list[Notice], progress: Progress
) -> list[tuple[Example, Sentence]]:
    parsed = []
    for done, example in enumerate(data.examples):
        progress(done, len(data.examples))
        try:
            parsed.append((example, store.sentence(example.text)))
        except InputError as error:
            notices.append(Notice(f"skipped: {error.cause}", data.name, example.line))
    if not parsed:
        raise InputError("none of its sentences could be parsed" + "".join(f"; {n}" for n in notices[-1:]), data.name)
    return parsed
