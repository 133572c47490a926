import gzip
import math
import random
from collections import Counter

import numpy as np
import pytest

from dtk_core.base.errors import InputError
from dtk_core.language.spaces import SpaceSettings, build_space, cooccurrence, read_space

PETS = "The cat drinks milk. The dog drinks water. A cat eats fish. A dog eats meat. We drive cars. We drive vans.\n"


def pmi_by_hand(sentences, settings):
    frequencies = Counter(word for sentence in sentences for word in sentence)
    contexts = {word for word, _ in frequencies.most_common(settings.contexts)}
    pairs = Counter(
        (word, (other, j < i))
        for sentence in sentences
        for i, word in enumerate(sentence)
        for j, other in enumerate(sentence)
        if 0 < abs(i - j) <= settings.window and other in contexts and frequencies[word] >= settings.min_count
    )
    of_word, of_context = Counter(), Counter()
    for (word, context), count in pairs.items():
        of_word[word] += count
        of_context[context] += count
    return {
        word: [math.log(max(1, pairs[word, c] * pairs.total() / of_word[word] / of_context[c])) for c in of_context]
        for word in of_word
    }


@pytest.mark.parametrize(("window", "dimension"), [(1, 250), (3, 250), (3, 12)])
def test_dot_products_match_the_recipe_done_by_hand(monkeypatch, window, dimension):
    monkeypatch.setattr(cooccurrence, "_BLOCK_WORDS", 50)
    chance = random.Random(0)
    weights = [1 / rank for rank in range(1, 27)]
    sentences = [chance.choices("abcdefghijklmnopqrstuvwxyz", weights, k=chance.randrange(9)) for _ in range(150)]
    settings = SpaceSettings(window, dimension, contexts=10, min_count=7)
    space = build_space(iter(sentences), settings)
    expected = pmi_by_hand(sentences, settings)
    assert set(space.keys) == set(expected) and len(expected) < 26
    left, strengths, _ = np.linalg.svd([expected[key] for key in space.keys], full_matrices=False)
    rows = (left * strengths)[:, :dimension]
    np.testing.assert_allclose(space.matrix @ space.matrix.T, rows @ rows.T, atol=2e-3)


@pytest.mark.parametrize("sentences", [[], [["alone"]] * 9, [["too", "rare"]]])
def test_too_little_text_is_refused(sentences):
    with pytest.raises(InputError, match="more text or a lower minimum count"):
        build_space(sentences)


def test_the_command_puts_like_words_together(dtk, tmp_path):
    outcome = dtk("wordspace", "-", "-o", tmp_path / "pets.vec", stdin=gzip.compress(PETS.encode() * 5))
    assert outcome.status == 0 and "so few words" in outcome.err
    cat, dog, cars = read_space(tmp_path / "pets.vec").vectors([("cat", "n"), ("dog", "n"), ("cars", "n")]).matrix
    assert cat @ dog > 0.4 > 0.01 > cat @ cars


def test_the_command_counts_lemmas_of_trees_and_takes_one_endless_line(dtk, tmp_path):
    output = tmp_path / "out.vec"
    dtk("wordspace", "-", "--trees", "-o", output, stdin="(S (NNS Dogs) (VBD ran) (. .))" * 5)
    assert read_space(output).keys == ["dog::n", "run::v"]
    dtk("wordspace", "-", "--tokenized", "-o", output, stdin=f"{'a' * 40}::n {'b' * 40}::v {'c' * 40} " * 10_000)
    assert sorted(read_space(output).keys) == ["a" * 40 + "::n", "b" * 40 + "::v", "c" * 40]


def test_the_command_never_overwrites_its_corpus(dtk, tmp_path):
    corpus = tmp_path / "pets.txt"
    corpus.write_text(PETS * 5)
    assert dtk("wordspace", corpus, "-o", corpus).status == 2
    assert "window must be" in dtk("wordspace", corpus, "-o", tmp_path / "x", "--window", 0).err
    assert [path.read_text() for path in tmp_path.iterdir()] == [PETS * 5]
