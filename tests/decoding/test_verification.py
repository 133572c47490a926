import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dtk_core import Encoder, Grammar, Tree, decode, read_tree
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.verification import TOLERANCE, distance, verify
from tests.decoding.examples import LONG, TELESCOPE
from tests.strategies import trees


def flat_pair(boundary):
    words = [f"w{number}" for number in range(80)]
    return Tree("S", [Tree("NP", words[:boundary]), Tree("VP", words[boundary:])])


def chain(labels, below="a"):
    for label in reversed(labels):
        below = Tree(label, [below])
    return below


@pytest.mark.parametrize("lam", [0.4, 0.6, 0.7])
@pytest.mark.parametrize("tree", [TELESCOPE, LONG, chain("X" * 40), read_tree("(S a " * 40 + "a" + ")" * 40)])
def test_a_tree_verifies_against_its_own_vector(tree, lam):
    assert verify(tree, Encoder(1024, lam).encode(tree)).verified


def test_two_copies_of_one_deep_clause_verify():
    clause = chain("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    tree = Tree("S", [clause, clause])
    assert verify(tree, Encoder(1024, 0.2).encode(tree)).verified


@given(trees(), trees())
def test_distance_is_the_relative_gap_between_the_vectors(one, other):
    encoder = Encoder(256)
    target = encoder.encode(one)
    gap = np.linalg.norm(target.vector - encoder.encode(other).vector) / np.linalg.norm(target.vector)
    outcome = verify(other, target)
    assert outcome.distance == pytest.approx(gap, rel=1e-4)
    assert outcome.verified == (one == other)


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        (flat_pair(40), flat_pair(41), "weighs so little"),
        (chain("X" * 20 + "Y" + "X" * 20), chain("X" * 21 + "Y" + "X" * 19), "repeats itself"),
        (
            Tree("S", [chain("ABCDEFGHIJKLMNOPQRST" + end) for end in "XY"]),
            Tree("S", [chain("ABCDEFGHIJKLMNOPQRST" + end) for end in "YX"]),
            "repeats itself",
        ),
    ],
)
def test_the_mark_is_withheld_from_trees_that_share_a_vector(one, other, reason):
    encoded = Encoder(1024, 0.2).encode(one)
    assert one != other and one.words == other.words
    for tree in (one, other):
        outcome = verify(tree, encoded)
        assert outcome.distance <= TOLERANCE and not outcome.verified
        assert reason in outcome.verdict


@given(st.integers(1, 45), st.integers(2, 45), st.sampled_from([0.05, 0.2, 0.4, 0.6]))
def test_a_label_moved_along_a_chain_is_never_verified(above, below, lam):
    encoded = Encoder(256, lam).encode(chain("X" * above + "Y" + "X" * below))
    assert not verify(chain("X" * (above + 1) + "Y" + "X" * (below - 1)), encoded).verified


def test_siblings_that_trade_their_depths_are_not_verified():
    side = "(E (D a) (F (D a) (G (D a) ({} a))))"
    one, other = (read_tree(f"(S {side.format(x)} {side.format(y)})") for x, y in ("BC", "CB"))
    outcome = verify(other, Encoder(8192, 0.05).encode(one))
    assert outcome.distance <= TOLERANCE and not outcome.verified

    tree = read_tree("(S (E (F (B a))) (E (F (C a))))")
    result = decode(Encoder(4, 0.3).encode(tree), "cyk+", Grammar.from_trees([tree]))
    assert result.distance <= TOLERANCE and not result.verified


def flanked(tags):
    return read_tree("".join(f"(E (G ({tag} a)) " for tag in tags) + "a" + ")" * len(tags))


