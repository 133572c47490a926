"""Label vectors and shuffled circular convolution, the two ingredients of every distributed tree.

All randomness is read from SHAKE-128, whose output is fixed by a standard. Saved vectors and links therefore mean the
same in every process, on every platform and with every version of numpy.
"""

import hashlib
import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from dtk_core.base.memo import SizedCache
from dtk_core.encoding import spelling
from dtk_core.encoding.fourier import Order, Spectra, Vectors, fourier

__all__ = ["REMEMBERED", "Spectra", "VectorSpace", "Vectors", "vector_space"]

REMEMBERED = SizedCache(128 * 2**20)
"""Vectors that depend on the seed and on text alone, never on a tree that is being decoded."""
_SPELLED_WORDS = SizedCache(8 * 2**20)
"""Those of spelled words. There is no end to such words, and the app must run in little memory."""
_ENTRY_BYTES = 600


class VectorSpace:
    """The vectors of one (d, seed). The operations work on one vector or on a matrix with one vector a row."""

    def __init__(self, d: int, seed: int, spelled: bool = False) -> None:
        self.d = d
        self.seed = seed
        self.spelled = spelled
        self.left_shuffle = self.shuffle("left")
        self.right_shuffle = self.shuffle("right")
        self.left_unshuffle = np.argsort(self.left_shuffle).astype(np.uint16)
        self.right_unshuffle = np.argsort(self.right_shuffle).astype(np.uint16)
        self._unshuffled = np.arange(d).astype(np.uint16)
        self._forward, self._convolve, self.match = fourier(d)
        self._flat_spectrum = np.ones(d // 2 + 1, np.complex64)

    def labels(self, texts: Sequence[str]) -> Vectors:
        """The vectors of labels or words where they end a fragment."""
        return self._unit_vectors(self._draws("label", texts, self.d))

    def words(self, texts: Sequence[str]) -> Vectors:
        """The vectors of words under their tags. In the paper's encoder, they are those of `labels`."""
        return self._unit_vectors(self.word_draws(texts, self.d))

    def heads(self, texts: Sequence[str]) -> Vectors:
        """The second vectors of labels, for where they head a fragment."""
        return self._unit_vectors(self._draws("head", texts, self.d))

    def directions(self, names: Sequence[str]) -> Vectors:
        """Unit vectors that are unrelated to any label's."""
        return self._unit_vectors(self._draws("direction", names, self.d))

    def bind(self, left: Vectors, right: Vectors) -> Vectors:
        """left ⊙ right."""
        return self.from_spectra(self.left_spectra(left) * self.right_spectra(right))

    def convolve(self, left: Spectra, right: Spectra) -> Vectors:
        """left ⊙ right, from one left spectrum and one right spectrum."""
        return self._convolve(left, right)

    def left_spectra(self, vectors: Vectors) -> Spectra:
        return _each_row(self._forward, vectors, self.left_shuffle, np.float32)

    def right_spectra(self, vectors: Vectors) -> Spectra:
        return _each_row(self._forward, vectors, self.right_shuffle, np.float32)

    def spectra(self, vectors: Vectors, order: Order | None = None) -> Spectra:
        """The real FFT of the vectors, or of `vectors[order]`."""
        return _each_row(self._forward, vectors, self._unshuffled if order is None else order, np.float32)

    def from_spectra(self, spectra: Spectra) -> Vectors:
        return _each_row(self._convolve, spectra, self._flat_spectrum, np.complex64)

    def label(self, text: str) -> Vectors:
        """One row of `labels`, remembered."""
        return self.remember(("label", text), lambda: self.labels([text])[0])

    def label_spectrum(self, text: str) -> Spectra:
        """The right spectrum of `label`, remembered."""
        return self.remember(("right", text), lambda: self.right_spectra(self.label(text)))

    def word(self, text: str) -> Vectors:
        """One row of `words`, remembered."""
        if not self.spelled:
            return self.label(text)
        return self.remember(("word", text), lambda: self.words([text])[0], of_word=True)

    def word_spectrum(self, text: str) -> Spectra:
        """The right spectrum of `word`, remembered."""
        if not self.spelled:
            return self.label_spectrum(text)
        return self.remember(("right", text), lambda: self.right_spectra(self.word(text)), of_word=True)

    def head_spectrum(self, text: str) -> Spectra:
        """The left spectrum of one row of `heads`, remembered."""
        return self.remember(("head", text), lambda: self.left_spectra(self.heads([text])[0]))

    def remember(self, name: Hashable, compute: Callable[[], np.ndarray], of_word: bool = False) -> np.ndarray:
        """The array of this space that goes by `name`, computed unless it was used lately. It is read-only.

        With `of_word`, it depends on a tagged word's vector, and so on whether words are spelled.
        """
        key, cache = (self.d, self.seed, name), _SPELLED_WORDS if of_word and self.spelled else REMEMBERED
        array = cache.get(key)
        if array is None:
            array = compute()
            array.flags.writeable = False
            cache.put(key, array, array.nbytes + _ENTRY_BYTES)
        return array

    def word_draws(self, texts: Sequence[str], count: int) -> np.ndarray:
        """The first `count` numbers of each row of `words`, as the bytes that they are before they are scaled."""
        if not self.spelled:
            return self._draws("label", texts, count)
        draws = np.empty((len(texts), count), np.int8)
        for row, text in zip(draws, texts, strict=True):
            stems, last_bytes = spelling.beginnings(text)
            row[:] = spelling.summed(self.signs(stems, count), last_bytes)[:count]
        return draws

    def signs(self, stems: Sequence[bytes], count: int) -> np.ndarray:
        """For each beginning of a word, at least `count` random signs, in blocks of `spelling.BYTES`."""
        blocks, key = -(-count // spelling.BYTES), f"{self.seed}\0beginning\0".encode()
        bits = b"".join([hashlib.shake_128(key + stem).digest(blocks * spelling.BYTES // 8) for stem in stems])
        signs = np.unpackbits(np.frombuffer(bits, np.uint8)).view(np.int8)
        signs += signs
        signs -= 1
        return signs.reshape(len(stems), blocks, spelling.BYTES)

    def _draws(self, role: str, texts: Sequence[str], count: int) -> np.ndarray:
        draws = b"".join(self._random_bytes(role, text, count) for text in texts)
        return np.frombuffer(draws, np.int8).reshape(len(texts), count)

    def _random_bytes(self, role: str, text: str, count: int) -> bytes:
        return hashlib.shake_128(f"{self.seed}\0{role}\0{text}".encode("utf-8", "surrogatepass")).digest(count)

    def shuffle(self, name: str) -> Order:
        keys = np.frombuffer(self._random_bytes("shuffle", name, 8 * self.d), "<u8")
        return np.argsort(keys, kind="stable").astype(np.uint16)

    def _unit_vectors(self, draws: np.ndarray) -> Vectors:
        vectors = draws.astype(np.float32)
        for vector in vectors:
            # These sums are of small integers, so they are exact whatever order a platform adds them in.
            wide = vector.astype(np.float64)
            total, squares = float(wide.sum()), float(wide.dot(wide))
            # A mean would survive the shuffles and multiply up from child to child.
            vector -= np.float32(total / self.d)
            vector *= np.float32(1 / math.sqrt(max(squares - total * total / self.d, 0.5)))
        return vectors


def _each_row(transform: Callable[[Any, Any], Any], rows: np.ndarray, operand: np.ndarray, kind: type) -> Any:
    rows = np.ascontiguousarray(rows, kind)
    if rows.ndim == 1:
        return transform(rows, operand)
    if not len(rows):
        return _each_row(transform, np.zeros((1, *rows.shape[1:])), operand, kind)[:0]
    return np.stack([_each_row(transform, row, operand, kind) for row in rows])


@lru_cache(maxsize=16)
def vector_space(d: int, seed: int, spelled: bool = False) -> VectorSpace:
    return VectorSpace(d, seed, spelled)
