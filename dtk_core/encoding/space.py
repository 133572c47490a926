"""Label vectors and shuffled circular convolution, the two ingredients of every distributed tree.

All randomness is read from SHAKE-128, whose output is fixed by a standard. Saved vectors and links therefore mean the
same in every process, on every platform and with every version of numpy.
"""

import hashlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Spectra = NDArray[np.complex64]


class VectorSpace:
    """The vectors of one (d, seed). The operations work on one vector or on a matrix with one vector a row."""

    def __init__(self, d: int, seed: int) -> None:
        self.d = d
        self.seed = seed
        self.left_shuffle = self._shuffle("left")
        self.right_shuffle = self._shuffle("right")
        self.left_unshuffle = np.argsort(self.left_shuffle)
        self.right_unshuffle = np.argsort(self.right_shuffle)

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
        return self.spectra(vectors.take(self.left_shuffle, axis=-1, mode="wrap"))

    def right_spectra(self, vectors: Vectors) -> Spectra:
        return self.spectra(vectors.take(self.right_shuffle, axis=-1, mode="wrap"))

    def spectra(self, vectors: Vectors) -> Spectra:
        from scipy import fft

        return fft.rfft(vectors)

    def from_spectra(self, spectra: Spectra) -> Vectors:
        from scipy import fft

        return fft.irfft(spectra, self.d)

    def _random_bytes(self, role: str, text: str, count: int) -> bytes:
        return hashlib.shake_128(f"{self.seed}\0{role}\0{text}".encode("utf-8", "surrogatepass")).digest(count)

    def _shuffle(self, side: str) -> NDArray[np.intp]:
        return np.argsort(np.frombuffer(self._random_bytes("shuffle", side, 8 * self.d), "<u8"), kind="stable")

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
