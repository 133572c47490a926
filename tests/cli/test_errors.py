import json
from pathlib import Path

import pytest

from dtk_core import read_trees
from dtk_core.experiments.parser_errors.saved import read_parser_evaluation
from dtk_core.experiments.parser_errors.scoring import parser_errors

GOLD = [
    "(TOP (S (NP-SBJ-1 (PRP I)) (VP (VBD saw) (NP (DT the) (NN man)) (PP (IN with) (NP (DT a) (NN lens)))) (. .)))",
    "(TOP (S (NP-SBJ (PRP We)) (VP (VBD gave) (PRT (RP up)) (S (NP (-NONE- *-1)) (VP (VBG rowing)))) (. .)))",
    "(TOP (S (NP (NNS Dogs)) (VP (VBP bark)) (. .)))",
    "(TOP (S (NP (NN <b>Tea)) (VP (VBD cooled)) (. .)))",
    "(TOP (S (NP (NP (NNP Ann) (POS ')) (NN cat)) (VP (VBD left))))",
    "(TOP (S (NP (JJ old) (NML (NN oil) (NNS lamps))) (, ,) (VP (VBP smoke))))",
    "(TOP (S (NP (PRP It)) (VP (VBD rained))))",
]
PREDICTED = [
    "(TOP (S (NP (PRP I)) (VP (VBD saw) (NP (NP (DT the) (NN man)) (PP (IN with) (NP (DT a) (NN lens))))) (. .)))",
    "(TOP (S (NP (PRP We)) (VP (VBD gave) (ADVP (RB up)) (S (VP (VBG rowing))) (. .))))",
    "(())",
    "(TOP (S (NP (NN Coffee)) (VP (VBD cooled)) (. .)))",
    "(TOP (S (NP (NP (NNP Ann) ('' ')) (NN cat)) (VP (VBD left))))",
    "(TOP (S (NP (NML (JJ old) (NN oil)) (NNS lamps)) (, ,) (VP (VBP smoke))))",
    GOLD[6],
]
BY_EVALB = {
    "sentences": 7, "error_sentences": 2, "skipped_sentences": 1, "recall": 0.9474, "precision": 0.9,
    "f1": 0.9231, "exact": 0.5, "average_crossing": 0.25, "no_crossing": 0.75,
    "up_to_two_crossing": 1.0, "tagging": 0.9412,
}  # fmt: skip
"""What EVALB prints for these two files with COLLINS.prm."""


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gold").write_text("\n".join(GOLD) + "\n")
    Path("predicted").write_text("\n".join(PREDICTED) + "\n")


def test_errors_are_counted_by_kind_and_no_pair_is_dropped_in_silence(dtk, files):
    done = dtk("errors", "gold", "predicted", "--json", "-o", "run.json", "--report", "report.html")
    figures = json.loads(done.out)
    assert {kind: count for kind, count in figures["errors"].items() if count} == {
        "pp_attachment": 1, "np_internal": 1, "label": 1, "tag": 2, "other": 1,
    }  # fmt: skip
    assert (figures["sentences"], figures["no_parse"], figures["unscored"], figures["exact"]) == (6, 1, 1, 1 / 6)
    assert (figures["precision"], figures["recall"]) == (20 / 24, 20 / 26)
    assert "gold, line 4 and predicted, line 4: word 1 is “<b>Tea” in the gold tree and “Coffee”" in done.err
    assert read_parser_evaluation(Path("run.json").read_text("utf-8")).finish().figures().items() <= figures.items()
    report = Path("report.html").read_text("utf-8")
    assert report.count("<svg") == 9 and "&lt;b&gt;Tea" in report and "<script" not in report


def test_evalb_figures_are_those_of_the_real_program(dtk, files):
    figures = json.loads(dtk("errors", "gold", "predicted", "--json", "--evalb").out)
    assert figures["evalb"]["all"] == pytest.approx(BY_EVALB, abs=5e-5)
    assert figures["f1"] == figures["evalb"]["all"]["f1"]
    assert "up_to_two_crossing" in dtk("errors", "gold", "predicted", "--evalb").out


def test_a_missing_or_extra_tree_shifts_no_other():
    gold = read_trees("\n".join(GOLD))
    respelt = gold[4].with_words(["Anne", *gold[4].words[1:]])
    found = parser_errors(gold, [gold[0], gold[3], respelt, *gold[5:], *read_trees("(NP (NN extra))")])
    assert [result.exact for result in found.results.values()] == [True, False, False, True, True, True]
    assert [each.reason[:19] for each in found.sources.unscored] == ["word 1 is “Ann” in ", "no gold tree has th"]


def test_an_empty_line_is_a_failed_parse_of_that_lines_sentence(dtk, files):
    Path("predicted").write_text("\n".join(PREDICTED).replace("(())", "") + "\n")
    figures = json.loads(dtk("errors", "gold", "predicted", "--json", "--evalb").out)
    assert figures["evalb"]["all"] == pytest.approx(BY_EVALB, abs=5e-5)


def test_a_broken_prediction_is_named(dtk, files):
    Path("predicted").write_text(f"{PREDICTED[0]}\n(S (NP (PRP We)\n")
    done = dtk("errors", "gold", "predicted")
    assert done.status == 2 and "predicted, line 2" in done.err


def test_dependency_trees_are_not_set_against_the_built_in_parsers_phrases(dtk):
    done = dtk("errors", "-", stdin="1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n\n")
    assert done.status == 2 and "gives no dependency trees" in done.err


@pytest.mark.model
def test_gold_alone_is_parsed_with_the_built_in_parser(dtk, files):
    figures = json.loads(dtk("errors", "gold", "--json").out)
    assert (figures["sentences"], figures["unscored"]) == (7, 0) and 0.6 < figures["f1"] < 1


@pytest.mark.parametrize(
    ("gold", "predicted", "recall", "precision"),
    [("", "ROOT", 0.8, 0.8), ("ROOT", "", 0.8, 0.8), ("", "", 1, 1), ("ROOT", "ROOT", 1, 1), ("", "TOP", 0.8, 1)],
)
def test_outer_brackets_count_as_the_real_evalb_counts_them(dtk, files, gold, predicted, recall, precision):
    for name, label in (("gold", gold), ("predicted", predicted)):
        Path(name).write_text(f"({label} (S (NP (DT the) (NN dog)) (VP (VBD saw) (NP (PRP it)))))\n")
    figures = json.loads(dtk("errors", "gold", "predicted", "--json", "--evalb").out)
    assert (figures["recall"], figures["precision"]) == (recall, precision)
