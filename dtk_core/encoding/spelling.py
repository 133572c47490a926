"""Words that carry their spelling: a word's vector is the sum of one random vector for each of its beginnings.

A beginning is counted in bytes of UTF-8, and the last is the whole word with an end mark. Its vector is a row of
random signs that belongs to all but its last byte, times a fixed pattern of signs for that byte. So one matrix product
scores all 256 bytes that could come next.
"""

import math
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from dtk_core.base.limits import Limit

SPELLED_BYTES = Limit(100, "bytes of UTF-8 in a word that can be spelled")
"""A longer word has only so many beginnings in its vector, and its end."""
END = 0xFF
"""No text has this byte."""
END_WEIGHT = 2
"""The end counts for more than a letter, which keeps “cat” and “cats” apart."""
BYTES = 256


def _hadamard(size: int) -> np.ndarray:
    return np.kron(np.array([[1, 1], [1, -1]], np.int8), _hadamard(size // 2)) if size > 1 else np.ones((1, 1), np.int8)


PATTERNS = _hadamard(BYTES)
"""A row of signs for each byte, at right angles to all the others. It repeats along the vector."""


def spelling_of(word: str) -> bytes:
    return word.encode("utf-8", "surrogatepass")


def spelled_energy(length: int) -> int:
    """The sum of the squared weights of the beginnings of a word of so many bytes."""
    return min(length, SPELLED_BYTES.most) + END_WEIGHT**2


def beginnings(word: str) -> tuple[list[bytes], list[int]]:
    """Each beginning as all but its last byte, and that byte."""
    spelling = spelling_of(word)
    spelled = spelling[: SPELLED_BYTES.most]
    return [*(spelled[:length] for length in range(len(spelled))), spelling], [*spelled, END]


def summed(signs: np.ndarray, last_bytes: Sequence[int]) -> np.ndarray:
    """A word's vector in whole numbers, from a row of signs for each of its `beginnings`, in blocks of `BYTES`."""
    rows = signs * PATTERNS[last_bytes][:, None, :]
    rows[-1] *= END_WEIGHT
    return rows.sum(axis=0, dtype=np.int8).ravel()


def likeness(one: str, other: str) -> float:
    """The cosine that two spelled words' vectors would have with infinitely many numbers."""
    if one == other:
        return 1.0
    first, second = spelling_of(one), spelling_of(other)
    pairs = zip(first[: SPELLED_BYTES.most], second, strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    return shared / math.sqrt(spelled_energy(len(first)) * spelled_energy(len(second)))
