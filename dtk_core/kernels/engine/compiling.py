"""How the inner loops are compiled: once, to a cache on disk, and free of the GIL so that threads use every core."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

try:
    import numba
except ImportError:  # As in a browser. The loops then run as plain Python.
    numba = None  # type: ignore[assignment]

IS_COMPILED = numba is not None
Function = TypeVar("Function", bound=Callable[..., Any])


def _compiler(**options: Any) -> Callable[[Function], Function]:
    def compile_function(function: Function) -> Function:
        if numba is None:
            return function
        try:
            return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function))
        except RuntimeError:  # No folder can be written to, so there can be no cache.
            return cast(Function, numba.njit(nogil=True, error_model="numpy", **options)(function))

    return compile_function


compiled = _compiler()
inner = _compiler(_nrt=False, forceinline=True)
"""For code that allocates nothing: counting references to its arrays would cost more than its arithmetic."""
vectorised = _compiler(_nrt=False, forceinline=True, fastmath={"reassoc", "contract", "nsz"})
"""As `inner`, and sums may be reordered, so that they run several numbers at a time."""
inlined = _compiler(inline="always")
"""For helpers that return a slice, which `inner` code may make but not return."""


def vectorised_or(uncompiled: Function) -> Callable[[Function], Function]:
    """For a loop over a word's dimensions, which would be slow as plain Python."""
    return vectorised if IS_COMPILED else lambda _: uncompiled
