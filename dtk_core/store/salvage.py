"""Copies into memory whatever can be read of a store that cannot be written to. The file is left as it is."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from dtk_core.store import sqlite_file
from dtk_core.store.sqlite_file import StoreError

_SINGLE_STEPS = 5_000
"""Past a damaged place, this many row numbers are tried one by one. A page holds fewer than 500 rows."""
_LAST_ROW = 2**62
_MENDING = """
    INSERT OR IGNORE INTO workspaces SELECT workspace, strftime('%s'), 0 FROM
      (SELECT workspace FROM runs UNION SELECT workspace FROM notes UNION SELECT workspace FROM tree_notes
        UNION SELECT workspace FROM task_results);
    DELETE FROM runs WHERE id NOT IN (SELECT run FROM treebanks);
    UPDATE runs SET
      done = (SELECT count(*) FROM results WHERE run = id),
      failed = (SELECT count(*) FROM results WHERE run = id AND instr(result, '"exact_sentences": 0'));
"""


def salvaged(path: Path) -> sqlite3.Connection:
    memory = sqlite_file.with_tables(sqlite_file.connect(":memory:"))
    with suppress(sqlite3.Error, StoreError), closing(sqlite_file.open_to_read(path)) as file:
        # Without this, SQLite reads nothing of a file that is shorter than its header says.
        file.execute("PRAGMA writable_schema = ON")
        sqlite_file.check_format(file)
        _copy(file, memory)
    return memory


def _copy(file: sqlite3.Connection, memory: sqlite3.Connection) -> None:
    memory.execute("PRAGMA foreign_keys = OFF")
    kept = sqlite_file.table_names(file)
    for table in filter(kept.__contains__, sqlite_file.table_names(memory)):
        for row in _readable_rows(file, table):
            memory.execute(f"INSERT OR IGNORE INTO {table} VALUES ({','.join('?' * len(row))})", row)
        if table in sqlite_file.LONG_TEXTS:
            memory.execute(f"DELETE {sqlite_file.wiped_rows(table)}")
    memory.executescript(_MENDING)
    # A run that has lost a model's vectors or its word list would be taken for another experiment.
    for table in {"vectors", "vocabularies"}.intersection(kept):
        with suppress(sqlite3.DatabaseError):
            counts = f"SELECT run, count(*) FROM {table} GROUP BY run"
            for run, _ in set(file.execute(counts)) - set(memory.execute(counts)):
                memory.execute("DELETE FROM runs WHERE id = ?", (run,))
    memory.execute("PRAGMA foreign_keys = ON")


def _readable_rows(file: sqlite3.Connection, table: str) -> Iterator[list[Any]]:
    number = misses = 0
    while number < _LAST_ROW:
        try:
            found = file.execute(f"SELECT rowid, * FROM {table} WHERE rowid >= ? LIMIT 1", (number,)).fetchone()
        except sqlite3.DatabaseError:
            misses += 1
            number += 2 ** max(0, misses - _SINGLE_STEPS)
            continue
        if found is None:
            return
        last, *row = found
        yield row
        number, misses = max(last, number) + 1, 0
