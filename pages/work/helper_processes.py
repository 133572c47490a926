"""Other cores for a crowded server. Python runs one thread at a time, so threads alone would use only one."""

import gc
import os
import queue
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from functools import lru_cache
from multiprocessing.synchronize import Event
from typing import Any, TypeVar

from dtk_core.base.errors import Cancelled
from dtk_core.base.workers import end_with
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import RECORDS
from dtk_core.scenes.examples import FIRST_EXAMPLE
from dtk_core.trees.grammar_reading import builtin_grammar
from dtk_core.trees.grammars.grammar import Grammar, Rule
from dtk_core.trees.reading import read_tree
from pages.work import turns

Result = TypeVar("Result")

PATIENCE_SECONDS = 1.0
"""Work waits this long for a free helper, and holds its visitor's turn this long once a helper has it."""

_stop_signals: Sequence[Event] = ()
"""In a helper: the server's signal for each seat."""


class Helpers:
    """Work that a helper has begun is finished there, unless its visitor no longer wants it."""

    def __init__(self) -> None:
        self._pool: Executor | None = None
        self._starting = threading.Lock()
        self._stop_signals: list[Event] = []
        self._free_seats: queue.SimpleQueue[int] = queue.SimpleQueue()

    def run(self, work: Callable[[], Result]) -> Result:
        """In this process where no helper is to be had. The first call starts them, without waiting for them."""
        if self._starting.acquire(blocking=False):
            threading.Thread(target=lambda: self.start(_wanted_helpers()), name="helpers", daemon=True).start()
        try:
            future = self._hand_over(work)
            return future.result() if future else work()
        except BrokenExecutor:
            # The system killed a helper, most likely for want of memory, so new ones would fare no better.
            self._pool = None
            return work()

    def start(self, count: int) -> None:
        from joblib.externals import loky

        self._starting.acquire(blocking=False)
        if count == 0:
            return
        self._stop_signals = [loky.backend.get_context().Event() for _ in range(count)]
        pool = loky.ProcessPoolExecutor(
            count,
            job_reducers={Grammar: _without_builtin_rules},
            initializer=_prepare_helper,
            initargs=(os.getpid(), self._stop_signals),
            env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        )
        pool.submit(os.getpid).result()
        for seat in range(count):
            self._free_seats.put(seat)
        self._pool = pool

    def stop(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.shutdown()

    def _hand_over(self, work: Callable[[], Result]) -> "Future[Result] | None":
        """The work once it has ended, or None if no helper came free."""
        if (pool := self._pool) is None:
            return None
        try:
            seat = self._free_seats.get(timeout=PATIENCE_SECONDS)
        except queue.Empty:
            return None
        self._stop_signals[seat].clear()
        future = pool.submit(_work_in_seat, work, seat)
        future.add_done_callback(lambda _: self._free_seats.put(seat))
        try:
            if not wait([future], PATIENCE_SECONDS).done:
                turns.step_aside(lambda seconds: bool(wait([future], seconds).done))
        finally:
            if not future.done():
                self._stop_signals[seat].set()
        return future


HELPERS = Helpers()


def load_decoders() -> None:
    # Decoders that share a search share its compiled code.
    usual = (record for record in RECORDS.values() if record.needs_words and not record.needs_counts)
    for record in {type(record.search): record for record in usual}.values():
        Attempt(read_tree(FIRST_EXAMPLE), record.name, builtin_grammar()).run()
    # Modules never become garbage, and a collection that walks them all would stall every visitor.
    gc.freeze()


def _wanted_helpers() -> int:
    from joblib import cpu_count

    asked, cores = os.environ.get("DTK_HELPERS", ""), cpu_count()
    return min(int(asked) if asked.isdecimal() else cores if cores > 1 else 0, turns.MOST_CORES)


def _prepare_helper(server: int, stop_signals: Sequence[Event]) -> None:
    global _stop_signals
    _stop_signals = stop_signals
    # Ctrl-C reaches every process of the terminal; the server ends its helpers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(server)
    load_decoders()


def _work_in_seat(work: Callable[[], Result], seat: int) -> Result:
    def stop_if_unwanted() -> None:
        if _stop_signals[seat].is_set():
            raise Cancelled

    with turns.in_turn(stop_if_unwanted=stop_if_unwanted):
        return work()


def _without_builtin_rules(grammar: Grammar) -> tuple[Any, ...]:
    """A helper has the built-in rules already, and thousands of rules are slow to send."""
    builtin = builtin_grammar().rules
    has_builtin = builtin <= grammar.rules
    return _known_grammar, (grammar.rules - builtin if has_builtin else grammar.rules, has_builtin)


@lru_cache(48)
def _known_grammar(rules: frozenset[Rule], add_builtin: bool) -> Grammar:
    """The same object each time, with what it has worked out about its rules."""
    return builtin_grammar() | Grammar(rules) if add_builtin else Grammar(rules)
