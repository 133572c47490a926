import json
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtk_core import Encoder, Grammar, InputError, Rule, Tree, builtin_grammar, decode, read_tree
from dtk_core.base.errors import Cancelled
from dtk_core.charts.trace import Fate
from dtk_core.decoding.residual.reporting import MOST_PASSES
from dtk_core.decoding.verification import TOLERANCE, distance
from dtk_core.trees.grammars.grammar import ANY_WORD
from tests.decoding.examples import LONG, TELESCOPE
from tests.strategies import AWKWARD_LABELS, trees

TYPED_IN_CLASS = {
    "one word": "(NN hello)",
    "no tags": "(S (NP John) (VP saw (NP the man (PP with (NP a telescope)))))",
    "unary chain": "(S (VP (S (VP (S (NP (NP (NP (NN rain)))))))))",
    "one label in a chain": "(S " * 10 + "a" + ")" * 10,
    "buffalo": "(S (NP (NP (NN buffalo) (NN buffalo)) (SBAR (S (NP (NN buffalo) (NN buffalo)) (VP (VB buffalo)))))"
    " (VP (VB buffalo) (NP (NN buffalo) (NN buffalo))))",
    "buffalo without tags": "(S (NP (NP buffalo buffalo) (SBAR (NP buffalo buffalo) (VP buffalo)))"
    " (VP buffalo (NP buffalo buffalo)))",
    "left branching": "(S " * 10 + "a" + " a)" * 10,
    "flat": "(S a b c d e f g h i j k l)",
    "tag and phrase": "(N (N (N toy) (N car)) (N (N repair) (N shop)))",
    "word like a label": "(S (NP NP) (VP (VB S) VP))",
    "other labels": "(F (SN (Art Il) (N gatto) (Agg nero)) (SV (V dorme) (SP (Prep sotto) (SN (Art il) (N tavolo)))))",
}


def labels_for(tree):
    return builtin_grammar() | Grammar.from_trees([tree])


@pytest.mark.parametrize("lam", [0.4, 0.7])
@pytest.mark.parametrize("name", TYPED_IN_CLASS)
def test_trees_typed_in_class_come_back(name, lam):
    tree = read_tree(TYPED_IN_CLASS[name], clean=False)
    result = decode(Encoder(4096, lam).encode(tree), "residual", labels_for(tree))
    assert result.tree == tree and result.verified and not result.budget_spent


@pytest.mark.parametrize(
    ("encoder", "binarize"),
    [
        (Encoder(1024), False),
        (Encoder(3001), False),
        (Encoder(65536), False),
        (Encoder(4096, lexicalized=False), False),
        (Encoder(4096, seed=7), True),
    ],
)
def test_every_kind_of_vector_is_decoded(encoder, binarize):
    result = decode(encoder.encode(LONG, binarize), "residual")
    assert result.tree == LONG and result.verified


def test_a_sentence_of_a_hundred_words():
    clauses = [LONG.with_words(f"{word}{copy}" for word in LONG.words) for copy in range(4)]
    tree = Tree("S", clauses)
    assert tree.width > 100
    assert decode(Encoder().encode(tree), "residual").tree == tree


def test_rules_play_no_part():
    tags = {Rule(tag, (ANY_WORD,)) for tag in builtin_grammar().tags}
    nonsense = {Rule(label, (label, label)) for label in builtin_grammar().phrase_labels}
    encoded = Encoder(2048).encode(LONG)
    assert decode(encoded, "residual", Grammar(tags | nonsense)) == decode(encoded, "residual")


def test_a_tag_may_head_a_phrase_and_a_phrase_label_may_tag():
    tree = read_tree("(S (NP rain) (VBD (VBD fell) (RB hard)))")
    assert decode(Encoder(2048).encode(tree), "residual").tree == tree


def test_a_thousand_labels():
    many = Grammar({Rule(f"L{number}", (ANY_WORD,) if number % 2 else ("S",)) for number in range(1000)})
    assert decode(Encoder(2048).encode(TELESCOPE), "residual", builtin_grammar() | many).tree == TELESCOPE


@settings(max_examples=40)
@given(trees(labels=AWKWARD_LABELS), st.booleans())
def test_any_small_tree_comes_back(tree, binarize):
    assert decode(Encoder(4096).encode(tree, binarize), "residual", Grammar.from_trees([tree])).tree == tree


def test_a_verified_tree_is_the_right_one_and_encodes_to_the_vector():
    marks = set()

    @given(trees(), st.sampled_from([4, 5, 32, 128, 512]), st.sampled_from([0.05, 0.4, 0.6, 1.0]))
    def check(tree, d, lam):
        encoded = Encoder(d, lam).encode(tree)
        result = decode(encoded, "residual", Grammar.from_trees([tree]), budget=0.03)
        assert result.tree.words == tree.words
        gap = distance(result.tree, encoded)
        assert result.distance == pytest.approx(gap, rel=1e-3, abs=2e-6)
        assert not result.verified or (gap <= TOLERANCE and result.tree == tree)
        marks.add((result.verified, result.tree == tree))

    check()
    assert marks >= {(True, True), (False, False)}, "the cases must hold both a verified tree and a wrong one"


