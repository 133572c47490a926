"""The store: transactions, erasing, and what happens when the disk will not take the work."""

import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from dtk_core.store import sqlite_file
from dtk_core.store.salvage import salvaged
from dtk_core.store.sqlite_file import DAMAGED, FILE_NAME, StoreError, reason

EXPIRY_DAYS = 30


class Store:
    """Threads may share it. Where its file cannot be used, it works in memory, and `trouble` says why."""

    def __init__(self, folder: str | Path | None, is_shared: bool = False) -> None:
        """With no folder, it is meant to be in memory."""
        self.path = Path(folder or "").expanduser().resolve() / FILE_NAME
        self.is_shared = is_shared
        self._lock = threading.RLock()
        self._why_in_memory = self._failed_write = ""
        self._file_number: int | None = None
        self._has_erased = False
        if not folder:
            self._connection = sqlite_file.with_tables(sqlite_file.connect(":memory:"))
            return
        try:
            self._connection = sqlite_file.open_to_write(self.path)
            self._file_number = self.path.stat().st_ino
        except (OSError, sqlite3.Error, StoreError) as error:
            self._go_on_in_memory(reason(error))
        else:
            if self.read("PRAGMA freelist_count")[0][0]:
                self._rewrite_file()

    @property
    def why_in_memory(self) -> str:
        """Empty while the file is in use."""
        if self._file_number is not None and not self._is_file_there():
            # The system lets SQLite go on with a removed file, and throws it away when the server stops.
            return "the data folder was removed while the server ran"
        return self._why_in_memory

    @property
    def trouble(self) -> str:
        """Why work is not reaching the disk just now, if it is not."""
        if why := self.why_in_memory:
            return f"{why}, so new work lasts only until the server stops; export it under Past runs on the Errors page"
        return self._failed_write and f"{self._failed_write}, so new work is not being kept"

    @property
    def is_temporary(self) -> bool:
        """Whether the system may clear the folder."""
        return self.path.is_relative_to(Path(tempfile.gettempdir()).resolve())

    def read(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                return self._connection.execute(query, values).fetchall()
            except sqlite3.Error as error:
                if self._connection.in_transaction or not self._leaves_damaged_file(error):
                    raise StoreError(f"stored work could not be read: {reason(error)}") from error
            return self.read(query, *values)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which a killed process leaves whole or not at all. One inside another is part of it."""
        with self._lock:
            if self._connection.in_transaction:
                yield self._connection
                return
            self._has_erased = False
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    yield self._connection
            except sqlite3.DatabaseError as error:
                if not self._leaves_damaged_file(error):
                    self._failed_write = reason(error)
                raise StoreError(f"this could not be kept: {reason(error)}") from error
            except StoreError as error:
                self._leaves_damaged_file(error.__cause__)
                raise
            self._failed_write = ""
            if self._has_erased:
                self._rewrite_file()

    def erase(self, deletion: str, *values: object) -> None:
        """Delete rows so that no trace of them stays on the disk."""
        with self.writing() as database:
            self._has_erased |= database.execute(deletion, values).rowcount > 0

    def expire(self) -> None:
        """On a shared server, delete the work of guests who have stayed away."""
        if self.is_shared:
            self.erase("DELETE FROM workspaces WHERE is_guest AND seen < ?", time.time() - EXPIRY_DAYS * 24 * 3600)

    def close(self) -> None:
        self._connection.close()

    def _rewrite_file(self) -> None:
        """`secure_delete` alone leaves copies where rows once stood, and in the log. A full disk puts this off."""
        for step in ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
            with suppress(sqlite3.DatabaseError):
                self._connection.execute(step)

    def _is_file_there(self) -> bool:
        with suppress(OSError):
            return self.path.stat().st_ino == self._file_number
        return False

    def _leaves_damaged_file(self, error: BaseException | None) -> bool:
        if self._file_number is None or not isinstance(error, sqlite3.Error) or reason(error) != DAMAGED:
            return False
        # It stays open, as closing would move the log into the damaged file.
        self._damaged_file = self._connection
        self._go_on_in_memory(DAMAGED)
        return True

    def _go_on_in_memory(self, why: str) -> None:
        self._connection, self._why_in_memory, self._file_number = salvaged(self.path), why, None
