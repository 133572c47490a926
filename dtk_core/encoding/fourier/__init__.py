"""Real FFTs of float32 vectors, in numpy's layout.

Encoding and decoding transform one vector at a time, which numpy and scipy do without SIMD. For powers of two a
compiled transform of our own is therefore about three times faster; numpy does every other size.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Spectra = NDArray[np.complex64]
Order = NDArray[np.uint16]

SMALLEST_COMPILED = 32


class Fourier(NamedTuple):
    """Both work on single contiguous vectors."""

    forward: Callable[[Vectors, Order], Spectra]
    """rfft(vector[order])."""
    convolve: Callable[[Spectra, Spectra], Vectors]
    """irfft(left * right)."""


def fourier(d: int) -> Fourier:
    if d < SMALLEST_COMPILED or d.bit_count() > 1:
        fft: Any = np.fft  # its type hints say double precision, but it keeps single
        return Fourier(lambda vector, order: fft.rfft(vector.take(order)), lambda a, b: fft.irfft(a * b, d))

    from dtk_core.encoding.fourier import stockham

    factors = stockham.twiddles(d)
    return Fourier(
        lambda vector, order: stockham.forward(vector, order, factors), lambda a, b: stockham.convolve(a, b, factors)
    )
