"""The SQLite file: opening it, its format version, and what happens when the disk will not take it."""

import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

from dtk_core.base.errors import DtkError

FILE_NAME = "work.sqlite"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"DTKx")
EXPIRY_DAYS = 30
_BUSY_SECONDS = 10


class StoreError(DtkError):
    """Something could not be kept."""


class Store:
    """Threads may share it. Where its file cannot be used, it works in memory, and `trouble` says why."""

    def __init__(self, folder: str | Path | None, is_shared: bool = False) -> None:
        """With no folder, it is meant to be in memory."""
        self.path = Path(folder or "").expanduser().resolve() / FILE_NAME
        self.is_shared = is_shared
        self._lock = threading.RLock()
        self.why_in_memory = self._failed_write = ""
        try:
            if folder:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = _prepared(_connect(self.path if folder else ":memory:"))
        except (OSError, sqlite3.Error, StoreError) as error:
            self.why_in_memory = _reason(error)
            self._connection = _prepared(self._copy_in_memory())

    @property
    def trouble(self) -> str:
        """Why work is not reaching the disk just now, if it is not."""
        if self.why_in_memory:
            return f"{self.why_in_memory}, so new work lasts only until the server stops"
        return self._failed_write and f"{self._failed_write}, so new work is not being kept"

    @property
    def is_temporary(self) -> bool:
        """Whether the system may clear the folder. Streamlit Community Cloud, which mounts /mount/src, clears all."""
        return self.path.is_relative_to(Path(tempfile.gettempdir()).resolve()) or Path("/mount/src").is_dir()

    def read(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                return self._connection.execute(query, values).fetchall()
            except sqlite3.Error as error:
                raise StoreError(f"stored work could not be read: {_reason(error)}") from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which a killed process leaves whole or not at all."""
        with self._lock:
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    yield self._connection
            except sqlite3.OperationalError as error:
                self._failed_write = _reason(error)
                raise StoreError(f"this could not be kept: {self._failed_write}") from error
            self._failed_write = ""

    def expire(self) -> None:
        """On a shared server, delete the work of guests who have stayed away."""
        if self.is_shared:
            with self.writing() as database:
                long_ago = time.time() - EXPIRY_DAYS * 24 * 3600
                database.execute("DELETE FROM workspaces WHERE is_guest AND seen < ?", (long_ago,))

    def close(self) -> None:
        self._connection.close()

    def _copy_in_memory(self) -> sqlite3.Connection:
        """What a read-only file holds can still be opened."""
        # Only the first sees what a killed server left in its log, and only the second works in a read-only folder.
        for mode in ("mode=ro", "immutable=1"):
            memory = _connect(":memory:")
            with (
                suppress(sqlite3.Error, StoreError),
                closing(sqlite3.connect(f"{self.path.as_uri()}?{mode}", uri=True)) as file,
            ):
                _check_format(file)
                file.backup(memory)
                return memory
        return _connect(":memory:")


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)


def _check_format(connection: sqlite3.Connection) -> None:
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise StoreError(f"the data folder's {FILE_NAME} belongs to another program")
    if version > FORMAT_VERSION:
        raise StoreError(
            f"the data folder's {FILE_NAME} has format version {version}, which needs a newer DTK Explorer"
        )


def _prepared(connection: sqlite3.Connection) -> sqlite3.Connection:
    _check_format(connection)
    connection.executescript(f"""
        PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;
        BEGIN IMMEDIATE;
        PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};
        {files("dtk_core.store").joinpath("schema.sql").read_text("utf-8")}
        COMMIT;
    """)
    return connection


def _reason(error: Exception) -> str:
    """Without the folder's path, since visitors read it."""
    if isinstance(error, StoreError):
        return str(error)
    if isinstance(error, OSError):
        return f"the data folder cannot be made ({(error.strerror or 'no reason given').lower()})"
    reasons = {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_IOERR: "the disk is full or failing",
        sqlite3.SQLITE_READONLY: "the data folder is read-only",
        sqlite3.SQLITE_CANTOPEN: "the data folder is read-only",
        sqlite3.SQLITE_BUSY: f"another program holds {FILE_NAME}",
    }
    return reasons.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"the data folder's {FILE_NAME} is damaged")
