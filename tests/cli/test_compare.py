import json

import pytest

from dtk_core import kernel_score
from dtk_core.cli import kernel_options
from dtk_core.kernels.presets import preset
from dtk_core.kernels.scoring import score
from dtk_core.language.model.model_files import ModelUnavailable
from dtk_core.language.spaces import read_space
from dtk_core.trees.reading import read_tree

RIVER, SAVINGS = "(NP (NN river) (NN bank))", "(NP (NN savings) (NN bank))"


@pytest.fixture
def vectors(tmp_path):
    path = tmp_path / "vectors.txt"
    path.write_text("river 1 0.2 0\nsavings 0.2 1 0\nbank 1 1 1\n", encoding="utf-8")
    return path


def test_json_holds_each_measure_and_an_explanation_that_adds_up(dtk, vectors):
    found = json.loads(
        dtk("compare", RIVER, SAVINGS, "--space", vectors, "--json", "--explain", "csptk", "--mu", 0.5).out
    )
    for kernel in ("sstk", "ptk", "sptk", "csptk"):
        expected = score(read_tree(RIVER), read_tree(SAVINGS), preset("paper", kernel).but(mu=0.5), read_space(vectors))
        assert (found[kernel], found["raw"][kernel]) == pytest.approx(expected)
    assert 0 < found["word_average"] < 1
    assert 0 < found["distributed_tree"] < 1
    assert sum(pair["delta"] for pair in found["explanation"]["pairs"]) == pytest.approx(found["raw"]["csptk"])


def test_text_shows_the_mark_up_with_overruled_heads(dtk, vectors):
    done = dtk("compare", "-", SAVINGS, "--space", vectors, "--heads-a", "0:0", "--explain", "csptk", stdin=RIVER)
    assert "A: (⟨np, nn/nn, (river::n, bank::n)⟩" in done.out
    assert "general case" in done.out


def test_kelp_trees_are_read(dtk, vectors):
    trees = ["(SYNT##root(LEX##river::n))", "(SYNT##root(LEX##sea::n))"]
    done = dtk("compare", *trees, "--space", vectors, "--preset", "kelp", "--json")
    assert json.loads(done.out)["raw"]["ptk"] == pytest.approx(0.4 * 0.4**2)
    assert "no vector for sea::n" in done.err


def test_without_the_model_the_exact_kernels_still_work(dtk, monkeypatch):
    def missing(folder):
        raise ModelUnavailable("The model is missing.")

    monkeypatch.setattr(kernel_options, "fetch_model", missing)
    done = dtk("compare", RIVER, RIVER, "--json")
    found = json.loads(done.out)
    assert (done.status, found["ptk"], found["csptk"]) == (0, 1, None)
    assert "The model is missing." in done.err


@pytest.mark.model
def test_sentences_are_parsed_and_a_paraphrase_wins(dtk):
    def csptk(other):
        return json.loads(dtk("compare", "A man is playing soccer.", other, "--json").out)["csptk"]

    assert csptk("A man is playing football.") > csptk("A man is eating soup.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([RIVER, "(NP (NN river)"], "B, line 1"),
        ([" ", RIVER], "A: is empty"),
        ([RIVER + RIVER, RIVER], "A: one tree was expected"),
        ([RIVER, RIVER, "--lam", "2"], "length decay (λ) must be"),
        ([RIVER, RIVER, "--preset", "best"], "the preset must be one of paper"),
        ([RIVER, RIVER, "--heads-b", "1:0"], "B: node 1 is not a phrase"),
    ],
)
def test_bad_input_gets_one_message(dtk, arguments, message):
    done = dtk("compare", *arguments)
    assert (done.status, done.out) == (2, "")
    assert message in done.err


@pytest.mark.model
def test_the_named_space_needs_no_file_and_unknown_labels_are_named(dtk):
    trees = "(Satz (V run) (NP (N company)))", "(Satz (V run) (NP (N marathon)))"
    done = dtk("compare", *trees, "--space", "named", "--composition", "mixed", "--json")
    assert json.loads(done.out)["csptk"] == pytest.approx(kernel_score(*trees, composition="mixed", space="named"))
    assert "label Satz" in done.err
