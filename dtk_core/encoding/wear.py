"""What storage can do to a vector. The result is centred on the original, so all that is lost shows as noise."""

import numpy as np

from dtk_core.encoding.space import Vectors, VectorSpace

_USEFUL_BITS = 24
"""A float32 holds no more in its mantissa."""
_RANGES = (1.6, 2.0, 2.3, 2.7, 3.0, 3.3, 3.6, 3.9)
"""For 1 to 8 bits: how many standard deviations evenly spaced levels best cover on each side of zero."""


def with_bits(vector: Vectors, bits: int) -> Vectors:
    """Each number rounded to one of 2^bits evenly spaced levels. One bit keeps the signs alone."""
    if bits >= _USEFUL_BITS or not vector.any():
        return vector
    wide = vector.astype(np.float64)
    reach = _RANGES[bits - 1] * wide.std() if bits <= len(_RANGES) else np.abs(wide).max()
    half = 2 ** (bits - 1)
    levels = np.clip(np.floor(wide * half / (reach or 1)), -half, half - 1) + 0.5
    return (levels * (wide @ wide / (levels @ wide))).astype(np.float32)


def with_dropped(vector: Vectors, share: float, space: VectorSpace) -> Vectors:
    """A share of the numbers set to zero, and the rest scaled up, as in dropout."""
    count = min(round(share * space.d), space.d - 1)
    kept = vector * np.float32(space.d / (space.d - count))
    kept[space.shuffle("dropped")[:count]] = 0
    return kept
