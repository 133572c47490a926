import numpy as np
import pytest

from dtk_core.experiments.tasks.definiteness import make_definite


@pytest.mark.parametrize("size", [40, 520])
def test_the_diagonal_rises_by_the_most_negative_eigenvalue(size):
    rows = np.random.default_rng(0).normal(size=(size, 5))
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    clamped = np.maximum(rows @ rows.T, 0)
    mended = clamped.copy()
    shift = make_definite(mended)
    assert shift == pytest.approx(-np.linalg.eigvalsh(clamped)[0], abs=2e-3)
    assert np.allclose(mended, clamped + shift * np.eye(size))
    assert make_definite(rows @ rows.T) == 0
