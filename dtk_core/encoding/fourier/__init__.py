"""Real FFTs of float32 vectors, in numpy's layout.

Encoding and decoding transform one vector at a time, which scipy does without SIMD. For powers of two a compiled
transform of our own is therefore about three times faster; scipy does every other size.
"""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Spectra = NDArray[np.complex64]
Order = NDArray[np.uint16]

SMALLEST_COMPILED = 32


class ScipyFourier:
    def __init__(self, d: int) -> None:
        from scipy import fft

        self._d = d
        self._fft = fft

    def forward(self, vectors: Vectors, order: Order) -> Spectra:
        return self._fft.rfft(vectors.take(order, axis=-1))

    def inverse(self, spectra: Spectra) -> Vectors:
        return self._fft.irfft(spectra, self._d)


class CompiledFourier:
    def __init__(self, d: int) -> None:
        from dtk_core.encoding.fourier import stockham

        self._d = d
        self._bins = d // 2 + 1
        self._forward, self._inverse = stockham.forward, stockham.inverse
        self._factors = stockham.twiddles(d)

    def forward(self, vectors: Vectors, order: Order) -> Spectra:
        spectra = np.empty((*vectors.shape[:-1], self._bins), np.complex64)
        self._forward(_flat(vectors, np.float32, self._d), order, self._factors, spectra.ravel())
        return spectra

    def inverse(self, spectra: Spectra) -> Vectors:
        pairs = np.empty((*spectra.shape[:-1], self._d // 2), np.complex64)
        self._inverse(_flat(spectra, np.complex64, self._bins), self._factors, pairs.ravel())
        return pairs.view(np.float32)


def fourier(d: int) -> ScipyFourier | CompiledFourier:
    return CompiledFourier(d) if d >= SMALLEST_COMPILED and d.bit_count() == 1 else ScipyFourier(d)


def _flat(rows: np.ndarray, kind: type, length: int) -> np.ndarray:
    # The compiled code checks no bounds.
    if rows.shape[-1] != length:
        raise ValueError(f"expected rows of {length} numbers, not {rows.shape[-1]}")
    return np.asarray(rows, kind).ravel()
