import numpy as np
import pytest

from dtk_core.language.model.minilm import WIDTH, load_model
from dtk_core.language.model.model_files import NETWORK, VOCABULARY, read_model_files
from dtk_core.language.model.sessions import open_session
from dtk_core.language.spaces import default_space
from dtk_core.language.tokens import tokenize
from dtk_core.trees.reading import read_tree

pytestmark = pytest.mark.model


@pytest.mark.parametrize(
    ("token", "pieces"),
    [
        ("Hello", [7592]),
        ("embeddings", [7861, 8270, 4667, 2015]),
        ("Café", [7668]),
        ("n’t", [1050, 1005, 1056]),
        ("-LRB-", [1006]),
        ("😀", [100]),
        ("\u200d", [100]),
    ],
)
def test_pieces_have_berts_numbers(token, pieces):
    assert load_model().pieces.split(token) == pieces


def test_the_cut_network_agrees_with_the_published_one():
    ids = np.array([[101, 7592, 2088, 102]])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    (states,) = open_session(read_model_files()[NETWORK]).run(None, inputs)[0]
    np.testing.assert_allclose(load_model().token_vectors(["hello", "world"]), states[1:3], atol=1e-5)
    mean = states.mean(axis=0)
    np.testing.assert_allclose(load_model().embed("Hello world"), mean / np.linalg.norm(mean), atol=1e-5)


@pytest.mark.parametrize(
    ("text", "written"),
    [("I don't know.", "i don ' t know ."), ("Can´t, won’t", "can ' t , won ' t"), ("cannot gonna", "cannot gonna")],
)
def test_contractions_reach_the_model_as_written(text, written):
    files = read_model_files()
    numbers = {piece: number for number, piece in enumerate(files[VOCABULARY].decode().split("\n"))}
    ids = np.array([[numbers[piece] for piece in f"[CLS] {written} [SEP]".split()]])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    (states,) = open_session(files[NETWORK]).run(None, inputs)[0]
    mean = states.mean(axis=0)
    assert load_model().embed(text) @ mean / np.linalg.norm(mean) > 0.9999
    vectors = load_model().token_vectors(tokenize(text))
    assert len(vectors) == len(tokenize(text))
    np.testing.assert_allclose(vectors[0], states[1], atol=1e-5)


def test_words_alone_are_close_by_meaning_whatever_their_company():
    words = [(text, "n") for text in ("sea", "ocean", "tax", "😀")]
    found = default_space().vectors(words)
    sea, ocean, tax, _ = found.matrix
    assert sea @ ocean > 0.6 > 0.15 > sea @ tax
    assert found.unknown == (("😀", "n"),)
    assert default_space().vectors([]).matrix.shape == (0, WIDTH)


def test_context_tells_senses_apart():
    def bank(sentence):
        return default_space(in_context=True).tree_vectors(read_tree(f"(S {sentence} (NN bank))")).matrix[-1]

    river = bank("we fished from the muddy river")
    assert river @ bank("reeds grow along the stream and its") > river @ bank("she deposited her savings in the") + 0.05
