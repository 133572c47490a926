"""Other cores for a crowded server. Python runs one thread at a time, so threads alone would use only one."""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from typing import TypeVar

from dtk_core.base.errors import Cancelled
from dtk_core.base.progress import Progress

Result = TypeVar("Result")

MOST_HELPERS = 3
HELPER_SECONDS = 3.0
"""A helper cannot take turns, so it hands back any work that needs more processor time than this."""

_pool: Executor | None = None
_starting = threading.Lock()


def run_on_helper(work: Callable[[Progress], Result]) -> Result | None:
    """None where the caller has to do the work itself. The first call starts the helpers, without waiting for them."""
    global _pool
    if _starting.acquire(blocking=False):
        threading.Thread(target=_start, name="helpers", daemon=True).start()
    if (pool := _pool) is None:
        return None
    try:
        return pool.submit(_within_time, work).result()
    except BrokenExecutor:
        # The system killed a helper, most likely for want of memory, so new ones would fare no better.
        _pool = None
        return None


def _start() -> None:
    global _pool
    from joblib.externals import loky

    asked, cores = os.environ.get("DTK_HELPERS", ""), loky.cpu_count()
    count = min(int(asked) if asked.isdecimal() else cores if cores > 1 else 0, MOST_HELPERS)
    if count == 0:
        return
    one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    pool = loky.ProcessPoolExecutor(count, initializer=_prepare_helper, initargs=(os.getpid(),), env=one_thread)
    pool.submit(os.getpid).result()
    _pool = pool


def _prepare_helper(server: int) -> None:
    import psutil

    from pages.work import warm_up

    def end_with_server() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(server).wait()
        os._exit(0)

    # Ctrl-C reaches every process of the terminal; the server ends its helpers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_server, daemon=True).start()
    warm_up.load_decoders()


def _within_time(work: Callable[[Progress], Result]) -> Result | None:
    deadline = time.process_time() + HELPER_SECONDS

    def watch_clock(done: int, total: int) -> None:
        if time.process_time() > deadline:
            raise Cancelled

    try:
        return work(watch_clock)
    except Cancelled:
        return None
