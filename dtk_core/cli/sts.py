"""`dtk sts`: sentence similarity."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer

from dtk_core.base.tables.csv_export import write_csv
from dtk_core.base.tables.reading import Layout
from dtk_core.base.text import read_bytes, source_name
from dtk_core.base.wording import counted
from dtk_core.cli import task_options as shared
from dtk_core.cli.console import print_json, print_table, progress_bar
from dtk_core.cli.download import ModelFolder
from dtk_core.cli.kernel_options import Preset, SpaceFile, with_kernel_flags
from dtk_core.cli.output_kinds import CORRELATIONS, PAIR_SCORES
from dtk_core.experiments.tasks.methods import choose, similarity_methods
from dtk_core.experiments.tasks.pairs import NO_SCORE, read_pairs
from dtk_core.experiments.tasks.similarity import SimilarityResult, run_similarity
from dtk_core.experiments.tasks.statistics import Estimate


@with_kernel_flags
def command(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Sentence pairs as TSV, CSV, JSON or xlsx; - is standard input."),
    ],
    as_json: shared.Json = False,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Save every pair's scores as CSV."),
        PAIR_SCORES,
    ] = None,
    summary: Annotated[Path | None, shared.SUMMARY, CORRELATIONS] = None,
    worst: Annotated[int, typer.Option("--worst", min=0, metavar="N", help="List each method's N worst pairs.")] = 0,
    method: shared.Methods = None,
    first: Annotated[str | None, shared.column_option("--first", "first sentences.")] = None,
    second: Annotated[str | None, shared.column_option("--second", "second sentences.")] = None,
    score: Annotated[str | None, shared.column_option("--score", f"gold scores, or {NO_SCORE}.")] = None,
    sheet: shared.Sheet = None,
    delimiter: shared.Delimiter = None,
    header: shared.Header = None,
    parses: shared.Parses = None,
    seed: Annotated[
        int, typer.Option("--seed", min=0, help="The seed for the 95% intervals, which come from resampling.")
    ] = 0,
    model_dir: ModelFolder = None,
    space: SpaceFile = None,
    preset: Preset = "paper",
    **changes: Any,
) -> None:
    """Score sentence pairs with each kernel and baseline, and correlate their scores with the gold scores.

    --preset and the flags after it change ptk, sptk, csptk and roles, and also csptk-no-phrases and roles-no-roles.
    """
    methods = choose(similarity_methods(shared.chosen_kernels(preset, changes)), method or ())
    layout = Layout(sheet, delimiter, header)
    with shared.questions_as_flags():
        sets = [
            read_pairs(read_bytes(file), source_name(file), layout, first=first, second=second, score=score)
            for file in files
        ]
    results = []
    with shared.sentence_store(space, parses, model_dir) as store:
        for data in sets:
            shared.notify_some(data.notices)
            with progress_bar(f"Scoring {data.name}") as progress:
                results.append(run_similarity(data, methods, store, seed=seed, progress=progress))
            shared.notify_some(results[-1].notices[len(data.notices) :])
            shared.notify_unknown(results[-1].unknown)
    for path, table in ((output, SimilarityResult.pair_table), (summary, SimilarityResult.summary_table)):
        if path:
            rows = [[result.name, *row] for result in results for row in table(result)[1]]
            write_csv(path, ["file", *table(results[0])[0]], rows)
    if as_json:
        print_json(_document(results))
    else:
        _print_results(results, worst)
        shared.notify_made_with(results[0].made_with)


def _means(results: Sequence[SimilarityResult], measure: str) -> dict[str, float | None]:
    found = {name: [getattr(result, measure)[name].value for result in results] for name in results[0].scores}
    return {name: None if None in values else fmean(values) for name, values in found.items()}


def _document(results: Sequence[SimilarityResult]) -> dict[str, Any]:
    if len(results) == 1:
        return results[0].as_json()
    files = [{"file": result.name, **result.as_json()} for result in results]
    return {"pearson": _means(results, "pearson"), "spearman": _means(results, "spearman"), "files": files}


def _print_results(results: Sequence[SimilarityResult], worst: int) -> None:
    for index, result in enumerate(results):
        counts = f"{counted(len(result.pairs), 'pair')}, {len(result.graded):,} with gold scores"
        print("\n" * bool(index) + f"{result.name}: {counts}")
        if any(estimate.value is not None for estimate in result.pearson.values()):
            rows = [(one.name, one.kind, result.pearson[one.name], result.spearman[one.name]) for one in result.methods]
            print_table(("method", "kind", "Pearson [95%]", "Spearman [95%]"), rows)
            _print_worst(result, worst)
        else:
            _print_scores(result)
    if len(results) > 1:
        print(f"\nmean of {len(results)} files")
        pearson, spearman = _means(results, "pearson"), _means(results, "spearman")
        means = [(name, Estimate(pearson[name]), Estimate(spearman[name])) for name in pearson]
        print_table(("method", "Pearson", "Spearman"), means)


def _print_scores(result: SimilarityResult) -> None:
    rows = [
        (pair.line, *(f"{scores[place]:.3f}" for scores in result.scores.values()), f"{pair.first} | {pair.second}")
        for place, pair in enumerate(result.pairs)
    ]
    print_table(("line", *result.scores, "sentences"), rows)


def _print_worst(result: SimilarityResult, count: int) -> None:
    rows = []
    for name in result.scores:
        for place, predicted, _ in result.disagreements(name)[:count]:
            pair = result.pairs[place]
            rows.append((name, pair.line, f"{pair.gold:g}", f"{predicted:.2f}", f"{pair.first} | {pair.second}"))
    if rows:
        print()
        print_table(("method", "line", "gold", "on gold scale", "sentences"), rows)
