"""Label vectors and shuffled circular convolution, the two ingredients of every distributed tree.

All randomness is read from SHAKE-128, whose output is fixed by a standard. Saved vectors and links therefore mean the
same in every process, on every platform and with every version of numpy.
"""

import hashlib
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

import numpy as np

from dtk_core.base.memo import SizedCache
from dtk_core.encoding.fourier import Order, Spectra, Vectors, fourier

__all__ = ["REMEMBERED", "Spectra", "VectorSpace", "Vectors", "vector_space"]

REMEMBERED = SizedCache(128 * 2**20)
"""Vectors that depend on the seed and on text alone, never on a tree that is being decoded."""
_ENTRY_BYTES = 600


class VectorSpace:
    """The vectors of one (d, seed). The operations work on one vector or on a matrix with one vector a row."""

    def __init__(self, d: int, seed: int) -> None:
        self.d = d
        self.seed = seed
        self.left_shuffle = self._shuffle("left")
        self.right_shuffle = self._shuffle("right")
        self.left_unshuffle = np.argsort(self.left_shuffle).astype(np.uint16)
        self.right_unshuffle = np.argsort(self.right_shuffle).astype(np.uint16)
        self._unshuffled = np.arange(d).astype(np.uint16)
        self._fourier = fourier(d)

    def labels(self, texts: Sequence[str]) -> Vectors:
        """The vectors of labels or words where they end a fragment."""
        return self._unit_vectors("label", texts)

    def heads(self, texts: Sequence[str]) -> Vectors:
        """The second vectors of labels, for where they head a fragment."""
        return self._unit_vectors("head", texts)

    def directions(self, names: Sequence[str]) -> Vectors:
        """Unit vectors that are unrelated to any label's."""
        return self._unit_vectors("direction", names)

    def bind(self, left: Vectors, right: Vectors) -> Vectors:
        """left ⊙ right."""
        return self.from_spectra(self.left_spectra(left) * self.right_spectra(right))

    def left_spectra(self, vectors: Vectors) -> Spectra:
        return self._fourier.forward(vectors, self.left_shuffle)

    def right_spectra(self, vectors: Vectors) -> Spectra:
        return self._fourier.forward(vectors, self.right_shuffle)

    def spectra(self, vectors: Vectors, order: Order | None = None) -> Spectra:
        """The real FFT of the vectors, or of `vectors[order]`."""
        return self._fourier.forward(vectors, self._unshuffled if order is None else order)

    def from_spectra(self, spectra: Spectra) -> Vectors:
        return self._fourier.inverse(spectra)

    def label(self, text: str) -> Vectors:
        """One row of `labels`, remembered."""
        return self.remember(("label", text), lambda: self.labels([text])[0])

    def head_spectrum(self, text: str) -> Spectra:
        """The left spectrum of one row of `heads`, remembered."""
        return self.remember(("head", text), lambda: self.left_spectra(self.heads([text])[0]))

    def remember(self, name: Hashable, compute: Callable[[], np.ndarray]) -> np.ndarray:
        """The array of this space that goes by `name`, computed unless it was used lately. It is read-only."""
        key = self.d, self.seed, name
        array = REMEMBERED.get(key)
        if array is None:
            array = compute()
            array.flags.writeable = False
            REMEMBERED.put(key, array, array.nbytes + _ENTRY_BYTES)
        return array

    def _random_bytes(self, role: str, text: str, count: int) -> bytes:
        return hashlib.shake_128(f"{self.seed}\0{role}\0{text}".encode("utf-8", "surrogatepass")).digest(count)

    def _shuffle(self, side: str) -> Order:
        keys = np.frombuffer(self._random_bytes("shuffle", side, 8 * self.d), "<u8")
        return np.argsort(keys, kind="stable").astype(np.uint16)

    def _unit_vectors(self, role: str, texts: Sequence[str]) -> Vectors:
        draws = np.frombuffer(b"".join(self._random_bytes(role, text, self.d) for text in texts), np.int8)
        vectors = draws.reshape(len(texts), self.d).astype(np.float64)
        # These sums are of small integers, so they are exact whatever order a platform adds them in.
        total = vectors.sum(axis=1, keepdims=True)
        squares = np.einsum("ij,ij->i", vectors, vectors)[:, None]
        # A mean would survive the shuffles and multiply up from child to child.
        vectors -= total / self.d
        vectors *= 1 / np.sqrt(np.maximum(squares - total * total / self.d, 0.5))
        return vectors.astype(np.float32)


@lru_cache(maxsize=16)
def vector_space(d: int, seed: int) -> VectorSpace:
    return VectorSpace(d, seed)
