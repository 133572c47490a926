import gzip

import numpy as np
import pytest

from dtk_core.kernels.presets import preset
from dtk_core.kernels.scoring import gram
from dtk_core.trees.reading import read_trees

TREES = "(NP (NN river) (NN bank))\n(NP (NN savings) (NN bank))\n(VP (VB run))\n"
PTK_GRAM = ("gram", "-", "--kernel", "ptk")


def expected(**options):
    return gram(read_trees(TREES), preset("paper", "ptk"), **options)


def test_npy_and_standard_output(dtk, tmp_path):
    assert dtk(*PTK_GRAM, "-o", tmp_path / "k.npy", "--raw", stdin=TREES).status == 0
    np.testing.assert_allclose(np.load(tmp_path / "k.npy"), expected(normalise=False))
    np.testing.assert_allclose(np.loadtxt(dtk(*PTK_GRAM, stdin=TREES).out.splitlines()), expected())


def test_scikit_learn_reads_the_libsvm_file(dtk, tmp_path):
    from sklearn.datasets import load_svmlight_file

    (tmp_path / "labels.txt").write_text("+1\n+1\n-1\n", encoding="utf-8")
    dtk(*PTK_GRAM, "-o", tmp_path / "k.libsvm", "--labels", tmp_path / "labels.txt", stdin=TREES)
    rows, labels = load_svmlight_file(str(tmp_path / "k.libsvm"), zero_based=True)
    assert labels.tolist() == [1, 1, -1]
    np.testing.assert_allclose(rows.toarray(), np.column_stack([[1, 2, 3], expected()]))


def test_test_rows_take_their_class_numbers_from_the_training_set(dtk, tmp_path):
    train = tmp_path / "train.klp.gz"
    train.write_bytes(gzip.compress(b"LOC |BT:t| (POS##A) |ET|\nHUM |BT:t| (POS##B) |ET|\n"))
    done = dtk(*PTK_GRAM, "--against", train, "--format", "libsvm", stdin="LOC |BT:t| (POS##B) |ET|")
    assert done.out == "2 0:1 1:0 2:1\n"
    assert "1 = HUM, 2 = LOC" in done.err


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["-o", "k.xyz"], TREES, "ends in .npy"),
        (["-o", "nowhere/k.npy"], TREES, "folder does not exist"),
        (["-o", "k.npy"], TREES + "(NP (NN x)", "standard input, line 4"),
        (["-o", "k.npy"], "", "standard input"),
        (["-o", "k.svm", "--labels", "labels.txt"], TREES, "labels.txt: has 1 label for 3 trees"),
        (
            ["-o", "k.npy", "--raw", "--lam", 1, "--mu", 1, "--lexical-weight", 1000],
            f"(NP {'(NN a)' * 120})",
            "too large",
        ),
    ],
)
def test_bad_input_leaves_no_file(dtk, tmp_path, monkeypatch, arguments, stdin, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "labels.txt").write_text("1\n", encoding="utf-8")
    done = dtk(*PTK_GRAM, *arguments, stdin=stdin)
    assert done.status == 2
    assert message in done.err
    assert [path.name for path in tmp_path.iterdir()] == ["labels.txt"]
