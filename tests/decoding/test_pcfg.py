"""The PCFG decoder, against the textbook CKY and against brute force."""

import math
from dataclasses import replace

import numpy as np
import pytest

import dtk_core as dtk
from dtk_core.decoding.diagnosis import Cause
from dtk_core.decoding.pcfg.chart import log_probability
from dtk_core.decoding.pcfg.model import model_of
from dtk_core.decoding.scale import cosine
from dtk_core.trees.notations.writing import grammar_text
from dtk_core.trees.scoring.scores import Score, score_brackets

RULES = """
S -> NP VP [0.9] | VP [0.1]
VP -> V NP [0.5] | VP PP [0.2] | V NP PP [0.15] | V [0.15]
NP -> Det N [0.4] | NP PP [0.35] | 'I' [0.15] | N [0.1]
PP -> P NP [0.8] | 'with' NP [0.2]
V -> 'saw' [1.0]
Det -> 'the' [1.0]
N -> 'man' [0.4] | 'hill' [0.3] | 'saw' [0.1] | 'telescope' [0.2]
P -> 'on' [0.7] | 'with' [0.3]
"""
WRITTEN = dtk.read_grammar(RULES)
READINGS = dtk.cky("I saw the man on the hill with the telescope", RULES).best(100)
TREES = dtk.load_treebank()
SHORT = [tree for tree in TREES if 8 <= tree.width <= 16][:12]
ENCODER = dtk.Encoder(1024)


def decoded(vector, words, grammar=None, encoder=ENCODER, **settings):
    return dtk.decode(dtk.EncodedTree(vector, words, encoder), "pcfg", grammar, **settings)


@pytest.mark.parametrize("sentence", ["saw", "I saw the saw with the man", "saw man on hill on the hill with saw"])
def test_without_trust_it_gives_the_textbook_parse(sentence):
    best = dtk.cky(sentence, RULES).best(1)[0]
    found = decoded(np.ones(1024), sentence.split(), WRITTEN, trust=0).candidates[0]
    assert found.log_probability == pytest.approx(math.log(best.probability), abs=0.01)
    assert found.tree in [tree for tree, chance in dtk.cky(sentence, RULES).best(50) if chance > best.probability / 2]


def test_a_tree_has_the_textbook_probability():
    for tree, probability in READINGS:
        assert log_probability(model_of(WRITTEN), tree) == pytest.approx(math.log(probability), abs=0.01)


@pytest.mark.parametrize(("lexicalized", "binarized"), [(True, False), (False, False), (True, True)])
def test_an_exact_vector_overrules_the_grammar_at_any_scale(lexicalized, binarized):
    encoder = replace(ENCODER, lexicalized=lexicalized)
    for (tree, _), scale in zip(READINGS[::-3], (1, 1e-3, 50, 0.7), strict=False):
        own = encoder.encode(tree, binarized)
        result = dtk.decode(replace(own, vector=scale * own.vector), "pcfg", WRITTEN)
        assert (result.tree, result.verified) == (tree, True) and result.scale == pytest.approx(scale, rel=1e-3)


def test_with_all_trust_a_mixture_gives_the_nearest_of_all_parses():
    vectors, chance = np.stack([ENCODER.encode(tree).vector for tree, _ in READINGS]), np.random.default_rng(0)
    for _ in range(8):
        mixture = chance.dirichlet(np.full(len(vectors), 0.1)) @ vectors
        found = decoded(mixture, READINGS[0].tree.words, WRITTEN, trust=100).tree
        nearest = max(cosine(vector, mixture) for vector in vectors)
        assert cosine(ENCODER.encode(found).vector, mixture) == pytest.approx(nearest, abs=0.005)


def test_default_trust_follows_a_vector_as_far_as_it_knows_the_sentence():
    def f1(vectors, **settings):
        found = (decoded(vector, tree.words, **settings).tree for vector, tree in zip(vectors, SHORT, strict=True))
        return Score.total(map(score_brackets, SHORT, found)).f1

    own = [ENCODER.encode(tree).vector for tree in SHORT]
    mean = np.mean([encoded.vector / encoded.norm for encoded in map(ENCODER.encode, TREES[80:])], axis=0)
    alone = f1(own, trust=0)
    assert 0.7 < alone < 0.95 and f1(own) == 1 and abs(f1([mean] * len(own)) - alone) < 0.04
    assert f1([0.1 * vector / np.linalg.norm(vector) + 0.2 * mean for vector in own]) > alone + 0.03


