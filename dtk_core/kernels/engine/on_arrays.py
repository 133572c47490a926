"""The loops of `composition.py` as operations on whole arrays, for a browser, where nothing compiles them."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]


def cosine(u: Vector, v: Vector) -> float:
    return float(u @ v)


def support_cut(head: Vector, modifier: Vector, size: int) -> np.float32:
    return np.sort(head * modifier)[-min(size, len(head))]


def cosine_within(u: Vector, v: Vector, head: Vector, modifier: Vector, cut: np.float32) -> float:
    kept = head * modifier >= cut
    return _cosine_of_any_length(u[kept], v[kept])


def pointwise_similarity(h1: Vector, m1: Vector, h2: Vector, m2: Vector, multiply: bool, weight: float) -> float:
    u, v = (h1 * m1, h2 * m2) if multiply else (h1 + weight * m1, h2 + weight * m2)
    return _cosine_of_any_length(u, v)


def _cosine_of_any_length(u: np.ndarray, v: np.ndarray) -> float:
    lengths = (float(u @ u) * float(v @ v)) ** 0.5
    return float(u @ v) / lengths if lengths > 0 else 0.0