@st.composite
def rivals(draw):
    """Two trees that are made of the same pieces: two parts are swapped, or a layer is moved."""
    layers = st.sampled_from(
        ["(E {})", "(F {})", "(E (D a) {})", "(F {} (D a) (D a))", "(E (G (B a)) {})", "(E (G (C a)) {})"]
    )
    common, extra = draw(st.lists(layers, max_size=9)), draw(layers)
    left, right = ([*common, *draw(st.lists(layers, max_size=2))] for _ in "lr")
    if common and draw(st.booleans()):
        right[draw(st.integers(0, len(common) - 1))] = draw(layers)
    b, c = draw(st.sampled_from([("(B a)", "(C a)"), ("(B a)", "(B b)"), ("(H (B a))", "(H (C a) a)")]))
    top = draw(st.sampled_from(["(S {} {})", "(S {} (D a) (P {}))", "(S (P {} a a) (Q a a {}))"]))

    def inside(layers, text):
        for layer in layers:
            text = layer.format(text)
        return text

    changes = {
        "swap": [top.format(inside(left, x), inside(right, y)) for x, y in ((b, c), (c, b))],
        "move": [
            top.format(inside(left, x), inside(right, y)) for x, y in ((extra.format(b), b), (b, extra.format(b)))
        ],
        "slide": [inside([*left, *one, *left, *other, *left], b) for one, other in (([extra], []), ([], [extra]))],
    }
    return [read_tree(text) for text in changes[draw(st.sampled_from(sorted(changes)))]]


def test_no_swap_or_move_is_verified():
    unseen = []

    @settings(max_examples=300)
    @example([chain("XXXXXXXXYXXXXXX"), chain("XXXXXXYXXXXXXXX")], 1024, 0.05, 0)
    @example([flanked("BBCBCBBCBBCBBCB"), flanked("BBCBBCBBCBCBBCB")], 1024, 0.1, 0)
    @given(rivals(), st.sampled_from([4, 16, 64, 1024]), st.sampled_from([0.05, 0.1, 0.3, 0.6]), st.integers(0, 3))
    def check(pair, d, lam, seed):
        one, other = pair
        outcome = verify(other, Encoder(d, lam, seed).encode(one))
        assert one == other or not outcome.verified
        unseen.append(one != other and outcome.distance <= TOLERANCE)

    check()
    assert sum(unseen) > 40


def test_slight_noise_loses_the_mark():
    outcome = verify(TELESCOPE, Encoder(1024).encode(TELESCOPE).with_noise(0.001))
    assert not outcome.verified and "0.1%" in outcome.verdict


def test_nothing_is_near_a_vector_of_zeros():
    empty = replace(Encoder(64).encode(TELESCOPE), vector=np.zeros(64))
    assert distance(TELESCOPE, empty) == math.inf
    assert not verify(TELESCOPE, empty).verified


def test_a_vector_that_underflows_verifies_nothing():
    words = [f"w{number}" for number in range(100)]
    outcome = verify(Tree("NP", words), Encoder(64, 0.05).encode(Tree("S", words)))
    assert outcome.distance == 0 and not outcome.verified


def dog_beside(count):
    return Tree("S", [read_tree("(NP (DT the) (NN dog))"), *(f"w{number}" for number in range(count))])


def decoded(encoded, decoder, tree):
    return decode(encoded, decoder, Grammar.from_trees([tree]), vocabulary=tree.words, budget=0.05)


@pytest.mark.parametrize("count", [40, 80])
@pytest.mark.parametrize("decoder", ["cyk+", "residual", "wordless"])
def test_a_phrase_under_a_faint_parent_is_not_verified_as_the_whole(decoder, count):
    tree = dog_beside(count)
    result = decoded(Encoder(1024).encode(tree), decoder, tree)
    assert not result.verified
    assert "Verified" not in result.verdict


def test_with_no_sentence_a_faint_parent_shows_above_rounding_or_is_left_out_of_the_claim():
    faint, phrase = dog_beside(40), dog_beside(40).children[0]
    result = decoded(Encoder(1024).encode(faint).without_words(), "wordless", faint)
    assert (result.tree, result.verified) == (phrase, False)
    assert "more than rounding explains" in result.verdict
    alone = decoded(Encoder(1024).encode(phrase).without_words(), "wordless", phrase)
    assert alone.verified and "with a tag on every word" in alone.verdict


@pytest.mark.parametrize("copies", [2, 3])
@pytest.mark.parametrize(
    ("decoder", "with_words"), [*((decoder, True) for decoder in RECORDS), ("wordless", False)], ids=str
)
def test_the_sum_of_a_tree_with_itself_is_not_one_verified_tree(decoder, with_words, copies):
    one = Encoder(2048).encode(TELESCOPE, RECORDS[decoder].needs_binary)
    summed = sum([one] * (copies - 1), one)
    result = decoded(summed if with_words else summed.without_words(), decoder, TELESCOPE)
    assert not result.verified or len(result.trees) == copies
    assert result.verified == result.verdict.startswith("Verified")