@pytest.mark.parametrize(
    "grammar", [None, WRITTEN, dtk.Grammar.from_trees(TREES[:2])], ids=["built-in", "rules", "tiny"]
)
@pytest.mark.parametrize("sentence", ["the", ") , , the the Zorblax 3.5 日本語", "on on on"])
def test_any_words_and_vector_give_a_whole_tagged_tree(grammar, sentence):
    for vector in (np.zeros(1024), np.random.default_rng(1).normal(size=1024)):
        tree = decoded(vector, sentence.split(), grammar).tree
        assert [node.children[0] for node in tree.nodes() if node.is_preterminal] == sentence.split()
        assert grammar is None or tree.label == "S"


def test_a_phrase_that_the_grammar_lets_be_empty_is_left_out():
    rules = "S -> Det Adjs N\nAdjs -> Adj Adjs [0.3] | ε [0.7]\nDet -> 'the'\nAdj -> 'big'\nN -> 'dog'"
    for sentence, tree in (
        ("the dog", "(S (Det the) (N dog))"),
        ("the red dog", "(S (Det the) (Adjs (Adj red)) (N dog))"),
    ):
        assert str(decoded(np.zeros(1024), sentence.split(), dtk.read_grammar(rules)).tree) == tree
    found = decoded(np.zeros(1024), ["the", "big", "dog"], dtk.read_grammar(rules)).candidates[0]
    assert found.log_probability == pytest.approx(math.log(0.3 * 0.7), abs=0.01)


@pytest.mark.parametrize(("opening", "closing"), [("``", "''"), ("“", "”"), ('"', '"')])
def test_quotes_are_tagged_in_any_spelling(opening, closing):
    treebank = dtk.read_trees("(S (`` ``) (NP (PRP we)) (VP (VBD won)) ('' ''))\n(S (NP (PRP we)) (VP (VBD won)))")
    words = [opening, "we", "won", closing]
    tree = dtk.cky(words, dtk.CFG.from_trees([*treebank * 5, *TREES[:30]]), unknown_words=True).best(1)[0].tree
    for found in (tree, decoded(np.zeros(1024), words).tree):
        assert [node.label for node in found.nodes() if node.is_preterminal] == ["``", "PRP", "VBD", "''"]


def test_it_states_its_length_limit():
    with pytest.raises(dtk.LimitError, match="121, and the limit is 120"):
        decoded(np.ones(1024), ["word"] * 121)


@pytest.mark.parametrize("grammar", [WRITTEN, dtk.Grammar.from_trees(TREES[:20]), dtk.builtin_grammar()])
def test_counts_are_saved_with_the_rules(grammar):
    again = dtk.read_grammar(grammar_text(grammar) + grammar.counts.text, clean=False)
    assert again == grammar and again.counts == grammar.counts and again.counts.uses == grammar.counts.uses


def test_damaged_counts_name_their_line():
    with pytest.raises(dtk.InputError, match=r"line 3.*damaged"):
        dtk.read_grammar('S -> \'a\'\n#: rule counts 1\n#: ["","S",[-1," a"]]\n')


def test_attempts_differ_where_only_the_probabilities_do():
    other = dtk.read_grammar(RULES.replace("[0.35]", "[0.01]"))
    one, two = (dtk.Attempt(READINGS[0].tree, "pcfg", grammar) for grammar in (WRITTEN, other))
    assert other == WRITTEN and one != two and one.but(decoder="cyk+") == two.but(decoder="cyk+")


def test_a_failure_is_put_down_to_the_vector_or_to_the_grammar():
    likeliest, gold = READINGS[0].tree, READINGS[-1].tree

    def cause(decoder, vector_of, **settings):
        given = ENCODER.encode(vector_of)
        return dtk.diagnose(dtk.Attempt.of(dtk.Setup(decoder).but(**settings), gold, WRITTEN, given=given)).cause

    assert {cause(decoder, likeliest) for decoder in ("pcfg", "residual", "cyk+")} == {Cause.VECTOR}
    assert cause("pcfg", gold, trust=0) == cause("pcfg", likeliest, trust=0) == Cause.OVERRULED


def test_textbook_cky_can_tag_unknown_words():
    grammar, sentence = dtk.CFG.from_trees(TREES), "The zorblaxes glorped in Quuxland ."
    assert not dtk.cky(sentence, grammar).count
    tree = dtk.cky(sentence, grammar, unknown_words=True).best(1)[0].tree
    assert [node.label for node in tree.nodes() if node.is_preterminal] == ["DT", "NNS", "VBD", "IN", "NNP", "."]