def test_candidates_are_distinct_and_nearest_first():
    encoded = Encoder(256).encode(LONG)
    candidates = decode(encoded, "residual", budget=0.1).candidates
    assert len({candidate.tree for candidate in candidates}) == len(candidates) > 1
    assert all(one.distance <= other.distance for one, other in pairwise(candidates))
    for candidate in candidates:
        assert candidate.dot == pytest.approx(encoded.encoder.vector(candidate.tree) @ encoded.vector, rel=1e-3)


@pytest.mark.parametrize("level", [0.001, 0.3, 1.0])
def test_a_noisy_vector_gives_the_tree_unverified_with_budget_to_spare(level):
    result = decode(Encoder(4096).encode(TELESCOPE).with_noise(level), "residual")
    assert result.tree == TELESCOPE and not result.verified and not result.budget_spent


def test_a_missing_label_spoils_only_its_own_part():
    tree = read_tree("(S (NP (DT the) (NN cat)) (VP (VBD chased) (NP (DT a) (Noun mouse))))")
    result = decode(Encoder(2048).encode(tree), "residual", budget=0.1)
    assert not result.verified and result.tree.children[0] == tree.children[0]


def test_more_budget_finds_what_less_cannot():
    encoded = Encoder().encode(LONG)
    hurried = decode(encoded, "residual", budget=0.01)
    assert hurried.budget_spent and not hurried.verified and hurried.tree.words == LONG.words
    assert decode(encoded, "residual").verified


@pytest.mark.parametrize("value", [0.0, 1e-30, 1.0, 1e14])
def test_a_vector_that_holds_no_tree(value):
    encoded = replace(Encoder(128).encode(TELESCOPE), vector=np.full(128, value))
    result = decode(encoded, "residual", budget=0.05, trace=True)
    assert not result.verified and result.tree.words == TELESCOPE.words


def test_no_labels_is_refused():
    with pytest.raises(InputError, match="labels"):
        decode(Encoder(64).encode(TELESCOPE), "residual", Grammar(frozenset()))


def test_progress_can_cancel():
    def cancel(done, total):
        assert 0 < done <= total
        raise Cancelled

    with pytest.raises(Cancelled):
        decode(Encoder().encode(LONG), "residual", progress=cancel)


@pytest.mark.parametrize("d", [64, 512, 4096])
def test_watching_changes_nothing(d):
    encoded = Encoder(d).encode(LONG)
    watched = decode(encoded, "residual", budget=0.15, trace=True)
    assert replace(watched, trace=None) == decode(encoded, "residual", budget=0.15)
    assert len(watched.trace.passes) <= MOST_PASSES
    assert (watched.trace.passes[-1].tree, watched.trace.passes[-1].distance) == (watched.tree, watched.distance)


def test_the_trace_shows_the_residual_falling_to_zero():
    encoded = Encoder(2048).encode(LONG)
    passes = decode(encoded, "residual", trace=True).trace.passes
    assert len(passes) > 2 and passes[-1].distance <= TOLERANCE
    assert all(earlier.distance > later.distance for earlier, later in pairwise(passes))
    for one in passes:
        assert one.note and one.distance == pytest.approx(distance(one.tree, encoded), abs=1e-5)
        assert all(
            decision.tree.words == LONG.words[cell.start : cell.end]
            for cell in one.cells
            for decision in cell.decisions
        )
    kept = {
        (decision.tree, cell.start, cell.end)
        for cell in passes[-1].cells
        for decision in cell.decisions
        if decision.fate is Fate.KEPT
    }
    assert kept == set(LONG.spans())


def test_separate_processes_give_the_same_results(tmp_path):
    def dtk(*arguments):
        command = [sys.executable, "-m", "dtk_core", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout

    (tmp_path / "trees.mrg").write_text(f"{TELESCOPE}\n{LONG}\n", encoding="utf-8")
    dtk("encode", "trees.mrg", "-d", "256", "-o", "v.npz")
    theirs = json.loads(dtk("decode", "v.npz", "--budget", "0.1", "--json"))["results"]
    ours = [decode(Encoder(256).encode(tree), "residual", budget=0.1) for tree in (TELESCOPE, LONG)]
    assert [result.verified for result in ours] == [True, False]
    assert [(one["tree"], one["verified"]) for one in theirs] == [(str(one.tree), one.verified) for one in ours]


@pytest.mark.parametrize(
    ("tree", "lam"),
    [
        (Tree("S", [f"w{number}" for number in range(400)]), 0.05),
        (Tree("S", [Tree("NP", [Tree("NN", [f"w{number}"])] * 20) for number in range(20)]), 0.5),
        (Tree("S", [Tree("NN", [f"w{number}"]) for number in range(70)]), 1.0),
        (read_tree("(S " * 490 + "a" + ")" * 490), 0.9),
    ],
    ids=["underflow", "400 words", "near overflow", "deep"],
)
def test_extreme_trees_end_with_an_honest_answer(tree, lam):
    result = decode(Encoder(64, lam).encode(tree), "residual", budget=0.01, trace=True)
    assert result.tree.words == tree.words and not result.verified and result.distance >= 0
