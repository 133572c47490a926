"""The store's SQLite file: its format, and whether a file is fit to be written to."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from dtk_core.base.errors import DtkError

FILE_NAME = "work.sqlite"
FORMAT_VERSION = 3
"""Version 2 added results of tasks and spelled vectors, and version 3 notes on trees and more kinds of error."""
APPLICATION_ID = int.from_bytes(b"DTKx")
DAMAGED = f"the data folder's {FILE_NAME} is damaged"
LONG_TEXTS = {
    "runs": "head",
    "treebanks": "sentences || given",
    "vectors": "vector",
    "vocabularies": "words",
    "results": "result",
    "task_results": "result",
}
"""No NUL belongs in these. SQLite's own check does not see it when the last page of a long value is wiped."""
_BUSY_SECONDS = 10
_REASONS = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the data folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the data folder is read-only",
    sqlite3.SQLITE_BUSY: f"another program holds {FILE_NAME}",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}


class StoreError(DtkError):
    """Something could not be kept."""


def connect(place: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(place, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)


def open_to_read(path: Path) -> sqlite3.Connection:
    """Changes nothing. The log that a server leaves beside the file is read where there is one."""
    has_log = path.with_name(f"{path.name}-wal").exists()
    return connect(f"{path.as_uri()}?{'mode=ro' if has_log else 'immutable=1'}")


def open_to_write(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if path.exists():
        _check_whole(path)
    return with_tables(connect(path))


def with_tables(connection: sqlite3.Connection) -> sqlite3.Connection:
    connection.executescript(f"""
        PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
        BEGIN IMMEDIATE;
        PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};
        {files("dtk_core.store").joinpath("schema.sql").read_text("utf-8")}
        COMMIT;
    """)
    return connection


def table_names(connection: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
    return [name for (name,) in connection.execute(query)]


def check_format(connection: sqlite3.Connection) -> None:
    application, version = connection.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if table_names(connection) and application != APPLICATION_ID:
        raise StoreError(f"the data folder's {FILE_NAME} belongs to another program")
    if version > FORMAT_VERSION:
        raise StoreError(
            f"the data folder's {FILE_NAME} has format version {version}, which needs a newer DTK Explorer"
        )


def wiped_rows(table: str) -> str:
    """The end of a query."""
    return f"FROM {table} WHERE instr(CAST({LONG_TEXTS[table]} AS BLOB), x'00')"


def reason(error: Exception) -> str:
    """Without the folder's path, since visitors read it."""
    if isinstance(error, StoreError):
        return str(error)
    if isinstance(error, OSError):
        return f"the data folder cannot be made ({(error.strerror or 'no reason given').lower()})"
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return _REASONS.get(code, f"SQLite {sqlite3.sqlite_version} cannot use {FILE_NAME} ({error})")


def _check_whole(path: Path) -> None:
    size = path.stat().st_size
    if not size:
        raise StoreError(f"the data folder's {FILE_NAME} is empty")
    with closing(open_to_read(path)) as file:
        check_format(file)
        if size % file.execute("PRAGMA page_size").fetchone()[0]:
            raise StoreError(f"{DAMAGED}: it is cut off")
        if file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError(DAMAGED)
        for table in LONG_TEXTS.keys() & set(table_names(file)):
            if file.execute(f"SELECT 1 {wiped_rows(table)}").fetchone():
                raise StoreError(DAMAGED)
