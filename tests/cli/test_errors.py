import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from dtk_core import read_trees
from dtk_core.experiments.parser_errors.saved import parser_evaluation_text, read_parser_evaluation
from dtk_core.experiments.parser_errors.scoring import parser_errors
from dtk_core.experiments.review.notes import Note, TreeNote, tree_key
from tests.documents import pages_compiled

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
        "pp_attachment": 1, "np_internal": 1, "label": 1, "tag": 2, "punctuation": 1,
    }  # fmt: skip
    assert (figures["sentences"], figures["no_parse"], figures["unscored"], figures["exact"]) == (6, 1, 1, 1 / 6)
    assert (figures["precision"], figures["recall"]) == (20 / 24, 20 / 26)
    assert "gold, line 4 and predicted, line 4: word 1 is “<b>Tea” in the gold tree and “Coffee”" in done.err
    assert read_parser_evaluation(Path("run.json").read_text("utf-8")).finish().figures().items() <= figures.items()
    report = Path("report.html").read_text("utf-8")
    assert report.count("<figure>") == 9 and "&lt;b&gt;Tea" in report and "<script" not in report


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


def scored(dtk, *arguments):
    done = dtk("errors", *arguments, "--json")
    assert done.status == 0, done.err
    return json.loads(done.out)


def write(**files):
    for name, lines in files.items():
        Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def numbered(count):
    return [f"(S (NP (NN a{at})) (VP (VB b{at})))" for at in range(count)]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_broken_tree_in_each_file_shifts_no_other(dtk, files, gap):
    gold, predicted = numbered(100), [tree + gap for tree in numbered(100)]
    gold[4], predicted[79] = gold[4][:-1], predicted[79].replace(")))", "))")
    write(gold=gold, predicted=predicted)
    figures = scored(dtk, "gold", "predicted", "--skip-broken")
    assert [figures[key] for key in ("sentences", "failures", "no_parse", "unscored")] == [99, 1, 1, 1]


def test_trees_in_another_order_or_spelling_find_their_gold_trees(dtk, files):
    quoted = "(S (`` ``) (NP (NN 1\\/2)) ('' ''))"
    write(gold=[*numbered(9), quoted], predicted=["(S (`` “) (NP (NN 1/2)) ('' ”))", *reversed(numbered(9))])
    assert [scored(dtk, "gold", "predicted")[key] for key in ("sentences", "exact")] == [10, 1]


@pytest.mark.parametrize(
    "layout", ["{}\t0.3\n{}\t0.01\n", "-4.2\t{}\n-9.1\t{}\n", "2 s1\n-4.2\n{}\n-9.1\n{}\n", "{}\n{}"]
)
def test_of_an_n_best_list_each_sentences_first_parse_is_scored(dtk, files, layout):
    gold = [*numbered(2), *numbered(1) * 2, "(S (VP (VB go)))"]
    write(gold=gold, predicted=[layout.format(tree, tree.replace("VP", "NP")) for tree in gold])
    assert [scored(dtk, "gold", "predicted")[key] for key in ("sentences", "exact", "unscored")] == [5, 1, 0]
    assert "n-best" in dtk("errors", "gold", "predicted").err


def conllu(*sentences):
    return ["".join(map(_row, enumerate(each.split(", "), 1))) for each in sentences]


def _row(numbered_word):
    number, (form, head, relation) = numbered_word[0], numbered_word[1].split()
    return f"{number}\t{form}\t_\tX\t_\t_\t{head}\t{relation}\t_\t_\n"


