import gzip

import pytest

from dtk_core.cli.inputs import load_grammar
from dtk_core.trees.grammar_reading import builtin_grammar

RAW = "( (S (NP-SBJ (N café))\r\n     (VP (V brûle))) )\r\n"
CLEAN = "(S (NP (N café)) (VP (V brûle)))\n"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-16-be"])
def test_encodings(dtk, encoding, pack):
    outcome = dtk("trees", "-", stdin=pack(RAW.encode(encoding)))
    assert (outcome.status, outcome.out) == (0, CLEAN)
    assert "1 root wrapper, 1 function tag" in outcome.err


def test_other_outputs(dtk):
    assert dtk("trees", "-", "--no-clean", stdin=RAW).out == "(ROOT (S (NP-SBJ (N café)) (VP (V brûle))))\n"
    assert dtk("trees", "-", "--words", stdin=RAW).out == "café brûle\n"
    assert dtk("trees", "-", "--rules", stdin=RAW).out.startswith("NP -> N\nS -> NP VP\n")
    assert dtk("trees", "-", "--binarize", stdin="(A b c d)").out == "(A b (@A c d))\n"


def test_a_folder_is_read_in_order_and_its_other_files_are_named(dtk, tmp_path):
    (tmp_path / "02").mkdir()
    (tmp_path / "02" / "a.mrg.gz").write_bytes(gzip.compress(b"(B b)"))
    (tmp_path / "01.mrg").write_text("(A a)")
    (tmp_path / "README").write_text("Some trees (two).")
    (tmp_path / "logo.png").write_bytes(b"\x89PNG" + bytes(40))
    (tmp_path / ".DS_Store").write_text("(C c)")
    outcome = dtk("trees", tmp_path)
    assert (outcome.status, outcome.out) == (0, "(A a)\n(B b)\n")
    assert "README: skipped" in outcome.err
    assert "logo.png: skipped" in outcome.err


def test_a_broken_tree_stops_the_command_unless_told_to_go_on(dtk):
    text = "(A (B a))\n(A (B b)\n(A (B c))\n"
    stopped = dtk("trees", "-", stdin=text)
    assert (stopped.status, stopped.out) == (2, "")
    assert "standard input, line 2, column 1: 1 closing bracket is missing" in stopped.err
    assert "--skip-broken" in stopped.err
    went_on = dtk("trees", "-", "--skip-broken", stdin=text)
    assert (went_on.status, went_on.out) == (0, "(A (B a))\n(A (B c))\n")
    assert "line 2" in went_on.err


@pytest.mark.parametrize("name", ["absent.mrg", "."])
def test_nothing_to_read(dtk, tmp_path, name):
    outcome = dtk("trees", tmp_path / name, "--skip-broken")
    assert outcome.status == 2
    assert str(tmp_path) in outcome.err


def test_grammars_are_joined_and_the_default_is_named(tmp_path, capsys):
    (tmp_path / "rules.cfg").write_text("S -> A B")
    (tmp_path / "trees.mrg").write_text("(A (C c))")
    assert load_grammar([tmp_path / "rules.cfg", tmp_path / "trees.mrg"]).phrase_labels == ("A", "S")
    assert load_grammar(None) == builtin_grammar()
    assert "built-in" in capsys.readouterr().err
