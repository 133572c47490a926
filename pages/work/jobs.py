"""Long work in the background. A job belongs to one visitor, and goes on while they are elsewhere."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any, Literal

from streamlit import runtime

from dtk_core.base.errors import Cancelled, DtkError
from dtk_core.base.limits import Limit
from pages.shell.keeping import workspace
from pages.shell.slots import Slot
from pages.work.turns import Turns, give_way, in_turn, visitor_id

VISITOR_JOBS = Limit(4, "runs at once for one visitor")
SERVER_JOBS = Limit(32, "runs at once on this server")
ABANDONED_SECONDS = 120
"""A job that is tied to a tab ends once that has been gone for this long."""
ENDED_JOBS_KEPT = 128

# Jobs share one place of their own, so a page never queues behind them.
_JOB_TURNS = Turns(places=1)
_running: set["Job"] = set()
_latest: dict[tuple[str, str], "Job"] = {}
"""By visitor and name, the oldest first."""
_lock = threading.Lock()


class Job:
    """The work gets this object: it reports to `progress`, and may append what it has finished to `items`."""

    def __init__(self, title: str, visitor: str, about: Any = None, session: str | None = None) -> None:
        self.title = title
        self.visitor = visitor
        self.about = about
        """Whatever the page wants to remember with the job, such as its settings."""
        self.state: Literal["running", "done", "cancelled", "failed"] = "running"
        self.items: list[Any] = []
        self.result: Any = None
        self.error: DtkError | None = None
        self.done = self.total = 0
        self.ended_at = 0.0
        """By `time.monotonic`."""
        self._session = session
        self._cancelled = threading.Event()
        self._ended = threading.Event()
        self._visitor_seen = time.monotonic()
        self._first_report = (time.monotonic(), 0)

    @property
    def running(self) -> bool:
        return self.state == "running"

    @property
    def seconds_left(self) -> float | None:
        since, done_then = self._first_report
        if not done_then < self.done <= self.total:
            return None
        return (time.monotonic() - since) * (self.total - self.done) / (self.done - done_then)

    def progress(self, done: int, total: int) -> None:
        """A `Progress`. Other visitors' jobs get their turn here, and a cancelled job ends here."""
        if total != self.total or done < self.done:
            self._first_report = (time.monotonic(), done)
        self.done, self.total = done, total
        self._stop_if_unwanted()
        give_way()

    def cancel(self) -> None:
        self._cancelled.set()

    def wait(self, seconds: float | None = None) -> bool:
        return self._ended.wait(seconds)

    def _stop_if_unwanted(self) -> None:
        now = time.monotonic()
        if self._session is None or _is_connected(self._session):
            self._visitor_seen = now
        if self._cancelled.is_set() or now - self._visitor_seen > ABANDONED_SECONDS:
            raise Cancelled("the run was cancelled")

    def _run(self, work: Callable[["Job"], Any]) -> None:
        outcome: Literal["done", "cancelled", "failed"] = "failed"
        try:
            with in_turn(_JOB_TURNS, self.visitor, self._stop_if_unwanted):
                self.result = work(self)
            outcome = "done"
        except Cancelled:
            outcome = "cancelled"
        except DtkError as error:
            self.error = error
        except Exception:
            logging.getLogger(__name__).exception("A background job failed")
            self.error = DtkError("the run stopped because of a bug; the server's log has the details")
        finally:
            with _lock:
                _running.discard(self)
            self.ended_at = time.monotonic()
            self.state = outcome
            self._ended.set()


_TAB_JOB = Slot[Job | None]("job", None)


def _is_connected(session: str) -> bool:
    try:
        return runtime.get_instance().is_active_session(session)
    except RuntimeError:
        # With no server, as in a test, nobody can leave.
        return True


def start(
    name: str,
    title: str,
    work: Callable[[Job], Any],
    about: Any = None,
    *,
    ends_with_tab: bool = False,
    visitor: str | None = None,
) -> Job:
    """Run `work(job)` in place of this visitor's job of that name. It runs on a thread, and must not call Streamlit.

    The job and its result outlive a reload and a closed tab, unless it `ends_with_tab`. `visitor` is a workspace's
    id, for a job that no page starts.
    """
    job = Job(title, visitor or workspace().id, about, visitor_id() if ends_with_tab else None)
    with _lock:
        previous = _TAB_JOB.of(name).get() if ends_with_tab else _latest.get((job.visitor, name))
        others = _running - {previous}
        VISITOR_JOBS.check(1 + sum(other.visitor == job.visitor for other in others))
        SERVER_JOBS.check(1 + len(others))
        _running.add(job)
        if ends_with_tab:
            _TAB_JOB.of(name).set(job)
        else:
            _latest.pop((job.visitor, name), None)
            _latest[job.visitor, name] = job
            ended = [place for place, each in _latest.items() if not each.running]
            # Those that hold a result, as a trained SVM is, go last: the others' work is all in the store.
            for place in sorted(ended, key=lambda place: _latest[place].result is not None)[:-ENDED_JOBS_KEPT]:
                del _latest[place]
    if previous:
        previous.cancel()
    threading.Thread(target=job._run, args=(work,), name=f"job {name}", daemon=True).start()
    return job


def current_job(name: str) -> Job | None:
    return _TAB_JOB.of(name).get() or _latest.get((workspace().id, name))
