import hashlib
import io
import json
from dataclasses import replace

import numpy as np
import pytest

from dtk_core import Encoder, Grammar, InputError, decode, exact_kernel, read_tree
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.setup import DEFAULT_SETUP
from dtk_core.encoding.inspection import ask
from dtk_core.encoding.reference import distributed_tree
from dtk_core.encoding.storage import VECTORS_FORMAT, vectors_from_bytes, vectors_to_bytes
from dtk_core.experiments.reconstruction.plan import make_plan
from dtk_core.experiments.reconstruction.results import Evaluation
from dtk_core.experiments.reconstruction.saved import evaluation_text, read_evaluation
from tests.decoding.examples import LONG

SPELLED = Encoder(4096, spelled=True)
CAT = read_tree("(S (NP (DT the) (NN cat)) (VP (VBD sat) down) (. .))")
CATS = read_tree("(S (NP (DT these) (NN cats)) (VP (VBD sang) down) (. .))")


def by_definition(word, d):
    spelling, total = word.encode(), np.zeros(d)
    for length, byte in enumerate([*spelling, 255]):
        bits = hashlib.shake_128(b"0\0beginning\0" + spelling[:length]).digest(d)
        for place in range(d):
            sign = 1 if bits[place // 8] >> (7 - place % 8) & 1 else -1
            total[place] += (2 if byte == 255 else 1) * sign * (-1) ** (byte & place).bit_count()
    return (total - total.mean()) / np.linalg.norm(total - total.mean())


@pytest.mark.parametrize("word", ["a", "cats", "Zoë", "東京", "🙂"])
def test_a_word_is_the_sum_of_its_beginnings(word):
    assert Encoder(300, spelled=True).space.word(word) == pytest.approx(by_definition(word, 300), abs=1e-6)


def test_words_beyond_the_limit_still_differ():
    one, other = SPELLED.space.words(["x" * 5000 + end for end in "ab"])
    assert one @ other == pytest.approx(100 / 104, abs=0.01)


def test_the_encoder_follows_the_equations_and_leaves_the_papers_vectors_alone():
    plain = replace(SPELLED, spelled=False)
    for encoder in (plain, SPELLED, plain):
        assert encoder.encode(CAT).vector == pytest.approx(distributed_tree(CAT, 0.6, encoder.space), abs=1e-5)
    assert not np.allclose(plain.encode(CAT).vector, SPELLED.encode(CAT).vector, atol=1e-3)
    positions = (replace(encoder, lexicalized=False).encode(CAT).vector for encoder in (plain, SPELLED))
    assert np.array_equal(*positions)


def test_the_dot_product_estimates_the_kernel_with_words_that_begin_alike():
    assert exact_kernel("(NN cat)", "(NN cats)", 0.6, spelled=True) == pytest.approx(0.6 * 3 / (7 * 8) ** 0.5)
    large = replace(SPELLED, d=65536)
    dot = large.encode(CAT).vector @ large.encode(CATS).vector
    assert dot == pytest.approx(exact_kernel(CAT, CATS, 0.6, spelled=True), abs=0.08)
    assert dot > exact_kernel(CAT, CATS, 0.6) + 0.5


def test_a_fragment_with_a_word_is_found():
    answer = ask(read_tree("(NP DT (NN cat))", clean=False), CAT, SPELLED.encode(CAT))
    assert abs(answer.probe.score - answer.expected) < 2 * answer.band


@pytest.mark.parametrize("decoder", RECORDS)
def test_every_decoder_reads_spelled_vectors(decoder):
    for tree in (LONG, CAT)[: 1 + RECORDS[decoder].needs_words]:
        attempt = Attempt(tree, decoder, Grammar.from_trees([tree]), replace(SPELLED, d=8192))
        result = attempt.run()
        assert (result.tree, result.verified) == (attempt.expected, True)


def test_a_spelled_vector_that_is_read_as_the_papers_is_not_verified():
    misread = replace(SPELLED.encode(CAT), encoder=replace(SPELLED, spelled=False))
    assert not decode(misread, budget=0.05).verified


@pytest.mark.parametrize("spelled", [False, True])
def test_saved_files_record_it_in_a_version_that_the_first_reader_refuses(spelled):
    encoder = Encoder(64, spelled=spelled)
    data = vectors_to_bytes([encoder.encode(CAT)])
    assert vectors_from_bytes(data)[0].encoder == encoder
    run = evaluation_text(Evaluation(make_plan([CAT], [replace(DEFAULT_SETUP, encoder=encoder)]), [{}]))
    assert read_evaluation(run).plan.setups[0].encoder == encoder
    header = np.load(io.BytesIO(data))["header"].tobytes().decode()
    if spelled:
        with pytest.raises(InputError, match="format version 2"):
            replace(VECTORS_FORMAT, version=1).loads(header)
    else:
        assert json.loads(header)["version"] == 1 and "spelled" not in header
