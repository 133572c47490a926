"""Real FFTs of float32 vectors, in numpy's layout.

Encoding and decoding transform one vector at a time, which numpy and scipy do without SIMD. For powers of two a
compiled transform of our own is therefore about three times faster; numpy does every other size, and
every size where ours cannot be compiled.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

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
    if d < SMALLEST_COMPILED or d.bit_count() > 1 or (stockham := _compiled()) is None:
        return _from_numpy(d)
    factors = stockham.twiddles(d)
    return Fourier(
        lambda vector, order: stockham.forward(vector, order, factors),
        lambda a, b: stockham.convolve(a, b, factors),
        stockham.match,
    )


def _from_numpy(d: int) -> Fourier:
    return Fourier(
        lambda vector, order: np.fft.rfft(vector.take(order)).astype(np.complex64, copy=False),
        lambda a, b: np.fft.irfft(a * b, d).astype(np.float32, copy=False),
        lambda a, b, probe: float(np.vdot(probe, a * b).real),
    )


@cache
def _compiled() -> ModuleType | None:
    """None where numba is missing or switched off, or has no folder for its cache."""
    try:
        if import_module("numba").config.DISABLE_JIT:
            return None
        return import_module("dtk_core.encoding.fourier.stockham")
    except (ImportError, RuntimeError):  # numba raises the second for want of a folder.
        return None
