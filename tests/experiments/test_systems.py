import itertools

import numpy as np
import pytest
from scipy import stats

from dtk_core import InputError, compare_systems, read_tree
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.notes import Note, TreeNote, tree_key
from dtk_core.experiments.review.sampling import Sampling, tag_shares
from dtk_core.experiments.systems.paired_test import paired_test
from dtk_core.trees.binarizing import binarize
from tests.treebank import toy_trees

GOLD = "(S (NP (PRP I)) (VP (VBD saw) (NP (NNS men)) (PP (IN with) (NP (NNS hats)))))"
LOW_PP = "(S (NP (PRP I)) (VP (VBD saw) (NP (NP (NNS men)) (PP (IN with) (NP (NNS hats))))))"
RELABELLED = GOLD.replace("(PP", "(ADVP")


def counts(rng, wholes, chances):
    return {rate: dict(enumerate(zip(rng.binomial(wholes, it), wholes, strict=True))) for rate, it in chances.items()}


def gap(first, second):
    return np.divide(*np.sum(second, 0)) - np.divide(*np.sum(first, 0))


def test_on_few_sentences_p_is_that_of_trying_every_swap():
    rng = np.random.default_rng(0)
    a, b = (counts(rng, rng.integers(3, 12, 9), {"x": chance, "y": 0.7}) for chance in (0.5, 0.8))
    for rate, found in paired_test(a, b).items():
        pairs = list(zip(a[rate].values(), b[rate].values(), strict=True))
        gaps = [gap(*zip(*each, strict=True)) for each in itertools.product(*([it, it[::-1]] for it in pairs))]
        assert found.value == pytest.approx(gaps[0])
        assert found.p == pytest.approx(np.mean(np.abs(gaps) >= abs(gaps[0]) - 1e-12))


def test_on_many_sentences_each_rate_has_its_own_p_and_interval():
    rng, wholes = np.random.default_rng(1), np.full(400, 10)
    a = counts(rng, wholes, {"same": 0.8, "near": 0.8, "far": 0.8})
    b = counts(rng, wholes, {"same": 0.8, "near": 0.815, "far": 0.9})
    for rate, found in paired_test(a, b).items():
        peer = stats.ttest_rel(*([part / 10 for part, _ in side[rate].values()] for side in (b, a)))
        assert found.p == pytest.approx(peer.pvalue, abs=0.025)
        assert found.interval == pytest.approx(tuple(peer.confidence_interval()), abs=0.002)


def test_f1_is_tested_and_not_exact_match():
    figures = compare_systems([GOLD] * 20, [None] * 20, [LOW_PP] * 20).figures()
    assert figures["difference"]["exact"]["p"] == 1 and figures["difference"]["f1"]["p"] < 0.001
    assert figures["difference"]["f1"]["value"] == pytest.approx(12 / 13)


def test_costs_add_up_to_what_f1_lacks_and_gains_to_the_difference():
    found = compare_systems([GOLD] * 4, [LOW_PP, LOW_PP, None, GOLD], [GOLD, RELABELLED, GOLD, GOLD], names=["a", "b"])
    first, second = found.figures()["systems"]
    assert {kind: cost for kind, cost in first["costs"].items() if cost} == {
        "pp_attachment": 2 / 44,
        "no_parse": 6 / 44,
    }
    assert sum(second["costs"].values()) == pytest.approx(1 - second["f1"])
    assert sum(each.gain for each in found.gains_by_kind) == pytest.approx(second["f1"] - first["f1"])
    assert found.changes[:3] == ([2, 0], [1], [3]) and "b − a" in str(found)


def test_a_sentence_that_one_system_lacks_counts_for_none():
    other = "(S (NP (PRP we)) (VP (VBD sat)))"
    figures = compare_systems([GOLD, other], [GOLD, other.replace("sat", "sit")], [LOW_PP, other]).figures()
    assert (figures["sentences"], figures["unshared"], figures["systems"][1]["exact"]) == (1, 1, 0)
    with pytest.raises(InputError, match="a name for each"):
        compare_systems([GOLD], [GOLD], [GOLD], names=["one"])


def test_a_note_goes_with_the_tree_that_it_judges():
    notes = {GOLD: Note(("hard",), "", (TreeNote(tree_key(LOW_PP), "", ("low",)),))}
    runs = compare_systems([GOLD], [LOW_PP], [RELABELLED], [LOW_PP]).runs
    assert [run.notes_by_index(notes)[0].all_tags for run in runs] == [("low", "hard"), ("hard",), ("low", "hard")]
    assert tree_key(str(binarize(read_tree(GOLD)))) == tree_key(GOLD)


def test_a_sample_is_uniform_repeats_and_alone_gives_the_shares():
    trees = toy_trees(20)
    (run,) = compare_systems(trees, [None] * 10 + trees[10:]).runs
    drawn = [index for seed in range(500) for index in Sampling(3, seed).draw(run)]
    assert set(drawn) == set(range(10)) and stats.chisquare(np.bincount(drawn)).pvalue > 0.001
    sample = Sampling(4, 7).draw(run)
    assert Sampling(6, 7).draw(Findings(run.sentences, dict(reversed(run.results.items()))))[:4] == sample
    tagged = {at: Note(on_trees=(TreeNote("", "", ("x" if at == sample[0] else "y",)),)) for at in range(10)}
    share = tag_shares(sample, tagged)[-1]
    assert share[:3] == ("x", 1, 0.25)
    assert share.interval == pytest.approx(tuple(stats.binomtest(1, 4).proportion_ci(method="wilson")))
