"""`dtk classify`: an SVM on each kernel."""

from pathlib import Path
from typing import Annotated, Any

import typer

from dtk_core.base.tables.csv_export import write_csv
from dtk_core.base.tables.reading import Layout
from dtk_core.base.text import read_bytes, source_name
from dtk_core.base.wording import counted
from dtk_core.cli import task_options as shared
from dtk_core.cli.console import notify, print_json, print_table, progress_bar
from dtk_core.cli.download import ModelFolder
from dtk_core.cli.kernel_options import Preset, SpaceFile, with_kernel_flags
from dtk_core.cli.output_kinds import ACCURACIES, PREDICTIONS
from dtk_core.experiments.tasks.classification import COST, COSTS, ClassificationResult, run_classification
from dtk_core.experiments.tasks.labelled import read_examples
from dtk_core.experiments.tasks.methods import (
    DETAILED_COST,
    QUESTION_VECTORS,
    choose,
    classification_methods,
    leading_method,
)
from dtk_core.language.parser.parsing import tokens_to_parse


@with_kernel_flags
def command(
    training: Annotated[
        str, typer.Argument(metavar="TRAIN", help="Labelled sentences: lines or a table; - is standard input.")
    ],
    test: Annotated[
        str | None, typer.Argument(metavar="[TEST]", help="Sentences to test on. [default: a fifth of TRAIN]")
    ] = None,
    as_json: shared.Json = False,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Save every prediction as CSV."), PREDICTIONS
    ] = None,
    summary: Annotated[Path | None, shared.SUMMARY, ACCURACIES] = None,
    costs: Annotated[
        list[float] | None, typer.Option("-c", help=f"The SVM's {COST.title}; may repeat. [default: 1, 2, 5]")
    ] = None,
    method: shared.Methods = None,
    ask: Annotated[
        list[str] | None, typer.Option("--ask", metavar="TEXT", help="Classify this sentence too; may repeat.")
    ] = None,
    mistakes: Annotated[
        bool, typer.Option("--mistakes", help="List each mistake with its nearest training sentence.")
    ] = False,
    fine: Annotated[bool, typer.Option("--fine", help="Keep LOC:city apart from LOC:country.")] = False,
    label: Annotated[str | None, shared.column_option("--label", "labels.")] = None,
    text: Annotated[str | None, shared.column_option("--text", "sentences.")] = None,
    sheet: shared.Sheet = None,
    delimiter: shared.Delimiter = None,
    header: shared.Header = None,
    parses: shared.Parses = None,
    seed: Annotated[int, typer.Option("--seed", min=0, help="Picks the test sentences if there is no TEST.")] = 0,
    jobs: Annotated[int | None, typer.Option("--jobs", min=1, max=1024, help="Threads. [default: all cores]")] = None,
    model_dir: ModelFolder = None,
    space: SpaceFile = None,
    preset: Preset = "paper",
    **changes: Any,
) -> None:
    """Train a support vector machine (SVM) on each kernel and baseline, and print how well it classifies.

    --preset and the flags after it change ptk, sptk, csptk and roles, and also csptk-no-phrases and roles-no-roles.
    The built-in word vectors are taken in context, unless --no-contextual is given.
    """
    methods = choose(classification_methods(shared.chosen_kernels(preset, QUESTION_VECTORS | changes)), method or ())
    for question in ask or ():
        tokens_to_parse(question)
    layout = Layout(sheet, delimiter, header)
    with shared.questions_as_flags():
        known, *unseen = (
            read_examples(read_bytes(file), source_name(file), layout, label=label, text=text, fine=fine)
            for file in (training, test)
            if file is not None
        )
    with shared.sentence_store(space, parses, model_dir) as store, progress_bar("Training and testing") as progress:
        result = run_classification(
            known,
            next(iter(unseen), None),
            methods,
            store,
            costs=costs or COSTS,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    shared.notify_some(result.notices)
    if note := result.shift_note():
        notify([note])
    if output:
        write_csv(output, *result.prediction_table())
    if summary:
        write_csv(summary, *result.summary_table())
    name = leading_method(methods).name
    cost = DETAILED_COST if DETAILED_COST in result.costs else result.costs[-1]
    asked = {question: result.classifiers[name].classify(question) for question in ask or ()}
    answers = {question: prediction.labels[cost] for question, prediction in asked.items()}
    unknown = [*(word for prediction in asked.values() for word in prediction.unknown), *result.unknown]
    shared.notify_unknown(list(dict.fromkeys(unknown)))
    if as_json:
        print_json(result.as_json() | ({"asked": answers} if answers else {}))
        return
    shared.notify_made_with(result.made_with)
    _print_accuracies(result)
    _print_classes(result, name, cost)
    if mistakes:
        _print_mistakes(result, name, cost)
    if answers:
        print()
        print_table(("asked", "class"), answers.items())


def _print_accuracies(result: ClassificationResult) -> None:
    print(f"accuracy [95%] on {counted(len(result.test), 'sentence')}, after training on {result.training_size:,}")
    rows = [
        (one.name, one.kind, *(result.confusion(one.name, cost).accuracy_estimate for cost in result.costs))
        for one in result.methods
    ]
    print_table(("method", "kind", *(f"c={cost:g}" for cost in result.costs)), rows)


def _print_classes(result: ClassificationResult, method: str, cost: float) -> None:
    confusion = result.confusion(method, cost)
    print(f"\n{method} at c={cost:g}: each gold class, and what its sentences were taken for")
    rows = [
        (one.label, f"{one.precision:.3f}", f"{one.recall:.3f}", f"{one.f1:.3f}", *counts)
        for one, counts in zip(confusion.classes, confusion.counts, strict=True)
    ]
    print_table(("class", "precision", "recall", "F1", *confusion.labels), rows)


def _print_mistakes(result: ClassificationResult, method: str, cost: float) -> None:
    rows = []
    for example, prediction in result.mistakes(method, cost):
        nearest = prediction.neighbours[0].example
        rows.append(
            (example.line, example.label, prediction.labels[cost], example.text, f"{nearest.label} {nearest.text}")
        )
    print()
    print_table(("line", "gold", "predicted", "sentence", "nearest in training"), rows)
