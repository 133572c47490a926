"""The one way to run something slow. Visitors take turns, so that none of them can starve the others.

`run` waits for the result, `shared` also keeps it for whoever asks the same, and `start` leaves a job in the
background. Work that can take over a second passes `give_way` on as its `Progress`.
"""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from pages.work import helper_processes, turns
from pages.work.jobs import Job, current_job, start
from pages.work.turns import give_way

__all__ = ["Job", "current_job", "give_way", "run", "run_anywhere", "run_large", "shared", "start"]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# A page's functions are defined anew on every run, so their caches are found by where they are defined.
_caches: dict[tuple[str, str], Callable[..., tuple[list[Any], Lock]]] = {}


def run(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    with turns.in_turn():
        return work(*args, **kwargs)


def run_anywhere(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """As `run`, but on another core while the server is crowded. All that goes in and comes out must pickle."""
    with turns.in_turn():
        call = partial(work, *args, **kwargs)
        return helper_processes.HELPERS.run(call) if turns.is_crowded() else call()


def run_large(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """As `run`, for work that needs hundreds of megabytes: few at a time, and all on this process's tables."""
    with turns.in_turn(), turns.among_few():
        return work(*args, **kwargs)


def shared(entries: int) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """`run` a function of hashable arguments, and keep its latest results for all visitors.

    Only a visitor who gives the same input can reach one. Nothing is copied, so a result must never be changed.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        place = (function.__code__.co_filename, function.__qualname__)
        box_for = _caches.setdefault(place, lru_cache(entries)(lambda *args, **kwargs: ([], Lock())))

        @wraps(function)
        def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            box, lock = box_for(*args, **kwargs)
            if not box:
                with turns.in_turn(), turns.holding(lock):
                    # Someone ahead in the queue may have asked for the same, as a class does after a shared link.
                    box[:] = box or [function(*args, **kwargs)]
            return box[0]

        return cached

    return decorate
