import json
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtk_core.base.errors import Cancelled, DtkError, InputError
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.diagnosis import Cause
from dtk_core.experiments.reconstruction import paper, samples
from dtk_core.experiments.reconstruction.axes import at_length
from dtk_core.experiments.reconstruction.breakdown import GROUPINGS, break_down
from dtk_core.experiments.reconstruction.plan import Selection, Setup, make_plan
from dtk_core.experiments.reconstruction.results import Evaluation, Result
from dtk_core.experiments.reconstruction.running import evaluate
from dtk_core.experiments.reconstruction.saved import evaluation_text, load_evaluation, read_evaluation
from dtk_core.experiments.reconstruction.summary import Summary, wilson_interval
from dtk_core.experiments.reconstruction.sweeps import chance_map, sweep_points
from dtk_core.experiments.reconstruction.tables import sentence_table
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.notes import Note
from dtk_core.experiments.systems.comparison import SystemComparison
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.reading import gather, read_tree, read_trees
from dtk_core.trees.scoring.scores import Score
from tests.treebank import toy_trees

TREES = toy_trees(16)
GRAMMAR = Grammar.from_trees(TREES)
SAVED_RUN = Path(__file__).with_name("saved_run_1.json")


@pytest.fixture(scope="module")
def evaluation():
    return evaluate(make_plan(TREES, Setup("cyk+").varied(d=[128, 512]), GRAMMAR))


def test_results_equal_decoding_each_tree_alone_and_causes_sum_to_the_failures(evaluation):
    for setup, results in zip(evaluation.plan.setups, evaluation.runs, strict=True):
        exact = [Attempt.of(setup, tree, GRAMMAR).run().tree == tree for tree in TREES]
        summary = Summary(results.values())
        assert [results[index].exact for index in range(len(TREES))] == exact
        assert summary.causes.total() == summary.visible_errors.total() == exact.count(False)
    assert 0 < Summary(evaluation.runs[0].values()).failures < len(TREES)


def test_the_plan_splits_then_filters_then_limits_and_says_so():
    trees = read_trees("(A (B a)) (C (B a)) (D (B a) (B b) (B c)) (E (B a)) (F (B a))")
    plan = make_plan(trees, [Setup("cyk")], selection=Selection(split=0.4, max_words=2, limit=1))
    assert [sentence.text for sentence in plan.sentences] == ["(E (B a))"]
    assert plan.grammar.phrase_labels == ("A", "C")
    assert plan.notices == (
        "the run takes 1 of 5 trees: 2 went into the grammar; 1 had more than 2 words; 1 came after the first 1",
    )
    added = make_plan(trees, [Setup("cyk")], selection=Selection(split=0.4, limit=1, add_test_rules=True))
    assert added.grammar.phrase_labels == ("A", "C", "D")


def test_a_refused_tree_is_a_failure_with_its_reason():
    huge = read_tree("(S " + "(A (B w) (B w)) " * 150 + ")")
    (result,) = evaluate(make_plan([huge], [Setup("cyk+").but(lam=1.0, d=64)], GRAMMAR)).runs[0].values()
    assert result.diagnosis.cause == Cause.NOT_REPRESENTABLE
    assert "overflows" in result.diagnosis.explanation


def test_a_cancelled_run_keeps_what_finished_and_goes_on_to_the_same_result(evaluation):
    def cancel_at_five(done, total):
        if done == 5:
            raise Cancelled

    partial = Evaluation(evaluation.plan)
    with pytest.raises(Cancelled):
        evaluate(partial, progress=cancel_at_five)
    reopened = read_evaluation(evaluation_text(partial))
    assert reopened.done == 5
    assert evaluate(reopened).runs == evaluation.runs


def test_the_residual_decoder_runs_once_for_every_p():
    runs = evaluate(make_plan(TREES[:1], Setup("residual").varied(p=[1.5, 2]), GRAMMAR)).runs
    assert runs[0][0] is runs[1][0]


def test_saving_and_opening_changes_nothing(evaluation):
    noted = Evaluation(evaluation.plan, evaluation.runs, {3: Note(("<b>", "=1+1"), 'é "so"\nand')})
    assert read_evaluation(evaluation_text(noted)) == noted


def test_a_run_saved_in_version_1_still_opens():
    saved = load_evaluation(SAVED_RUN)
    assert saved.plan.setups[0] == Setup("cyk+").but(d=512)
    assert saved.notes == {1: Note(("attachment",), "by the pond")}
    assert [result.exact for result in saved.runs[0].values()] == [True, True, True, True]


