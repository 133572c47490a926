"""How alike two (head, modifier) pairs are: the Support Subspace of Eq. 1 and 2, and its simpler rivals.

Every word vector has length 1, or is all zeros for an unknown word.
"""

import math

import numpy as np

from dtk_core.kernels.engine import on_arrays
from dtk_core.kernels.engine.compiling import inner, vectorised, vectorised_or
from dtk_core.kernels.engine.on_arrays import Vector

_ZERO, _ONE = np.float32(0), np.float32(1)
_ATTEMPTS = 16
_MODIFIER_WEIGHT, _PRODUCT_SHARE = 2.0, 1 / 3
"""Of the mixed operator. benchmarks/phrase_tables.py tries other values."""


@vectorised_or(on_arrays.cosine)
def cosine(u: Vector, v: Vector) -> float:
    total = _ZERO
    for i in range(len(u)):
        total += u[i] * v[i]
    return np.float64(total)


@vectorised_or(on_arrays.support_cut)
def support_cut(head: Vector, modifier: Vector, size: int) -> np.float32:
    """The subspace M of a pair is the dimensions where head × modifier reaches this cut: the `size` largest.

    Dimensions that tie for the last place are all kept. Guessing and counting is several times faster than sorting.
    """
    width = len(head)
    if size >= width:
        return np.float32(-2)
    # The products of two unit vectors add up to at most 1 in magnitude, which bounds the one that we seek.
    low, high = np.float32(-1.01 / (width - size + 1)), np.float32(1.01 / size)
    cut = np.float32(0.8 / width)
    for attempt in range(_ATTEMPTS):
        kept = _count_reaching(cut, head, modifier)
        if kept == size:
            return cut
        low, high = (cut, high) if kept > size else (low, cut)
        cut += np.float32((kept - size) / (size * width))
        if attempt >= _ATTEMPTS // 2 or not low < cut < high:
            cut = np.float32(0.5) * (low + high)
    # Ties and near ties are left: step down from product to product.
    for _ in range(size):
        cut = low
        for i in range(width):
            if cut < head[i] * modifier[i] < high:
                cut = head[i] * modifier[i]
        if _count_reaching(cut, head, modifier) >= size:
            break
        high = cut
    return cut


@vectorised
def _count_reaching(cut: np.float32, head: Vector, modifier: Vector) -> np.int32:
    count = np.int32(0)
    for i in range(len(head)):
        count = np.int32(count + (head[i] * modifier[i] >= cut))
    return count


@vectorised_or(on_arrays.cosine_within)
def cosine_within(u: Vector, v: Vector, head: Vector, modifier: Vector, cut: np.float32) -> float:
    """Mu · Mv of Eq. 1: the cosine of u and v in the support subspace of (head, modifier)."""
    uv = uu = vv = _ZERO
    for i in range(len(u)):
        kept = _ONE if head[i] * modifier[i] >= cut else _ZERO
        mu, mv = kept * u[i], kept * v[i]
        uv += mu * mv
        uu += mu * mu
        vv += mv * mv
    return _ratio(uv, uu, vv)


@inner
def support_similarity(h1: Vector, m1: Vector, cut1: np.float32, h2: Vector, m2: Vector, cut2: np.float32) -> float:
    """Φ of Eq. 2, scaled to run from 0 to 1: cosines are added within a subspace, and the two subspaces multiplied."""
    phi1 = cosine_within(h1, h2, h1, m1, cut1) + cosine_within(m1, m2, h1, m1, cut1)
    phi2 = cosine_within(h2, h1, h2, m2, cut2) + cosine_within(m2, m1, h2, m2, cut2)
    return max(phi1, 0.0) * max(phi2, 0.0) / 4


@inner
def borrowed_support_similarity(bare: Vector, head: Vector, modifier: Vector, cut: np.float32, size: int) -> float:
    """Φ for (bare, modifier) and (head, modifier). The modifier is the same, so its cosine is 1 in both subspaces."""
    phi1 = cosine_within(bare, head, bare, modifier, support_cut(bare, modifier, size)) + 1
    phi2 = cosine_within(head, bare, head, modifier, cut) + 1
    return max(phi1, 0.0) * max(phi2, 0.0) / 4


@inner
def tensor_similarity(h1: Vector, m1: Vector, h2: Vector, m2: Vector) -> float:
    """The cosine of h1 ⊗ m1 and h2 ⊗ m2, except that two unlike slots do not make a like pair."""
    return max(cosine(h1, h2), 0.0) * max(cosine(m1, m2), 0.0)


@vectorised_or(on_arrays.pointwise_similarity)
def pointwise_similarity(h1: Vector, m1: Vector, h2: Vector, m2: Vector, multiply: bool, weight: float) -> float:
    """The cosine of the two sums h + weight × m, or of the two products h × m."""
    uv = uu = vv = _ZERO
    factor = np.float32(weight)
    for i in range(len(h1)):
        u = h1[i] * m1[i] if multiply else h1[i] + factor * m1[i]
        v = h2[i] * m2[i] if multiply else h2[i] + factor * m2[i]
        uv += u * v
        uu += u * u
        vv += v * v
    return _ratio(uv, uu, vv)


@inner
def mixed_similarity(h1: Vector, m1: Vector, h2: Vector, m2: Vector) -> float:
    """The sum holds what either word is about, and the product the sense that the two pick out together."""
    sums = pointwise_similarity(h1, m1, h2, m2, False, _MODIFIER_WEIGHT)
    return (1 - _PRODUCT_SHARE) * sums + _PRODUCT_SHARE * pointwise_similarity(h1, m1, h2, m2, True, 1.0)


@inner
def _ratio(uv: np.float32, uu: np.float32, vv: np.float32) -> float:
    lengths = math.sqrt(np.float64(uu) * np.float64(vv))
    return np.float64(uv) / lengths if lengths > 0 else 0.0
