import json
import subprocess
import sys

import numpy as np
import pytest

from dtk_core import Encoder, load_vectors
from dtk_core.experiments.reconstruction.saved import load_evaluation
from tests.decoding.examples import LONG, TELESCOPE

TEXT = f"{TELESCOPE}\n{LONG}\n"
MADE = ["--lam", 0.5, "--seed", 7]
UNIT = np.array([(one := Encoder(2048, 0.5, 7).encode(tree)).vector / one.norm for tree in (TELESCOPE, LONG)])


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("unit.npy", UNIT)
    (tmp_path / "gold.mrg").write_text(TEXT)
    (tmp_path / "words.txt").write_text("".join(f"{' '.join(tree.words)}\r\n" for tree in (TELESCOPE, LONG)), "utf-16")


def test_a_bare_array_of_unit_vectors_decodes_in_another_process():
    command = [sys.executable, "-m", "dtk_core", "decode", "unit.npy", *map(str, MADE), "--decoder", "wordless"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert done.stdout == TEXT
    assert "2 of 2 verified" in done.stderr
    assert "times the encoder's scale" in done.stderr


@pytest.mark.parametrize(
    "array",
    [
        UNIT.astype(">f8"),
        np.asfortranarray(UNIT),
        np.round(UNIT * 1000).astype(np.int8),
        np.round(UNIT * 1000 + 128).astype(np.uint8),
    ],
    ids=["big-endian", "by column", "int8", "uint8"],
)
def test_arrays_of_any_kind_of_number_decode_with_their_words(dtk, array):
    np.save("v.npy", array)
    assert dtk("decode", "v.npy", *MADE, "--words", "words.txt", "--budget", 0.1).out == TEXT


def test_a_wrong_decay_is_named(dtk):
    outcome = dtk("decode", "unit.npy", "--seed", 7, "--words", "gold.mrg", "--budget", 0.1)
    assert "seem to have been made with --lam 0.5" in outcome.err


@pytest.mark.parametrize("decoder", ["pcfg", "cyk+"])
def test_a_wrong_seed_is_named_without_gold_trees(dtk, decoder):
    outcome = dtk("decode", "unit.npy", "--lam", 0.5, "--words", "words.txt", "--decoder", decoder)
    assert outcome.err.count("made with seed 7, not 0") == 1


def test_a_file_without_words(dtk, tmp_path):
    dtk("encode", "gold.mrg", "-o", "v.npz", "-d", 2048, "--no-words")
    assert b"telescope" not in (tmp_path / "v.npz").read_bytes()
    assert [each.words for each in load_vectors("v.npz")] == [(), ()]
    assert dtk("decode", "v.npz", "--decoder", "wordless", "--vocabulary", "gold.mrg").out == TEXT
    assert dtk("decode", "v.npz", "--words", "words.txt").out == TEXT


def test_a_sum_and_a_blend(dtk):
    dtk("encode", "gold.mrg", "-o", "v.npz", "--sum")
    assert dtk("decode", "v.npz").out == f"{TELESCOPE} {LONG}\n"
    dtk("encode", "gold.mrg", "-o", "v.npz", "--blend", 1, "-d", 2048)
    assert dtk("decode", "v.npz", "--decoder", "wordless", "--vocabulary", "gold.mrg").out == f"{LONG}\n"


def test_given_vectors_are_scored_and_saved_with_the_run(dtk):
    np.save("v.npy", [UNIT[0], np.roll(UNIT[1], 1)])
    decoders = ["--decoder", "residual", "--decoder", "wordless", "--vocabulary", "gold.mrg", "--budget", 0.05]
    outcome = dtk("evaluate", "gold.mrg", "--vectors", "v.npy", *MADE, *decoders, "--json", "-o", "run.json")
    assert [(run["d"], run["exact"]) for run in json.loads(outcome.out)["runs"]] == [(2048, 0.5)] * 2
    run = load_evaluation("run.json")
    assert [results[1].diagnosis.cause for results in run.runs] == ["only_noise"] * 2
    again = run.plan.attempt(run.plan.setups[1], 0)
    assert np.allclose(again.encoded.vector, UNIT[0], atol=1e-6)
    assert again.run().tree == TELESCOPE


@pytest.mark.parametrize(
    ("array", "arguments", "message"),
    [
        (UNIT, ["decode"], "give them with --words"),
        (UNIT[:1], ["decode", "--words", "words.txt"], "one sentence for each vector"),
        (UNIT.T, ["decode", "--words", "words.txt"], "shape (2048, 2)"),
        (UNIT[None], ["decode"], "a row of real numbers"),
        (UNIT.astype(object), ["decode"], "Python objects"),
        (UNIT * [[1], [np.nan]], ["decode"], "vector 2: the vector holds values that are not finite"),
        (UNIT, ["decode", "--words", "words.txt", "--vocabulary", "gold.mrg"], "is for --decoder wordless"),
        (UNIT[:1], ["evaluate", "gold.mrg", "--vectors"], "one sentence for each vector"),
        (UNIT, ["evaluate", "gold.mrg", "-d", 512, "--vectors"], "-d says otherwise"),
    ],
)
def test_what_does_not_fit_is_named(dtk, array, arguments, message):
    np.save("v.npy", array)
    outcome = dtk(*arguments, "v.npy")
    assert outcome.status
    assert message in outcome.err


def test_spelled_vectors_and_guesses(dtk, tmp_path):
    text = "(S (NP (NNP Giulia)) (VP (VBZ sings)) (. .))\n"
    (tmp_path / "name.mrg").write_text(text)
    dtk("encode", "name.mrg", "-o", "spelled.npz", "-d", 1024, "--spelled", "--no-words")
    assert dtk("decode", "spelled.npz", "--decoder", "wordless").out == text
    np.save("bare.npy", load_vectors("spelled.npz")[0].vector)
    assert dtk("decode", "bare.npy", "--spelled", "--decoder", "wordless").out == text
    assert "100.0%" in dtk("evaluate", "name.mrg", "-d", 1024, "--spelled", "--decoder", "wordless").out

    dtk("encode", "name.mrg", "-o", "papers.npz", "-d", 1024, "--no-words")
    assert "not in the vocabulary" in dtk("decode", "papers.npz", "--decoder", "wordless").err
    guessed = dtk("decode", "papers.npz", "--decoder", "wordless", "--guess", "Julia", "--guess", "Giulia")
    assert guessed.out == text
    assert "rejects “Julia”" in guessed.err and "confirms “Giulia”" in guessed.err


@pytest.mark.parametrize(
    ("flags", "named", "cause"),
    [
        (["--lam", 0.5], "with seed 7, not 0", "only_noise"),
        (["--seed", 7, "--lam", 0.3], "with decay (λ) 0.5, not 0.3", "other_settings"),
        (["--seed", 7, "--lam", 0.8], "with decay (λ) 0.5, not 0.8", "other_settings"),
        ([], "with seed 7, not 0, and with decay (λ) 0.5, not 0.6", "only_noise"),
        ([*MADE, "--unlexicalized"], "made lexicalised", "other_settings"),
    ],
)
def test_wrong_settings_are_named_once_for_the_run(dtk, flags, named, cause):
    outcome = dtk("evaluate", "gold.mrg", "--vectors", "unit.npy", *flags, "--decoder", "cyk+", "--json")
    (run,) = json.loads(outcome.out)["runs"]
    assert outcome.err.count(named) == 1 and set(run["causes"]) == {cause}


def test_predicted_vectors_are_measured_and_sent_to_the_pcfg_decoder(dtk):
    blurred = UNIT + 0.9 * UNIT[::-1]
    np.save("v.npy", blurred)
    evaluate = ["evaluate", "gold.mrg", "--vectors", "v.npy", *MADE, "--grammar", "gold.mrg"]
    outcome = dtk(*evaluate, "--decoder", "cyk+")
    assert "--decoder pcfg" in outcome.err and "Mean vector" in outcome.out and "seem to" not in outcome.err
    assert "--decoder pcfg" in dtk("decode", "v.npy", *MADE, "--words", "words.txt", "--budget", 0.05).err
    outcome = dtk(*evaluate, "--decoder", "pcfg", "--json")
    (run,) = json.loads(outcome.out)["runs"]
    assert run["f1"] > 0.85 and "--decoder pcfg" not in outcome.err
    cosines = (blurred * UNIT).sum(axis=1) / np.linalg.norm(blurred, axis=1)
    assert [each["cosine"] for each in run["vectors"]] == pytest.approx(cosines, abs=1e-3)
    assert run["mean_cosine"] == pytest.approx(UNIT[0] @ UNIT[1], abs=1e-3)


@pytest.mark.parametrize("rows", [[0, 0, 1], [0, 1]], ids=["with a row for it", "without"])
def test_a_skipped_tree_shifts_no_row(dtk, tmp_path, rows):
    (tmp_path / "broken.mrg").write_text(f"{TELESCOPE}\n(S (NP (DT a) (NN cat)) (VP (VBD sat))\n{LONG}\n")
    np.save("v.npy", UNIT[rows])
    outcome = dtk("evaluate", "broken.mrg", "--vectors", "v.npy", *MADE, "--skip-broken", "--json")
    assert [(run["sentences"], run["exact"]) for run in json.loads(outcome.out)["runs"]] == [(2, 1)]
