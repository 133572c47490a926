"""Real FFTs of float32 vectors, in numpy's layout.

Encoding and decoding transform one vector at a time, which numpy and scipy do without SIMD. For powers of two a
compiled transform of our own is therefore about three times faster; numpy does every other size, and scipy
serves where ours cannot be compiled.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Spectra = NDArray[np.complex64]
Order = NDArray[np.uint16]

SMALLEST_COMPILED = 32


class Fourier(NamedTuple):
    """All work on single contiguous vectors."""

    forward: Callable[[Vectors, Order], Spectra]
    """rfft(vector[order])."""
    convolve: Callable[[Spectra, Spectra], Vectors]
    """irfft(left * right)."""
    match: Callable[[Spectra, Spectra, Spectra], float]
    """The real part of Σ left · right · conj(probe)."""


def fourier(d: int) -> Fourier:
    if d < SMALLEST_COMPILED or d.bit_count() > 1:
        return _from_library(np.fft, d)
    if (stockham := _compiled()) is None:
        import scipy.fft

        return _from_library(scipy.fft, d)
    factors = stockham.twiddles(d)
    return Fourier(
        lambda vector, order: stockham.forward(vector, order, factors),
        lambda a, b: stockham.convolve(a, b, factors),
        stockham.match,
    )


def _from_library(fft: Any, d: int) -> Fourier:
    return Fourier(
        lambda vector, order: fft.rfft(vector.take(order)),
        lambda a, b: fft.irfft(a * b, d),
        lambda a, b, probe: float(np.vdot(probe, a * b).real),
    )


@cache
def _compiled() -> ModuleType | None:
    """None where numba is missing or switched off, has no folder for its cache, or fails on this processor."""
    try:
        is_off = import_module("numba").config.DISABLE_JIT
        return None if is_off else import_module("dtk_core.encoding.fourier.stockham")
    except Exception:  # numba's and LLVM's errors share no base class.
        return None
