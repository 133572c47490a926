"""Heavy work takes turns, so that no visitor can starve the others or fill the memory with threads."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

MOST_CORES = 3
TURN_SECONDS = 0.25
_POLL_SECONDS = 0.2


class Turns:
    """A few places, given out in order of arrival. A visitor holds at most one at a time."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._lock = threading.Lock()
        self._holders: set[str] = set()
        self._queue: deque[tuple[str, threading.Event]] = deque()

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @property
    def held(self) -> int:
        return len(self._holders)

    def take(self, visitor: str, stop_if_unwanted: Callable[[], None]) -> None:
        granted = threading.Event()
        with self._lock:
            self._queue.append((visitor, granted))
            self._admit()
        try:
            while not granted.wait(_POLL_SECONDS):
                stop_if_unwanted()
        except BaseException:
            with self._lock:
                if granted.is_set():
                    self._holders.remove(visitor)
                else:
                    self._queue.remove((visitor, granted))
                self._admit()
            raise

    def give_back(self, visitor: str) -> None:
        with self._lock:
            self._holders.remove(visitor)
            self._admit()

    def _admit(self) -> None:
        for visitor, granted in list(self._queue):
            if len(self._holders) < self._places and visitor not in self._holders:
                self._queue.remove((visitor, granted))
                self._holders.add(visitor)
                granted.set()


@dataclass
class _Turn:
    turns: Turns
    visitor: str
    stop_if_unwanted: Callable[[], None]
    began: float | None = None

    def begin(self) -> None:
        self.turns.take(self.visitor, self.stop_if_unwanted)
        self.began = time.monotonic()

    def end(self) -> None:
        if self.began is not None:
            self.began = None
            self.turns.give_back(self.visitor)


# One place for each core, and one more so that the next piece of work is ready when a core comes free.
_PAGE_TURNS = Turns(places=min(os.cpu_count() or 1, MOST_CORES) + 1)
_LARGE_WORK = Turns(places=2)
_this_thread = threading.local()


def is_crowded() -> bool:
    """Asked during one's turn: whether other visitors' pages have heavy work too."""
    return _PAGE_TURNS.held > 1


def visitor_id() -> str:
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else f"thread {threading.get_ident()}"


def _stop_if_rerun() -> None:
    # Streamlit ends a run that a newer one has replaced whenever that run touches the session state.
    if get_script_run_ctx(suppress_warning=True):
        st.session_state.get("visit")


@contextmanager
def in_turn(
    turns: Turns = _PAGE_TURNS, visitor: str | None = None, stop_if_unwanted: Callable[[], None] = _stop_if_rerun
) -> Iterator[None]:
    """Wait for a turn, and hold it through the block. Blocks may nest."""
    if getattr(_this_thread, "turn", None):
        yield
        return
    turn = _this_thread.turn = _Turn(turns, visitor or visitor_id(), stop_if_unwanted)
    try:
        turn.begin()
        yield
    finally:
        _this_thread.turn = None
        turn.end()


@contextmanager
def among_few() -> Iterator[None]:
    """Within a turn. Work that has given way keeps its memory, so only a little of the largest may be under way."""
    turn: _Turn = _this_thread.turn
    turn.end()
    _LARGE_WORK.take(turn.visitor, turn.stop_if_unwanted)
    try:
        turn.begin()
        yield
    finally:
        _LARGE_WORK.give_back(turn.visitor)


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    """Within a turn, which others may use for as long as the lock is someone else's."""
    turn: _Turn = _this_thread.turn
    if not lock.acquire(blocking=False):
        step_aside(lambda seconds: lock.acquire(timeout=seconds))
    try:
        if turn.began is None:
            turn.begin()
        yield
    finally:
        lock.release()


def step_aside(has_ended: Callable[[float], bool]) -> None:
    """Give up one's turn, and wait for work that goes on elsewhere. `has_ended` waits up to so many seconds."""
    turn: _Turn = _this_thread.turn
    turn.end()
    while not has_ended(_POLL_SECONDS):
        turn.stop_if_unwanted()


def give_way(*_progress: object) -> None:
    """Call this often in long work, or pass it as a `Progress`: others get a turn, and unwanted work ends."""
    turn: _Turn | None = getattr(_this_thread, "turn", None)
    if turn and turn.began is not None and time.monotonic() - turn.began > TURN_SECONDS:
        turn.stop_if_unwanted()
        turn.end()
        turn.begin()
