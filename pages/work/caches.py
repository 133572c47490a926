"""Results that all visitors share. Only a visitor who gives the same input can reach one."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from pages.work.fairness import heavy_work

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# A page's functions are defined anew on every run, so their caches are found by where they are defined.
_caches: dict[tuple[str, str], Callable[..., list[Any]]] = {}


def shared_cache(
    entries: int, heavy: bool = True
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Keep the latest results of a function of hashable arguments; heavy ones are computed in the visitor's turn.

    Unlike `st.cache_data` it neither pickles nor copies, so results must never be changed.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        place = (function.__code__.co_filename, function.__qualname__)
        box_for = _caches.setdefault(place, lru_cache(entries)(lambda *args, **kwargs: []))

        @wraps(function)
        def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            box = box_for(*args, **kwargs)
            if not box and heavy:
                with heavy_work():
                    # Someone ahead in the queue may have asked for the same, as a class does after a shared link.
                    box[:] = box or [function(*args, **kwargs)]
            elif not box:
                box[:] = [function(*args, **kwargs)]
            return box[0]

        return cached

    return decorate
