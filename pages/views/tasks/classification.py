"""The Tasks page's second tab: an SVM on each method, its mistakes, and a question of the visitor's own."""

import threading
from functools import partial
from typing import Any

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.limits import Limit
from dtk_core.base.wording import counted
from dtk_core.experiments.tasks.classification import (
    COST,
    COSTS,
    ClassificationResult,
    Classifier,
    Prediction,
    run_classification,
)
from dtk_core.experiments.tasks.labelled import ExampleSet, read_examples
from dtk_core.experiments.tasks.methods import DETAILED_COST, QUESTION_VECTORS, Method, classification_methods
from dtk_core.experiments.tasks.sentences import SentenceStore
from dtk_core.render.plots.tasks import confusion_figure, interval_figure
from dtk_core.scenes.shared.word_space import SpaceChoice, unknown_words_blocks
from pages.shell.safe_text import errors_shown, literal, show_notices, show_table
from pages.shell.slots import Slot
from pages.shell.state import choice_param, flag_param, text_param
from pages.views.tasks import own_tables, runs
from pages.widgets import controls
from pages.widgets.blocks import show_blocks
from pages.widgets.figures import is_dark, show_plot
from pages.work import slow

PAGE_SENTENCES = Limit(6_000, "sentences in one file on this page", "`dtk classify` takes more")
_LARGE_TRAINING = 1_500
_one_large_run = threading.Lock()
_MISTAKES_AT_ONCE = 10
_SOURCES = {"questions": "Everyday questions", "upload": "Upload"}
_TITLES = {method.name: method.title for method in classification_methods()}
_FORMAT = "Lines such as “LOC:city Where is Lima ?”, or a table with a column of labels and one of sentences."
_CLASSES = {
    "ABBR": "abbreviation", "DESC": "description", "ENTY": "entity", "HUM": "person or group", "LOC": "place",
    "NUM": "number or date",
}  # fmt: skip
SOURCE = choice_param("questions", tuple(_SOURCES), "questions", "Labelled sentences")
METHOD = choice_param("questions_method", tuple(_TITLES), "combined", "Method to inspect")
CHOSEN_COST = choice_param(
    "c", [f"{cost:g}" for cost in COSTS], f"{DETAILED_COST:g}", COST.label.capitalize(), COST.meaning
)
FINE = flag_param("fine", False, "Fine classes", "Keeps LOC:city apart from LOC:country. Otherwise both count as LOC.")
QUESTION = text_param("question", "Who first climbed Mount Everest?", "Type a question to classify")
_LAST_ANSWER = Slot[tuple[Classifier, str, Prediction] | None]("typed question", None)

Sets = tuple[ExampleSet, ExampleSet | None]


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source = controls.choice(SOURCE, _SOURCES)
        setup = runs.setup_input(**QUESTION_VECTORS)
    if source == "questions":
        classes = ", ".join(map(_named, _CLASSES))
        st.caption(
            f"120 model-labelled questions, classed by the answer that they ask for: {classes}. "
            "That is too few to tell which method is best, because tree kernels need thousands."
        )
    result: Any
    space = setup.space
    if source == "questions" and setup.space.is_built_in:
        setup.store()
        with st.spinner("Parsing the questions and training"):
            result = _bundled_result(setup)
    else:
        sets = _bundled_sets() if source == "questions" else _own_sets()
        words = sets and runs.RunWords(
            f"Train on {counted(len(sets[0].examples), 'sentence')}", "Training and testing", sets[0].name
        )
        result, space = runs.background_run("classification", setup, sets, words or None, partial(_run, sets, setup))
    if result:
        _show_result(result, space)


def _bundled_sets() -> Sets:
    return read_examples(*runs.bundled("questions-train.tsv")), read_examples(*runs.bundled("questions-test.tsv"))


@slow.shared(4)
def _bundled_result(setup: runs.Setup) -> ClassificationResult:
    methods = classification_methods(setup.by_name)
    return run_classification(*_bundled_sets(), methods, setup.loaded_store(), jobs=1, progress=slow.give_way)


def _run(sets: Sets | None, setup: runs.Setup, store: SentenceStore, job: slow.Job) -> ClassificationResult:
    """Gram matrices grow with the square of the training set, so the server holds only one large one at a time."""
    assert sets is not None
    lock = _one_large_run if len(sets[0].examples) > _LARGE_TRAINING else threading.Lock()
    if not lock.acquire(blocking=False):
        raise DtkError(f"another run on more than {_LARGE_TRAINING:,} sentences is under way; try again when it ends")
    try:
        return run_classification(*sets, classification_methods(setup.by_name), store, jobs=1, progress=job.progress)
    finally:
        lock.release()


def _own_sets() -> Sets | None:
    labels = {"training": "Training sentences", "test": "Test sentences (without them, a fifth is held out)"}
    places, fine = st.columns(2), controls.toggle(FINE)
    found: dict[str, ExampleSet | None] = {}
    for place, (key, label) in zip(places, labels.items(), strict=True):
        with place:
            if upload := own_tables.upload_input(f"{key}-upload", label, _FORMAT):
                data = found[key] = own_tables.read_asking(key, upload, read_examples, fine=fine)
                own_tables.header_choice(key)
                if data:
                    PAGE_SENTENCES.check(len(data.examples), data.name)
                    st.caption(
                        literal(f"The first row reads: {data.examples[0].label} | {data.examples[0].text[:100]}")
                    )
    if not found:
        st.caption(literal(_FORMAT))
    training = found.get("training")
    return (training, found.get("test")) if training and all(found.values()) else None


