import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtk_core import (
    GAP,
    Encoder,
    Grammar,
    InputError,
    Tree,
    Vocabulary,
    builtin_grammar,
    builtin_vocabulary,
    decode,
    read_tree,
    read_vocabulary,
)
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.diagnosis import Cause, VisibleError, what_if_runs
from dtk_core.decoding.residual.work import Work
from dtk_core.decoding.wordless.forest import Forest, Slot
from dtk_core.decoding.wordless.probes import slot_probes
from dtk_core.experiments.reconstruction.results import round_trip
from dtk_core.render.payloads.wordless import wordless_payload
from tests.decoding.examples import LONG, TELESCOPE

ENCODER = Encoder(2048)
WORDS = Vocabulary([*(f"other{number}" for number in range(500)), *sorted({*LONG.words, *TELESCOPE.words})])


def read_back(tree, vocabulary=WORDS, grammar=None, encoder=ENCODER, **options):
    return decode(encoder.encode(tree).without_words(), "wordless", grammar, vocabulary=vocabulary, **options)


def labels_of(tree):
    return Grammar(frozenset()).with_labels(Grammar.from_trees([tree]).inventory)


@pytest.mark.parametrize("grammar", [builtin_grammar(), labels_of(LONG)], ids=["hints", "labels alone"])
def test_words_order_and_tree_come_back(grammar):
    result = read_back(LONG, grammar=grammar)
    assert (result.tree, result.verified, result.scale) == (LONG, True, 1)


def test_the_words_beside_the_vector_are_never_read():
    misled = replace(ENCODER.encode(TELESCOPE), words=("other1", "other2"))
    assert decode(misled, "wordless", vocabulary=WORDS).tree == TELESCOPE


_tagged = st.builds(lambda tag, word: Tree(tag, [word]), st.sampled_from("tu"), st.sampled_from("abcd"))
_trees = st.recursive(
    _tagged, lambda below: st.builds(Tree, st.sampled_from("PQ"), st.lists(below, min_size=1, max_size=3)), max_leaves=7
)


@given(_trees)
@settings(max_examples=25)
def test_small_trees_that_repeat_themselves_come_back(tree):
    result = read_back(tree, list("abcd"), labels_of(tree), budget=0.1)
    assert (result.tree, result.verified) == (tree, True)


def test_a_wide_rule_that_no_grammar_has():
    tree = read_tree("(NP (DT the) (IN of) (JJ wet) (PRP I) (VBD saw) (NN man))")
    assert read_back(tree).tree == tree


def test_a_word_outside_the_vocabulary_is_a_gap_in_its_place():
    result = read_back(LONG, [word for word in WORDS.words if word not in ("ferry", "began")])
    assert result.tree == LONG.with_words(GAP if word in ("ferry", "began") else word for word in LONG.words)
    assert not result.verified
    assert "2 gaps" in result.verdict


def test_a_gap_is_diagnosed_and_adding_the_word_mends_it():
    attempt = Attempt(TELESCOPE, "wordless", builtin_grammar(), ENCODER, vocabulary=Vocabulary(TELESCOPE.words[1:]))
    result = round_trip(attempt)
    assert (result.diagnosis.cause, result.diagnosis.start) == (Cause.NOT_IN_VOCABULARY, 0)
    assert result.visible == VisibleError.WORDS
    assert next(what_if_runs(attempt)).fixes


def test_a_noisy_vector_ends_early_with_its_tree():
    result = decode(ENCODER.encode(TELESCOPE).with_noise(0.5), "wordless", vocabulary=WORDS)
    assert (result.tree, result.verified, result.budget_spent) == (TELESCOPE, False, False)


def test_binarised_and_unlexicalised_vectors():
    assert decode(ENCODER.encode(LONG, binarize=True), "wordless", vocabulary=WORDS).tree == LONG
    positions = replace(ENCODER, lexicalized=False)
    assert read_back(TELESCOPE, encoder=positions).tree == TELESCOPE.with_words("12345678")


def test_a_probe_measures_what_a_subtree_would_add_through_the_nodes_above():
    labels = ["S", "NP", "VP", "V"]
    encoded = Encoder(64).encode(TELESCOPE)
    forest = Forest(encoded, labels, Work(64, 0, 1))
    top, middle, verb = forest.new_phrase(0, (1, 2, 1), 0), forest.new_phrase(2, (3, 1), 0), forest.new_tag(3, "go", 0)
    forest.change([], top, bar=-np.inf)
    forest.change([(Slot(top, 1), middle)], middle, bar=-np.inf)
    open_, filled = (read_tree(f"(S NP (VP {child} NP) NP)", clean=False) for child in ("V", "(V go)"))
    own = encoded.encoder.vector(verb.item.tree)
    added = encoded.encoder.vector(filled) - encoded.encoder.vector(open_) - own
    assert slot_probes(forest)[Slot(middle, 0)].vector @ own == pytest.approx(added @ forest.residual, abs=1e-4)


def test_the_steps_are_the_real_ones_and_change_nothing():
    result = read_back(TELESCOPE, trace=True)
    assert replace(result, steps=()) == read_back(TELESCOPE)
    vector = ENCODER.encode(TELESCOPE).vector

    def open_slots(node, children):
        return node.label if children == [GAP] else Tree(node.label, children)

    for step in result.steps:
        left = vector - sum(ENCODER.vector(tree.fold(str, open_slots)) for tree in step.forest)
        assert step.distance == pytest.approx(np.linalg.norm(left) / np.linalg.norm(vector), abs=1e-4)
    payload = json.loads(wordless_payload(result, 2048))
    first, *_, last = payload["steps"]
    assert (first["forest"], first["distance"]) == ([], 1)
    assert tuple(filter(None, (payload["nodes"][str(name)].get("word") for name in last["forest"]))) == TELESCOPE.words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("dog\n\n  Café \n#\n", ("dog", "Café", "#")),
        ("the\t120\n1990 3\n", ("the", "1990")),
        ("(\n)\n[\n(a)\n", ("(", "-LRB-", ")", "-RRB-", "[", "(a)", "-LRB-a-RRB-")),
        ("( (S (NP-SBJ (-NONE- *)) (VP (VB Go) (RB on))) )", ("Go", "on")),
        ("1\tHi\thi\tINTJ\t_\t_\t0\troot\t_\t_\n\n", ("Hi",)),
    ],
)
def test_a_vocabulary_is_a_word_a_line_or_a_treebank(text, words):
    assert read_vocabulary(text).words == words


@pytest.mark.parametrize(
    ("text", "message"), [("dog\nthe cat sat\n", "line 2"), ("\n", "at least one"), ("(S (NP a b)", "bracket")]
)
def test_anything_else_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_vocabulary(text, "words.txt")


def test_the_built_in_vocabulary_has_everyday_words_names_and_signs():
    words = builtin_vocabulary()
    assert len(words.words) > 30_000
    assert all(word in words for word in ("The", "umbrellas", "Mary", "n't", "#", "1984", "colour", "color"))