def test_conllu_files_get_the_attachment_scores_of_the_2018_shared_task(dtk, files):
    write(
        gold=conllu("Go 0 root", "It 3 nsubj:pass, was 3 aux, seen 0 root, today 3 obl, . 3 punct", "Sit 0 root"),
        predicted=conllu("Go 0 root", "It 3 nsubj, was 3 cop, seen 0 root, today 3 obl, . 4 punct"),
    )
    figures = scored(dtk, "gold", "predicted")
    assert (figures["uas"], figures["las"]) == (5 / 7, 4 / 7)
    assert {kind for kind, count in figures["errors"].items() if count} == {"head", "relation", "subtype"}
    assert [figures["by_label"][it]["matched"] for it in ("nsubj", "aux", "punct", "root")] == [1, 0, 0, 2]
    assert re.search(r"LAS +57.1%", dtk("errors", "gold", "predicted").out)
    write(phrases=["(S (VP (VB Go)))"])
    assert "one is a dependency tree" in dtk("errors", "gold", "phrases").err


def test_several_systems_give_what_each_gives_alone_from_files_or_saved_runs(dtk, files):
    write(second=[*GOLD[:3], PREDICTED[3], *GOLD[4:]])
    both = scored(dtk, "gold", "predicted", "second", "-o", "run.json")
    alone = [scored(dtk, "gold", name) for name in ("predicted", "second")]
    assert both["systems"] == [{"name": "predicted", **alone[0]}, {"name": "second", **alone[1]}]
    assert both["difference"]["f1"]["value"] == pytest.approx(alone[1]["f1"] - alone[0]["f1"])
    assert scored(dtk, "gold", "run-1.json", "run-2.json")["difference"] == both["difference"]
    by_evalb = scored(dtk, "gold", "predicted", "second", "--evalb")
    assert by_evalb["difference"]["f1"]["value"] == pytest.approx(1 - BY_EVALB["f1"], abs=5e-5)
    write(other=numbered(2))
    assert "made on other gold trees" in dtk("errors", "other", "run-1.json").err


def test_figures_keep_each_systems_tags_apart_and_compile(dtk, files):
    odd = "(S (NP (NN a_%&#)) (VP (VB \\x)))"
    for name, label in (("a$1", "NP"), ("b", "PP")):
        found = odd.replace("VP", label)
        run = parser_errors([odd], [found])
        run.notes[0] = Note(on_trees=(TreeNote(tree_key(found), "", (f"=only_{label}",)),))
        Path(f"{name}.json").write_text(parser_evaluation_text(run), encoding="utf-8")
    write(gold=[odd])
    for _ in range(2):
        assert dtk("errors", "gold", "a$1.json", "b.json", "--figures", "out").status == 0
    samples = [Path(f"out/sample-{number}.csv").read_text("utf-8").splitlines()[1:] for number in (1, 2)]
    assert [[row.split(",")[:4] for row in each] for each in samples] == [
        [[f"'=only_{label}", "1", "1", "100.0"]] for label in ("NP", "PP")
    ]
    assert all(ElementTree.parse(file) for file in Path("out").glob("*.svg"))
    Path("out/results.csv").write_text("mine")
    assert "--force" in dtk("errors", "gold", "b.json", "--figures", "out").err
    assert pages_compiled(Path("out/page.tex")) <= 3


def test_a_parsers_own_words_and_sentences_are_aligned_as_in_the_shared_task(dtk, files):
    """Its script counts 8 gold words, 7 predicted ones, 4 right heads and 3 right relations."""
    gold = conllu(
        "Go 0 root", "do 3 aux, not 3 advmod, stop 0 root", "e 2 compound, mail 0 root", "Sit 0 root, . 1 punct"
    )
    predicted = conllu("Go 0 root", "Do 3 cop, nt 3 advmod, stop 0 root", "email 0 root", "Sit 0 root", ". 0 root")
    token = "1-2\tdon't" + "\t_" * 8 + "\n"
    write(gold=[gold[0], token + gold[1], *gold[2:]], predicted=[predicted[0], token + predicted[1], *predicted[2:]])
    figures = scored(dtk, "gold", "predicted", "-o", "run.json")
    assert (figures["uas"], figures["las"], figures["exact"], figures["no_parse"]) == (8 / 15, 6 / 15, 1 / 4, 0)
    assert scored(dtk, "gold", "run.json", "gold")["difference"]["las"]["value"] == pytest.approx(9 / 15)
