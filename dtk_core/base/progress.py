"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with (done, total); total is 0 where unknown. It may raise `Cancelled` to stop the work."""


def ignore_progress(done: int, total: int) -> None:
    """The default for callers that do not watch."""
