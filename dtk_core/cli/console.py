"""Results go to standard output; progress and notices go to standard error."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from dtk_core.base.progress import Progress
from dtk_core.base.tables.aligned_text import aligned_text


def notify(notices: Iterable[object]) -> None:
    for notice in notices:
        print(f"note: {notice}", file=sys.stderr)


def print_json(document: Any) -> None:
    print(json.dumps(document, ensure_ascii=False, indent=2, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(aligned_text(header, rows))


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """A bar with the time left on a terminal; a line at every tenth where standard error is a file or a pipe."""
    if not sys.stderr.isatty():
        yield _progress_lines(description)
        return
    from rich import console, markup, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(markup.escape(description), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)


def _progress_lines(description: str) -> Progress:
    last_tenth = 0

    def report(done: int, total: int) -> None:
        nonlocal last_tenth
        if total >= 20 and 10 * done // total > last_tenth:
            last_tenth = 10 * done // total
            print(f"{description}: {done:,} of {total:,}", file=sys.stderr)

    return report
