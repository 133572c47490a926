"""Our kernels against the values that KeLP itself gives for 499 pairs of questions."""

from itertools import pairwise

import numpy as np
import pytest

from dtk_core.base.text import read_text
from dtk_core.kernels.formats.kelp import read_kelp_dataset
from dtk_core.kernels.presets import preset
from dtk_core.kernels.scoring import gram, pair_scores
from dtk_core.language.spaces import read_space


@pytest.mark.parametrize(
    ("kernel", "representation", "file"),
    [
        ("ptk", "grct", "ptk_scores.txt"),
        ("sstk", "grct", "sstk_scores.txt"),
        ("sptk", "lct", "sptk_lct.tsv"),
        ("csptk", "clct", "csptk_sum_clct.tsv"),
    ],
)
def test_every_reference_value_matches(shared_data, kernel, representation, file):
    folder = shared_data / "kelp"
    text = read_text(folder / "TREC_10.coarse.klp.gz").text
    trees = [example.tree for example in read_kelp_dataset(text, representation)]
    settings, space = preset("kelp", kernel), read_space(folder / "wordspace16.txt")

    if file.endswith(".tsv"):
        raw, expected, own = np.loadtxt(folder / file, skiprows=1, usecols=(2, 3, 4), unpack=True)
        matrix = gram(trees, settings, space, normalise=False, jobs=1)
        np.testing.assert_allclose(matrix.diagonal(1), raw, rtol=0, atol=1e-5)
        np.testing.assert_allclose(matrix.diagonal()[:-1], own, rtol=0, atol=1e-5)
    else:
        expected = np.loadtxt(folder / file)
    assert len(expected) == 499
    np.testing.assert_allclose(pair_scores(list(pairwise(trees)), settings, space), expected, rtol=0, atol=1e-5)
    np.testing.assert_allclose(gram(trees, settings, space, jobs=2).diagonal(1), expected, rtol=0, atol=1e-5)
