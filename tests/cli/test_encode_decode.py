import json

import pytest

from dtk_core import binarize
from tests.decoding.examples import LONG, TELESCOPE

TEXT = f"{TELESCOPE}\n{LONG}\n"


@pytest.mark.parametrize(
    ("flags", "decoder", "expected"),
    [
        ([], "cyk+", TEXT),
        (["--lam", 0.5, "--seed", 4], "residual", TEXT),
        (["--binarize", "--unlexicalized"], "cyk-debinarized", TEXT),
        (["--binarize"], "cyk", f"{binarize(TELESCOPE)}\n{binarize(LONG)}\n"),
    ],
    ids=["cyk+", "residual", "cyk-debinarized", "cyk"],
)
def test_trees_pass_through_a_file(dtk, tmp_path, flags, decoder, expected):
    assert dtk("encode", "-", "-o", tmp_path / "v.npz", *flags, stdin=TEXT).status == 0
    outcome = dtk("decode", tmp_path / "v.npz", "--decoder", decoder, "--grammar", "-", stdin=TEXT)
    assert outcome.out == expected
    assert "2 of 2 verified" in outcome.err


def test_no_parse_is_an_empty_line(dtk, tmp_path):
    dtk("encode", "-", "-o", tmp_path / "v.npz", stdin="(X (Y a) (Y b))")
    assert dtk("decode", tmp_path / "v.npz", "--decoder", "cyk+").out == "\n"
    printed = dtk("decode", "-", "--decoder", "cyk+", "--json", stdin=(tmp_path / "v.npz").read_bytes()).out
    assert json.loads(printed)["results"][0]["tree"] is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["encode", "-", "-o", "v.npz", "-d", 1], "vector size (d) must be"),
        (["encode", "-", "-o", "absent/v.npz"], "cannot be written"),
        (["decode", "-"], "standard input: this is not a file of vectors"),
    ],
)
def test_bad_input_exits_2_with_one_message(dtk, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    outcome = dtk(*arguments, stdin=TEXT)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("binarize", [[], ["--binarize"]])
def test_a_file_brings_its_own_labels(dtk, tmp_path, binarize):
    tree = "(F (SN (Art Il) (N gatto) (Agg nero)) (SV (V dorme)))"
    dtk("encode", "-", "-o", tmp_path / "v.npz", "-d", 2048, *binarize, stdin=tree)
    assert dtk("decode", tmp_path / "v.npz").out == tree + "\n"
