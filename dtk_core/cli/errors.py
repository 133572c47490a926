"""`dtk errors`: a parser's trees against gold trees, with each error named by the edit that repairs it."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.saving import write_text
from dtk_core.cli.console import notify, print_json, print_table, progress_bar
from dtk_core.cli.inputs import NoClean, SkipBroken, reported
from dtk_core.cli.output_kinds import PARSER_RUN, REPORT
from dtk_core.experiments.parser_errors.pairing import Pair, pair_trees, with_failures
from dtk_core.experiments.parser_errors.saved import parser_evaluation_text
from dtk_core.experiments.parser_errors.scoring import OWN_PARSER, Sources, check_own_parser_fits, own_parse, plan_pairs
from dtk_core.experiments.review.figure_tables import breakdown_tables, measures_table
from dtk_core.experiments.review.findings import Findings
from dtk_core.language.model.minilm import load_model
from dtk_core.render.documents.error_report import error_report
from dtk_core.trees.cleaning import WRAPPERS, clean_tree
from dtk_core.trees.notations.assembling import UnlabelledRoot
from dtk_core.trees.notations.scanning import PlacedTree
from dtk_core.trees.reading import Tally
from dtk_core.trees.scoring.evalb import CUTOFF_WORDS, evalb_scores
from dtk_core.trees.scoring.scores import Score
from dtk_core.trees.tree import Tree
from dtk_core.trees.treebanks import find_in_paths


def command(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="A file or folder of gold trees; - is standard input.")],
    predicted: Annotated[
        str | None, typer.Argument(metavar="[PREDICTED]", help="A parser's trees. [default: the built-in parser's]")
    ] = None,
    evalb: Annotated[bool, typer.Option("--evalb", help="Count brackets as EVALB does with COLLINS.prm.")] = False,
    no_clean: NoClean = False,
    skip_broken: SkipBroken = False,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="Save the run, for the Errors page."), PARSER_RUN
    ] = None,
    report: Annotated[Path | None, typer.Option(help="Save an HTML report with the trees."), REPORT] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with rates from 0 to 1.")] = False,
) -> None:
    """Score a parser against gold trees, and name each error."""
    if gold == predicted == "-":
        raise InputError("only one of the two can come from standard input")
    pairs = _pairs(gold, predicted, not no_clean, skip_broken)
    with progress_bar("Comparing") as progress:
        evaluation = plan_pairs(pairs, Sources(gold, predicted or OWN_PARSER), not no_clean).finish(progress)
    findings, unscored = Findings(evaluation.sentences, evaluation.results), evaluation.sources.unscored
    figures = evaluation.figures()
    notify(f"not scored: {each.place}: {each.reason}" for each in unscored)
    notify(f"{gold}: no tree was predicted for line {pair.gold.line:,}" for pair in pairs if pair.gold and not pair[1])
    if output:
        write_text(output, parser_evaluation_text(evaluation))
    if report:
        title, about = f"{evaluation.sources.predicted} against {gold}", f"Made by DTK Explorer {evaluation.made_by}."
        write_text(report, error_report(title, [about], findings, {}, unscored))
    by_evalb = _evalb(pairs) if evalb else {}
    if as_json:
        figures["unscored_pairs"] = [asdict(each) for each in unscored]
        figures["by_label"] = {label: _rates(score) for label, score in findings.by_label.items()}
        figures["by_length"] = {
            name: {"sentences": score.sentences, "exact": score.exact, **_rates(score)}
            for name, score in findings.by_length.items()
        }
        if evalb:
            del figures["intervals"]
            figures |= {name: by_evalb["all"][name] for name in ("precision", "recall", "f1", "exact")}
            figures["evalb"] = by_evalb
        print_json(figures)
        return
    if evalb:
        rows = [[name, *(_shown(name, part[name]) for part in by_evalb.values())] for name in by_evalb["all"]]
        print_table(["EVALB", "All", f"Up to {CUTOFF_WORDS} words"], rows)
        print("\nThe rest counts every bracket and word, as without --evalb.\n")
    print_table(*measures_table(findings))
    print(f"\nNot parsed: {figures['no_parse']:,}. Not scored, as their words differ: {len(unscored):,}.")
    for table in breakdown_tables(findings, {}):
        print()
        print_table(*table)


def _pairs(gold: str, predicted: str | None, clean: bool, skip_broken: bool) -> list[Pair]:
    """Of the trees as their files have them, which is what EVALB counts."""
    wanted = list(reported(find_in_paths([gold], clean=False), skip_broken, Tally()))
    if predicted:
        given = reported(with_failures(find_in_paths([predicted], clean=False)), skip_broken, Tally())
        return pair_trees(wanted, list(given))
    for each in wanted[:1]:
        check_own_parser_fits(each.tree)
    with progress_bar("Downloading the language model") as progress:
        load_model(progress=progress)
    pairs: list[Pair] = []
    with progress_bar("Parsing") as progress:
        for each in wanted:
            tree = own_parse((clean and clean_tree(each.tree)[0]) or each.tree)
            if tree and each.tree.label in WRAPPERS and len(each.tree.children) == 1:
                wrapper = UnlabelledRoot if isinstance(each.tree, UnlabelledRoot) else Tree
                tree = wrapper(each.tree.label, [tree])
            pairs.append(Pair(each, PlacedTree(tree, None, 0) if tree else None))
            progress(len(pairs), len(wanted))
    return pairs


def _evalb(pairs: list[Pair]) -> dict[str, dict[str, Any]]:
    trees = [(gold.tree, found.tree if found else None) for gold, found in pairs if gold]
    if any(tree and tree.label in WRAPPERS - {"TOP"} for pair in trees for tree in pair):
        notify(
            ["EVALB counts an outer ROOT or unlabelled bracket as a phrase, and the two differ; only TOP is deleted"]
        )
    return {"all": asdict(evalb_scores(trees)), f"up_to_{CUTOFF_WORDS}": asdict(evalb_scores(trees, CUTOFF_WORDS))}


def _rates(score: Score) -> dict[str, float]:
    counts = {"gold": score.gold_brackets, "predicted": score.found_brackets, "matched": score.matched_brackets}
    return {**counts, "precision": score.precision, "recall": score.recall, "f1": score.f1}


def _shown(name: str, value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value * (1 if name == 'average_crossing' else 100):.2f}"