def _show_result(result: ClassificationResult, space: SpaceChoice) -> None:
    asking = st.container(border=True, gap="xsmall")
    with asking, st.container(horizontal=True, vertical_alignment="bottom"):
        question = controls.text_box(QUESTION, max_chars=2_000)
        name = controls.choice(METHOD, _TITLES, "menu", width=220)
        cost = float(controls.choice(CHOSEN_COST))
    method = next(method for method in result.methods if method.name == name)
    inspected = runs.Inspected(method, space)
    if not result.classifiers:
        asking.caption("Saved results hold no trained SVM. To classify a question of your own, train again.")
    elif question.strip():
        with asking, errors_shown():
            prediction = _classify(result.classifiers[name], question)
            with st.expander(
                f"Classed as **{literal(_named(prediction.labels[cost]))}**. Open for the nearest examples."
            ):
                _show_neighbours(question, prediction, inspected, "typed")
            show_blocks(unknown_words_blocks(prediction.unknown))
    with asking:
        runs.show_made_with(method, result.made_with)
    _show_accuracies(result, cost)
    show_blocks(unknown_words_blocks(result.unknown))
    runs.explain_methods(result.methods, result.made_with)
    _show_classes(result, method, cost)
    _show_mistakes(result, inspected, cost)
    with st.container(horizontal=True):
        runs.export_button("Predictions as CSV", "classification-predictions.csv", result.prediction_table)
        runs.export_button("Scores as CSV", "classification-scores.csv", result.summary_table)


def _classify(classifier: Classifier, question: str) -> Prediction:
    last = _LAST_ANSWER.get()
    if last is None or last[:2] != (classifier, question):
        last = classifier, question, slow.run(classifier.classify, question)
        _LAST_ANSWER.set(last)
    return last[2]


def _show_accuracies(result: ClassificationResult, cost: float) -> None:
    table, plot = st.columns([2, 3], gap="medium")
    with table:
        rows = [
            (one.title, *(f"{result.confusion(one.name, c).accuracy:.3f}" for c in result.costs))
            for one in result.methods
        ]
        show_table(("Accuracy", *(f"c = {c:g}" for c in result.costs)), rows)
    with plot:
        estimates = {one.name: result.confusion(one.name, cost).accuracy_estimate for one in result.methods}
        show_plot(interval_figure(result.methods, estimates, f"accuracy at c = {cost:g}", is_dark()), "accuracy", 390)
    st.caption(
        "Accuracy is the share of sentences that a support vector machine (SVM) gets right. It was trained on "
        f"{result.training_size:,} and tested on {len(result.test):,}. The bars are 95% intervals."
    )
    show_notices([*result.notices, *filter(None, [result.shift_note()])])


def _show_classes(result: ClassificationResult, method: Method, cost: float) -> None:
    confusion = result.confusion(method.name, cost)
    st.markdown(f"**{method.title} at c = {cost:g}, class by class**")
    table, plot = st.columns([2, 3], gap="medium")
    with table:
        rows = [
            (one.label, f"{one.precision:.2f}", f"{one.recall:.2f}", f"{one.f1:.2f}", one.support)
            for one in confusion.classes
        ]
        show_table(("Class", "Precision", "Recall", "F1", "Sentences"), rows)
    with plot:
        show_plot(confusion_figure(confusion, is_dark()), "confusion", min(900, 160 + 22 * len(confusion.labels)))


def _show_mistakes(result: ClassificationResult, inspected: runs.Inspected, cost: float) -> None:
    mistakes = result.mistakes(inspected.method.name, cost)
    st.markdown(f"**Mistakes: {len(mistakes):,}**")
    start = 0
    if len(mistakes) > _MISTAKES_AT_ONCE:
        start = st.selectbox(
            "Mistakes to show",
            range(0, len(mistakes), _MISTAKES_AT_ONCE),
            format_func=lambda first: f"{first + 1:,} to {min(first + _MISTAKES_AT_ONCE, len(mistakes)):,}",
            width=220,
        )
    with st.container(gap="xsmall"):
        for index, (example, prediction) in enumerate(mistakes[start : start + _MISTAKES_AT_ONCE], start):
            verdict = f"**{literal(example.label)}**, taken for **{literal(prediction.labels[cost])}**"
            with st.expander(f"{literal(example.text)} · {verdict}"):
                _show_neighbours(example.text, prediction, inspected, f"mistake-{index}")


def _show_neighbours(text: str, prediction: Prediction, inspected: runs.Inspected, key: str) -> None:
    title = inspected.method.title
    st.caption(f"The training sentences that {title} finds most alike. The SVM weighs many more than these.")
    for rank, (example, similarity) in enumerate(prediction.neighbours):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{similarity:.2f}  {example.label}  {example.text}", width="stretch")
            runs.compare_button(text, example.text, inspected, f"compare-{key}-{rank}")


def _named(label: str) -> str:
    return f"{label} ({_CLASSES[label]})" if label in _CLASSES else label
