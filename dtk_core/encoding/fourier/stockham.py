"""Compiled real FFTs for powers of two: a radix-4 Stockham transform of the d/2 complex numbers that d reals make."""

from typing import Any

import numpy as np
from numba import njit, types

from dtk_core.encoding.fourier.lanes import WIDTH, conjugate, load, repeat, reverse, store, times_i, zip_high, zip_low

# Fixed signatures take read-only and writable input alike, so each transform is compiled once.
_REALS = types.Array(types.float32, 1, "C", readonly=True)
_SPECTRUM = types.Array(types.complex64, 1, "C", readonly=True)
_BUFFER = types.complex64[::1]


def twiddles(d: int) -> np.ndarray:
    """Three runs of d/8 factors for the butterflies, then d/2 for untangling the real transform."""
    angles = -2j * np.pi * np.arange(d // 2) / d
    butterflies = [np.exp(2 * power * angles[: d // 8]) for power in (1, 2, 3)]
    return np.concatenate([*butterflies, (1 - 1j * np.exp(angles)) / 2]).astype(np.complex64)


@njit(forceinline=True)
def _butterfly(source: np.ndarray, at: int, step: int) -> Any:
    a, b, c, d = load(source, at), load(source, at + step), load(source, at + 2 * step), load(source, at + 3 * step)
    even, odd, turned = a + c, a - c, times_i(b - d)
    return even + (b + d), odd - turned, even - (b + d), odd + turned


@njit(forceinline=True)
def _store_four(target: np.ndarray, at: int, step: int, a: Any, b: Any, c: Any, d: Any) -> None:
    store(target, at, a)
    store(target, at + step, b)
    store(target, at + 2 * step, c)
    store(target, at + 3 * step, d)


@njit
def _buffers_ending_in(result: np.ndarray, other: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The source and target with which `_transform` leaves its answer in `result`."""
    passes = int(np.log2(size) + 1.5) // 2
    return (other, result) if passes % 2 else (result, other)


@njit
def _transform(source: np.ndarray, target: np.ndarray, size: int, factors: np.ndarray) -> None:
    """The complex FFT of `source`. Each pass reads one buffer and writes the other."""
    quarter = size // 4
    for i in range(0, quarter, WIDTH):
        a, b, c, d = _butterfly(source, i, quarter)
        b, c, d = load(factors, i) * b, load(factors, quarter + i) * c, load(factors, 2 * quarter + i) * d
        # Neighbouring inputs land four apart in this pass, so the four registers are transposed.
        a, b, c, d = zip_low(a, c), zip_high(a, c), zip_low(b, d), zip_high(b, d)
        _store_four(target, 4 * i, WIDTH, zip_low(a, c), zip_high(a, c), zip_low(b, d), zip_high(b, d))
    stride = 4
    while stride < size:
        source, target = target, source
        if 2 * stride == size:
            for i in range(0, stride, WIDTH):
                a, b = load(source, i), load(source, stride + i)
                store(target, i, a + b)
                store(target, stride + i, a - b)
        else:
            for i in range(0, quarter, stride):
                w1, w2, w3 = repeat(factors, i), repeat(factors, quarter + i), repeat(factors, 2 * quarter + i)
                for j in range(0, stride, WIDTH):
                    a, b, c, d = _butterfly(source, i + j, quarter)
                    _store_four(target, 4 * i + j, stride, a, w1 * b, w2 * c, w3 * d)
        stride *= 4


@njit(_BUFFER(_REALS, types.uint16[::1], _BUFFER), cache=True, nogil=True)
def forward(vector: np.ndarray, order: np.ndarray, factors: np.ndarray) -> np.ndarray:
    """rfft(vector[order])."""
    half = len(factors) * 4 // 7
    if not len(vector) == len(order) == 2 * half:
        raise ValueError("the vector is not of this transform's size")
    spectrum, packed = np.empty(half + 1, np.complex64), np.empty(half + 1, np.complex64)
    first, second = _buffers_ending_in(packed, spectrum, half)
    reals = first.view(np.float32)
    for i in range(2 * half):
        reals[i] = vector[order[i]]
    _transform(first, second, half, factors)
    packed[half] = packed[0]
    for k in range(0, half, WIDTH):
        mirrored = conjugate(reverse(load(packed, half - k - 3)))
        store(spectrum, k, mirrored + load(factors, 3 * half // 4 + k) * (load(packed, k) - mirrored))
    spectrum[half] = packed[0].real - packed[0].imag
    return spectrum


@njit(types.float32[::1](_SPECTRUM, _SPECTRUM, _BUFFER), cache=True, nogil=True)
def convolve(left: np.ndarray, right: np.ndarray, factors: np.ndarray) -> np.ndarray:
    """irfft(left * right)."""
    half = len(factors) * 4 // 7
    if not len(left) == len(right) == half + 1:
        raise ValueError("the spectra are not of this transform's size")
    pairs, scratch = np.empty(half + 1, np.complex64), np.empty(half + 1, np.complex64)
    first, second = _buffers_ending_in(pairs, scratch, half)
    second[0] = 1 / half
    scale = repeat(second, 0)
    for k in range(0, half, WIDTH):
        store(second, k, load(left, k) * load(right, k))
    second[half] = left[half] * right[half]
    # Read backwards, a spectrum is inverted by the forward transform.
    for k in range(0, half, WIDTH):
        own, mirrored = conjugate(load(second, k)), reverse(load(second, half - k - 3))
        store(first, k, scale * (own + load(factors, 3 * half // 4 + k) * (mirrored - own)))
    _transform(first, second, half, factors)
    return pairs[:half].view(np.float32)


@njit(types.float32(_SPECTRUM, _SPECTRUM, _SPECTRUM), cache=True, nogil=True, fastmath={"reassoc", "contract"})
def match(left: np.ndarray, right: np.ndarray, probe: np.ndarray) -> Any:
    """The real part of Σ left · right · conj(probe), in one pass."""
    if not len(left) == len(right) == len(probe):
        raise ValueError("the spectra are not of one size")
    total = np.float32(0)
    for k in range(len(probe)):
        a, b, c = left[k], right[k], probe[k]
        total += (a.real * b.real - a.imag * b.imag) * c.real + (a.real * b.imag + a.imag * b.real) * c.imag
    return total
