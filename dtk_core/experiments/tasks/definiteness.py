"""An SVM's problem is convex only for a positive semi-definite Gram matrix, and a smoothed kernel's may not be one.

Clamped cosines and the paper's borrowed modifiers both give negative eigenvalues. Adding the size of the most
negative one to the diagonal removes them all, and changes no value between two different sentences.
"""

import numpy as np

from dtk_core.base.progress import Progress, ignore_progress

_NEGLIGIBLE = 1e-6
_SOLVED_OUTRIGHT = 500
_TOLERANCE = 1e-3


def smallest_eigenvalue(gram: np.ndarray, progress: Progress = ignore_progress) -> float:
    """Exact for a small matrix. For a large one Lanczos steps find it to about 0.001, and can be cancelled."""
    if len(gram) <= _SOLVED_OUTRIGHT:
        return float(np.linalg.eigvalsh(gram)[0])
    from scipy.sparse.linalg import LinearOperator, eigsh

    def times(vector: np.ndarray) -> np.ndarray:
        progress(0, 0)
        # The tolerance is relative, so the spectrum is moved away from 0, where it could never be met.
        return gram @ vector - vector

    start = np.random.default_rng(0).normal(size=len(gram))
    operator = LinearOperator(gram.shape, times, dtype=gram.dtype)
    return float(eigsh(operator, 1, which="SA", v0=start, ncv=100, tol=_TOLERANCE, return_eigenvectors=False)[0]) + 1


def make_definite(gram: np.ndarray, progress: Progress = ignore_progress) -> float:
    """Raises the diagonal in place where that is needed, and says by how much."""
    shift = -smallest_eigenvalue(gram, progress)
    if shift < _NEGLIGIBLE:
        return 0.0
    gram[np.diag_indices_from(gram)] += shift
    return shift
