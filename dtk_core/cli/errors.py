"""`dtk errors`: systems' trees against gold trees, with each error named and each difference tested."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.saving import make_folder, write_text, write_whole
from dtk_core.base.version import VERSION
from dtk_core.base.wording import counted
from dtk_core.cli.console import notify, print_json, print_table
from dtk_core.cli.inputs import NoClean, SkipBroken
from dtk_core.cli.options import setting_option
from dtk_core.cli.output_kinds import ERROR_FIGURE, PARSER_RUN, REPORT
from dtk_core.cli.outputs import Output, check_outputs
from dtk_core.cli.systems import GoldTrees, System
from dtk_core.experiments.parser_errors.saved import parser_evaluation_text
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.notes import merged_notes
from dtk_core.experiments.review.rates import Rates, bracket_counts
from dtk_core.experiments.review.sampling import SAMPLE_SEED, SAMPLE_SIZE, Sampling
from dtk_core.experiments.systems.comparison import SYSTEMS, SystemComparison, short_names
from dtk_core.experiments.systems.tables import unscored_table
from dtk_core.render.documents.error_figures import figure_files, sections
from dtk_core.render.documents.error_report import error_report
from dtk_core.trees.cleaning import WRAPPERS
from dtk_core.trees.scoring.evalb import CUTOFF_WORDS, evalb_counts, evalb_scores
from dtk_core.trees.scoring.scores import Score
from dtk_core.trees.tree import Tree

_SYSTEMS = (
    "For each system, its trees or its saved run. Each is tested against the first. [default: the built-in parser]"
)
_OUTPUT = "Save the run, for the Errors page. With several systems, run.json gives run-1.json, run-2.json and so on."
_FIGURES = "Save every table and plot in this folder as SVG, CSV and LaTeX, with page.tex, which shows them all."
_SENTENCE = "The sentence whose trees --figures draws, by its number on the Errors page. [default: a short one]"
_BY_EVALB = (
    "Brackets are counted as EVALB counts them with COLLINS.prm, which leaves out sentences without a parse. "
    "The other tables count every bracket and word."
)


def command(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="A file or folder of gold trees; - is standard input.")],
    predicted: Annotated[list[str] | None, typer.Argument(metavar="[PREDICTED]...", help=_SYSTEMS)] = None,
    name: Annotated[list[str] | None, typer.Option(help="What to call a system; repeat it for each.")] = None,
    evalb: Annotated[bool, typer.Option("--evalb", help="Count brackets as EVALB does with COLLINS.prm.")] = False,
    no_clean: NoClean = False,
    skip_broken: SkipBroken = False,
    output: Annotated[Path | None, typer.Option("-o", "--output", help=_OUTPUT), PARSER_RUN] = None,
    report: Annotated[Path | None, typer.Option(help="Save an HTML report with the trees."), REPORT] = None,
    figures: Annotated[Path | None, typer.Option(metavar="FOLDER", help=_FIGURES)] = None,
    sentence: Annotated[int | None, typer.Option(metavar="N", help=_SENTENCE)] = None,
    sample_size: Annotated[int, setting_option(SAMPLE_SIZE)] = SAMPLE_SIZE.default,
    sample_seed: Annotated[int, setting_option(SAMPLE_SEED)] = SAMPLE_SEED.default,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with rates from 0 to 1.")] = False,
    force: bool = False,
) -> None:
    """Score systems against gold trees, name each error, and test the differences."""
    inputs, sampling = [gold, *(predicted or ())], Sampling(sample_size, sample_seed)
    SAMPLE_SIZE.check(sample_size)
    SAMPLE_SEED.check(sample_seed)
    SYSTEMS.check(len(inputs) - 1)
    if inputs.count("-") > 1:
        raise InputError("only one file can come from standard input")
    if sentence is not None and not figures:
        raise InputError("--sentence chooses the trees that --figures draws, so it needs --figures")
    trees = GoldTrees(gold, not no_clean, skip_broken)
    systems = [system for path in predicted or () for system in trees.systems_in(path)] or [trees.own_parser()]
    comparison = SystemComparison.of(_names(systems, name), [system.findings for system in systems])
    if evalb:
        comparison = comparison.counted_as(map(_evalb_rates, systems))
    notes = merged_notes(note for system in systems for note in system.notes)

    files = {path: text.encode("utf-8") for path, text in _runs(systems, output).items()} if output else {}
    outputs = [Output("output", path, PARSER_RUN) for path in files]
    if figures:
        made = figure_files(comparison, notes, sampling, None if sentence is None else sentence - 1)
        make_folder(figures)
        files |= {figures / file: data for file, data in made.items()}
        outputs += [Output("figures", figures / file, ERROR_FIGURE) for file in made]
    check_outputs(outputs, inputs, force)
    for path, data in files.items():
        with write_whole(path) as file:
            file.write(data)
    if report:
        title, about = (
            f"{', '.join(each.source for each in systems)} against {gold}",
            f"Made by DTK Explorer {VERSION}.",
        )
        unscored = unscored_table([(it.place, it.reason) for system in systems for it in system.unscored])
        write_text(report, error_report(title, [about], comparison, notes, sampling, unscored))

    if as_json:
        each = [_figures(*own, evalb) for own in zip(systems, comparison.systems, comparison.rates, strict=True)]
        named = [{"name": title, **own} for title, own in zip(comparison.names, each, strict=True)]
        print_json(each[0] if len(each) == 1 else comparison.figures() | {"systems": named})
        return
    results, *others = (each.table for each in sections(comparison, notes, sampling) if each.needs_table)
    if evalb and len(systems) == 1:
        by_evalb = _evalb(systems[0])
        rows = [[line, *(_shown(line, part[line]) for part in by_evalb.values())] for line in by_evalb["all"]]
        print_table(["EVALB", "All", f"Up to {CUTOFF_WORDS} words"], rows)
        print()
    print(results, end="\n\n")
    for title, system in zip(comparison.titles, systems, strict=True):
        counts = (
            f"Not parsed: {system.findings.unparsed:,}. With other words than the gold tree: {len(system.unscored):,}."
        )
        print(f"{title}. " * (len(systems) > 1) + counts)
    for table in others:
        print(f"\n{table.title}\n{table}")


def _names(systems: Sequence[System], given: Sequence[str] | None) -> Sequence[str]:
    if given and len(given) != len(systems):
        raise InputError(f"give --name once for each system: {counted(len(given), 'name')} for {len(systems)}")
    sources = list(dict.fromkeys(system.source for system in systems))
    short = dict(zip(sources, short_names(sources), strict=True))
    return given or [
        f"{short[it.source] * (len(sources) > 1 or not it.settings)} {it.settings}".strip() for it in systems
    ]


def _runs(systems: Sequence[System], output: Path) -> dict[Path, str]:
    if not any(system.evaluation for system in systems):
        raise InputError("-o has nothing to save, as every system is a saved run already")
    paths = [output.with_stem(f"{output.stem}-{at + 1}") for at in range(len(systems))] if systems[1:] else [output]
    return {
        path: parser_evaluation_text(it.evaluation) for path, it in zip(paths, systems, strict=True) if it.evaluation
    }


def _figures(system: System, findings: Findings, rates: Rates, evalb: bool) -> dict[str, Any]:
    figures: dict[str, Any] = findings.figures(rates) | {"unscored": len(system.unscored)}
    figures["unscored_pairs"] = [asdict(each) for each in system.unscored]
    figures["by_label"] = {label: _rates(score) for label, score in findings.by_label.items()}
    figures["by_length"] = {
        band: {"sentences": len(indexes), **_rates(Score.total(findings.results[index].score for index in indexes))}
        | {measure: findings.rates.value(measure, indexes) for measure in findings.rates.counts}
        for band, indexes in findings.by_length.items()
    }
    if evalb:
        del figures["intervals"]
        figures["evalb"] = _evalb(system)
    return figures


def _as_written(system: System) -> list[tuple[Tree, Tree | None]]:
    return [(gold.tree, found.tree if found else None) for gold, found in system.pairs if gold]


def _evalb_rates(system: System) -> Rates:
    trees = _as_written(system)
    if not trees or system.findings.has_arcs:
        raise InputError("--evalb needs a parser's own file of bracketed trees, and this is not one", system.source)
    if any(tree and tree.label in WRAPPERS - {"TOP"} for pair in trees for tree in pair):
        notify(
            ["EVALB counts an outer ROOT or unlabelled bracket as a phrase, and the two differ; only TOP is deleted"]
        )
    return Rates(bracket_counts({at: evalb_counts(*pair) for at, pair in enumerate(trees)}), _BY_EVALB)


def _evalb(system: System) -> dict[str, dict[str, Any]]:
    trees = _as_written(system)
    return {"all": asdict(evalb_scores(trees)), f"up_to_{CUTOFF_WORDS}": asdict(evalb_scores(trees, CUTOFF_WORDS))}


def _rates(score: Score) -> dict[str, float]:
    counts = {"gold": score.gold_brackets, "predicted": score.found_brackets, "matched": score.matched_brackets}
    return {**counts, "precision": score.precision, "recall": score.recall, "f1": score.f1}


def _shown(name: str, value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value * (1 if name == 'average_crossing' else 100):.2f}"
