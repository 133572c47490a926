import json
import re

import pytest

from dtk_core import read_trees
from dtk_core.decoding.setup import DEFAULT_SETUP
from dtk_core.experiments.parser_errors.saved import parser_evaluation_text, read_parser_evaluation
from dtk_core.experiments.parser_errors.scoring import parser_errors
from dtk_core.experiments.reconstruction.plan import Plan, Selection
from dtk_core.experiments.reconstruction.results import Evaluation
from dtk_core.experiments.reconstruction.saved import evaluation_text, read_evaluation
from dtk_core.experiments.reconstruction.summary import Summary
from dtk_core.experiments.reconstruction.tables import parser_table, sentence_table, summary_table
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.sampling import Sampling
from dtk_core.experiments.systems.comparison import SystemComparison
from dtk_core.experiments.systems.tables import unscored_table
from dtk_core.render.documents.error_figures import figure_files
from dtk_core.render.documents.error_report import error_report
from dtk_core.trees.grammars.grammar import Grammar

TREES = read_trees("\n".join(f"(S (NP (N w{number})) (VP (V runs)))" for number in range(5)))


def exports(done):
    """Each export's place for saying so, for a parser's run and a decoder's that stopped after `done` sentences."""
    parsed = parser_errors(TREES, TREES)
    results = parsed.results = {index: parsed.results[index] for index in range(done)}
    plan = Plan(parsed.sentences, Grammar.from_trees(TREES), (DEFAULT_SETUP,), Selection(("gold.mrg",)))
    decoded = Evaluation(plan, [results])
    assert read_evaluation(evaluation_text(decoded)).done == done
    assert read_parser_evaluation(parser_evaluation_text(parsed)).sentences == parsed.sentences
    for text in (evaluation_text(decoded), parser_evaluation_text(parsed)):
        yield json.loads(text).get("unfinished", "")
    for header, rows in (
        sentence_table(plan, decoded.result_at, {}),
        parser_table(parsed.sentences, results, {}),
        summary_table(plan.setups, [Summary(results.values())], len(TREES)),
    ):
        yield from (dict(zip(header, row, strict=True))["unfinished"] for row in rows)
    alone = SystemComparison.of(["parser"], [Findings(parsed.sentences, results)])
    report = error_report("5 of gold.mrg", [], alone, {}, Sampling(), unscored_table([]))
    files = figure_files(alone, {}, Sampling())
    for name in ("results.csv", "results.tex", "by-length-plot.svg", "page.tex"):
        yield "".join(re.findall(r"Unfinished[\w ,:]*? done", files[name].decode())[:1])
    yield from re.findall("<(?:title|h1)>(.*?)5 of gold.mrg<", report)


@pytest.mark.parametrize("done", [1, 4])
def test_every_export_of_an_unfinished_run_says_so(done):
    said = [each.startswith(f"Unfinished: only {done} of 5 ") for each in exports(done)]
    assert said == [True] * (9 + 2 * done)


def test_no_export_of_a_finished_run_does():
    assert set(exports(5)) == {""}
