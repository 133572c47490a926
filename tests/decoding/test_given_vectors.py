"""Vectors at other scales, worn down, added and blended."""

from dataclasses import replace

import numpy as np
import pytest

from dtk_core import Encoder, Grammar, InputError, Tree, builtin_grammar, decode, read_tree
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.mixing import blends
from dtk_core.decoding.scale import estimate_scale
from tests.decoding.examples import LONG, TELESCOPE

ENCODER = Encoder(4096)
OTHER_READING = read_tree(
    "(S (NP (PRP I)) (VP (VBD saw) (NP (NP (DT the) (NN man)) (PP (IN with) (NP (DT the) (NN telescope))))) (. .))"
)
BUFFALO = read_tree("(S (NP (NNS fish) (NNS fish)) (VP (VBP fish) (S (VP (VBP fish) (NP (NNS fish) (NNS fish))))))")
WORDS = [*LONG.words, *TELESCOPE.words, "fish"]


def times(encoded, factor):
    return replace(encoded, vector=encoded.vector * np.float32(factor))


@pytest.mark.parametrize("factor", [1e-25, 1e-6, 0.15, 0.9, 2, 700, 1e12])
@pytest.mark.parametrize("decoder", list(RECORDS)[1:])
def test_every_decoder_finds_the_scale(decoder, factor):
    encoded = times(ENCODER.encode(TELESCOPE, decoder == "cyk-debinarized"), factor)
    result = decode(encoded, decoder, Grammar.from_trees([TELESCOPE]), vocabulary=WORDS)
    assert (result.tree, result.verified) == (TELESCOPE, True)
    assert result.scale == pytest.approx(factor, rel=1e-4)
    assert f"{factor:.3g} times" in result.verdict


@pytest.mark.parametrize("decoder", ["residual", "wordless"])
def test_repeated_words_do_not_pass_for_a_scale(decoder):
    for factor in (1, 0.1):
        result = decode(times(ENCODER.encode(BUFFALO), factor), decoder, vocabulary=WORDS)
        assert (result.tree, result.scale) == (BUFFALO, pytest.approx(factor, rel=1e-4))


@pytest.mark.parametrize("d", [16, 64, 256, 1024, 8192])
@pytest.mark.parametrize("lam", [0.2, 0.6, 1.0])
def test_our_own_vectors_are_never_rescaled(d, lam):
    for tree in (TELESCOPE, LONG, BUFFALO, read_tree("(S (NP the dog) (VP ran))")):
        for noise in (0, 1):
            encoded = Encoder(d, lam).encode(tree).with_noise(noise)
            assert estimate_scale(encoded, builtin_grammar().tags).scale == 1


def test_nor_are_long_sentences_in_few_numbers():
    for seed in range(25):
        encoded = Encoder(256, 0.4, seed).encode(Tree("S", [LONG, TELESCOPE]))
        assert estimate_scale(encoded, builtin_grammar().tags).scale == 1


def test_rounded_numbers_are_measured_at_their_true_scale():
    encoded = ENCODER.encode(TELESCOPE)
    result = decode(replace(encoded, vector=(548 * encoded.vector).astype(np.float16)), budget=0.05)
    assert (result.tree, result.verified) == (TELESCOPE, False)
    assert result.scale == pytest.approx(548, rel=1e-3)
    assert result.distance < 1e-3


@pytest.mark.parametrize("decoder", ["cyk+", "residual", "wordless"])
def test_another_seed_is_called_noise(decoder):
    misread = replace(ENCODER.encode(TELESCOPE), encoder=replace(ENCODER, seed=1))
    result = decode(misread, decoder, vocabulary=WORDS, budget=0.02)
    assert result.is_noise
    assert "nothing in this vector stands above the noise" in result.verdict
    assert "seed other than 1" in result.verdict


def test_a_tree_without_tags_is_not_called_noise():
    tree = read_tree("(S (NP the dog) (VP ran home))")
    result = decode(ENCODER.encode(tree).with_noise(0.3), budget=0.05)
    assert (result.tree, result.is_noise) == (tree, False)


def test_fewer_bits_and_dropped_numbers():
    encoded = ENCODER.encode(TELESCOPE)
    assert np.array_equal(np.sign(encoded.with_bits(1).vector), np.sign(encoded.vector))
    assert [len(set(encoded.with_bits(bits).vector)) for bits in (1, 2, 3)] == [2, 4, 8]
    losses = [np.linalg.norm(encoded.with_bits(bits).vector - encoded.vector) / encoded.norm for bits in range(1, 33)]
    assert losses[0] == pytest.approx((np.pi / 2 - 1) ** 0.5, rel=0.05)
    assert losses == sorted(losses, reverse=True)
    assert np.count_nonzero(encoded.with_dropped(0.75).vector) == 1024
    for wear in ({"bits": 1}, {"dropped": 0.5}):
        result = Attempt(TELESCOPE, "residual", builtin_grammar(), ENCODER, **wear).run()
        assert (result.tree, result.verified, result.scale) == (TELESCOPE, False, 1)


@pytest.mark.parametrize("other", [LONG, OTHER_READING], ids=["another sentence", "another reading"])
@pytest.mark.parametrize("decoder", ["residual", "wordless"])
def test_a_sum_gives_back_both_trees(decoder, other):
    result = decode(ENCODER.encode(TELESCOPE) + ENCODER.encode(other), decoder, vocabulary=WORDS)
    assert sorted(result.trees, key=str) == sorted([TELESCOPE, other], key=str)
    assert (result.tree, result.verified) == (None, True)


def test_a_noisy_sum_has_its_root_called_false():
    result = decode((ENCODER.encode(TELESCOPE) + ENCODER.encode(LONG)).with_noise(0.3), budget=0.1)
    assert result.tree.children == (TELESCOPE, LONG)
    assert "may be a sum" in result.verdict


def test_a_root_too_faint_to_see_is_not_taken_for_a_sum():
    words = [f"w{number}" for number in range(16)]
    tree = read_tree(f"(Top {' '.join(f'(NN {word})' for word in words)})", clean=False)
    assert not decode(Encoder(1024, lam=0.1).encode(tree), budget=0.05).verified


def test_a_blend_flips_halfway():
    attempt = Attempt(TELESCOPE, "cyk+", builtin_grammar(), ENCODER)
    assert [stop.reading for stop in blends(attempt, OTHER_READING, (0, 0.3, 0.7, 1))] == [0, 0, 1, 1]


def test_what_cannot_be_done_is_said():
    with pytest.raises(InputError, match="same settings"):
        ENCODER.encode(LONG) + Encoder(4096, seed=1).encode(LONG)
    with pytest.raises(InputError, match="needs the words"):
        decode(ENCODER.encode(LONG).without_words())