@settings(max_examples=150)
@given(st.data())
def test_a_damaged_run_is_refused_or_fully_usable(data):
    holder = document = json.loads(SAVED_RUN.read_text("utf-8"))
    key = data.draw(st.sampled_from(list(holder)))
    while isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 5)):
        holder = holder[key]
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    holder[key] = data.draw(st.sampled_from([None, -1, 0, 7, 10**400, 1e999, "", "(", "\ud800", [], {}, [[]], True]))
    if data.draw(st.booleans()):
        del holder[key]
    with suppress(InputError):
        opened = read_evaluation(json.dumps(document))
        assert read_evaluation(evaluation_text(opened)) == opened
        assert len(list(sentence_table(opened.plan, opened.result_at, opened.notes)[1])) == opened.done
        json.dumps(Summary(opened.runs[0].values()).figures(), allow_nan=False)


@pytest.mark.parametrize("by", GROUPINGS)
def test_every_failure_is_in_one_group(evaluation, by):
    results = evaluation.runs[0]
    groups = break_down(evaluation.plan.sentences, results, by, dict.fromkeys(results, Note(("<b>$a$",))))
    assert sorted(index for group in groups for index in group.failed) == [i for i in results if not results[i].exact]


def test_a_tree_is_cut_or_continued_to_a_length():
    tree = read_tree("(S (NP (DT the) (NN tide)) (VP (VBD turned)))")
    assert at_length(tree, 3, []) == tree and at_length(tree, 1, []) == read_tree("(S (NP (DT the)))")
    assert at_length(tree, 5, [tree]) == read_tree(f"(S {tree} (S (NP (DT the) (NN tide))))")


def test_comparison_pairs_sentences_by_their_trees(evaluation):
    later = evaluate(make_plan(TREES[:3:-1], evaluation.plan.setups[1:], GRAMMAR))
    runs = [Findings(each.sentences, each.runs[0], each.plan.setups[0]) for each in (evaluation, later)]
    comparison = SystemComparison.of(["low", "high"], runs)
    low, high = evaluation.runs
    better = [str(TREES[index]) for index in range(4, 16) if high[index].score.f1 > low[index].score.f1]
    assert better and sorted(later.sentences[index].text for index in comparison.changes.better) == sorted(better)
    assert comparison.unshared == 4


def test_wilsons_interval_agrees_with_scipy():
    from scipy.stats import binomtest

    assert wilson_interval(7, 20) == pytest.approx(tuple(binomtest(7, 20).proportion_ci(method="wilson")))


def test_the_interval_of_recall_agrees_with_a_bootstrap_over_sentences():
    chance = np.random.default_rng(0)
    gold = chance.integers(5, 30, 300)
    matched = np.where(chance.random(300) < 0.3, gold // 3, gold)
    summary = Summary(Result(Score(1, 0, int(a), int(a), int(b)), 0.0) for a, b in zip(gold, matched, strict=True))
    draws = chance.integers(0, 300, (2000, 300))
    expected = np.quantile(matched[draws].sum(1) / gold[draws].sum(1), [0.025, 0.975])
    assert summary.interval("recall") == pytest.approx(expected, abs=0.005)


def test_the_papers_tables_match_its_prose():
    def best(measure, decoder, lexicalized):
        points = paper.paper_points(measure)
        return max(each.value for each in points if (each.decoder, each.lexicalized) == (decoder, lexicalized))

    assert (best("exact", "cyk", True), best("exact", "cyk", False)) == (0.9254, 0.958)
    assert (best("exact", "cyk-debinarized", True), best("exact", "cyk-debinarized", False)) == (0.724, 0.726)
    assert (best("precision", "cyk+", True), best("precision", "cyk+", False)) == (0.989, 0.991)
    assert len(paper.paper_points("recall")) == 70


def test_sweeps(evaluation):
    low, high = sweep_points(evaluation, "exact")
    assert (low.d, high.d) == (128, 512)
    assert low.interval[0] < low.value < high.value
    small, large = chance_map(TREES[0], GRAMMAR, Setup("cyk"), [8, 2048], [2.0], [3, 4])
    assert (small.failed_seeds, large.successes) == ((3, 4), 2)


def test_the_penn_sample_comes_from_nltks_search_path_or_its_downloader(tmp_path, monkeypatch):
    import nltk

    def refuse(*arguments, **options):
        raise ValueError("no network")

    def deliver(*arguments, **options):
        (tmp_path / "corpora").mkdir()
        with zipfile.ZipFile(tmp_path / "corpora" / "treebank.zip", "w") as archive:
            archive.writestr("treebank/combined/wsj_0001.mrg", "( (S (NP-SBJ (NN Tea)) (VP (VBD cooled))) )")
            archive.writestr("treebank/combined/README", "Not a tree.")

    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    with pytest.raises(DtkError, match="NLTK_DATA"):
        list(samples.find_in_sample("penn"))
    monkeypatch.setattr(nltk, "download", refuse)
    with pytest.raises(DtkError, match="no network"):
        samples.download_penn_sample()
    monkeypatch.setattr(nltk, "download", deliver)
    samples.download_penn_sample()
    assert gather(samples.find_in_sample("penn")).trees == [read_tree("(S (NP (NN Tea)) (VP (VBD cooled)))")]
