"""One visitor's share of the store, with their inputs and uploaded files."""

import hashlib
import secrets
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from dtk_core.store.database import Store
from dtk_core.store.sqlite_file import StoreError

OWN_QUOTA, GUEST_QUOTA, SHARED_SERVER_QUOTA = 5_000 * 10**6, 200 * 10**6, 10_000 * 10**6
"""In bytes."""
TABS_KEPT = 8
_NEW_FILE_SECONDS = 60
_BYTES_USED = """SELECT
    (SELECT total(bytes) FROM runs WHERE workspace = ?1) + (SELECT total(length(data)) FROM files WHERE workspace = ?1)
  + (SELECT total(length(tree) + length(tags) + length(text)) FROM notes WHERE workspace = ?1)
  + (SELECT total(length(tree || found || error || tags || text)) FROM tree_notes WHERE workspace = ?1)
  + (SELECT total(bytes) FROM task_results WHERE workspace = ?1)
  + (SELECT total(length(value)) FROM inputs WHERE workspace = ?1)
  + (SELECT total(length(state)) FROM tabs WHERE workspace = ?1)"""
_FILE_BYTES = (
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


def new_key() -> str:
    return secrets.token_urlsafe(32)


def workspaces_with_work(store: Store) -> list["Workspace"]:
    """Those with runs, notes or results of tasks, the one last seen first."""
    owners = " UNION ".join(
        f"SELECT workspace FROM {table}" for table in ("runs", "notes", "tree_notes", "task_results")
    )
    found = store.read(f"SELECT id FROM workspaces WHERE id IN ({owners}) ORDER BY seen DESC")
    return [Workspace(store, each) for (each,) in found]


def owners_workspace(store: Store) -> "Workspace | None":
    """That of the browser last used on the server's own machine."""
    found = store.read("SELECT id FROM workspaces WHERE NOT is_guest ORDER BY seen DESC LIMIT 1")
    return Workspace(store, found[0][0]) if found else None


@dataclass(frozen=True)
class Workspace:
    store: Store
    id: str

    @staticmethod
    def of_key(store: Store, key: str) -> "Workspace":
        """The store holds only the key's hash, so its file gives nobody a way in through the app."""
        return Workspace(store, hashlib.sha256(key.encode()).hexdigest())

    @property
    def quota(self) -> int:
        return GUEST_QUOTA if self.expires else OWN_QUOTA

    @property
    def expires(self) -> bool:
        owned = self.store.read("SELECT 1 FROM workspaces WHERE id = ? AND NOT is_guest", self.id)
        return self.store.is_shared and not owned

    @property
    def bytes_used(self) -> int:
        return int(self.store.read(_BYTES_USED, self.id)[0][0])

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that counts as a visit, and is undone if it takes the workspace further past its quota."""
        with self.store.writing() as database:
            visit = (self.id, time.time(), self.store.is_shared)
            database.execute("INSERT OR IGNORE INTO workspaces VALUES (?, ?, ?)", visit)
            database.execute("UPDATE workspaces SET seen = ?2, is_guest = is_guest AND ?3 WHERE id = ?1", visit)
            before = self.bytes_used
            yield database
            if (after := self.bytes_used) > before:
                self._check_quota(after)

    def inputs(self) -> dict[str, str]:
        return dict(self.store.read("SELECT name, value FROM inputs WHERE workspace = ?", self.id))

    def input(self, name: str) -> str | None:
        found = self.store.read("SELECT value FROM inputs WHERE workspace = ? AND name = ?", self.id, name)
        return found[0][0] if found else None

    def set_inputs(self, values: Mapping[str, str | None]) -> None:
        """None removes one. Those that are not named stay, so that two tabs undo nothing of each other's."""
        with self.writing() as database:
            for name, value in values.items():
                database.execute("DELETE FROM inputs WHERE workspace = ? AND name = ?", (self.id, name))
                if value is not None:
                    database.execute("INSERT INTO inputs VALUES (?, ?, ?)", (self.id, name, value))

    def tabs(self) -> dict[str, str]:
        """What each browser tab was showing, the latest first."""
        return dict(self.store.read("SELECT id, state FROM tabs WHERE workspace = ? ORDER BY seen DESC", self.id))

    def set_tab(self, tab: str, state: str) -> None:
        with self.writing() as database:
            database.execute("REPLACE INTO tabs VALUES (?, ?, ?, ?)", (self.id, tab, time.time(), state))
            database.execute(
                "DELETE FROM tabs WHERE workspace = ?1 AND id NOT IN "
                "(SELECT id FROM tabs WHERE workspace = ?1 ORDER BY seen DESC LIMIT ?2)",
                (self.id, TABS_KEPT),
            )

    def add_file(self, data: bytes) -> str:
        """Gives the file's digest. It is kept for as long as an input or a tab names that."""
        digest = hashlib.sha256(data).hexdigest()
        with self.writing() as database:
            self.store.erase(
                "DELETE FROM files WHERE workspace = ?1 AND added < ?2"
                " AND NOT EXISTS (SELECT 1 FROM inputs WHERE workspace = ?1 AND instr(value, digest))"
                " AND NOT EXISTS (SELECT 1 FROM tabs WHERE workspace = ?1 AND instr(state, digest))",
                self.id,
                time.time() - _NEW_FILE_SECONDS,
            )
            database.execute("REPLACE INTO files VALUES (?, ?, ?, ?)", (self.id, digest, time.time(), data))
        return digest

    def file(self, digest: str) -> bytes | None:
        found = self.store.read("SELECT data FROM files WHERE workspace = ? AND digest = ?", self.id, digest)
        return found[0][0] if found else None

    def remove_file(self, digest: str) -> None:
        """Unless an input still names it."""
        self.store.erase(
            "DELETE FROM files WHERE workspace = ?1 AND digest = ?2"
            " AND NOT EXISTS (SELECT 1 FROM inputs WHERE workspace = ?1 AND instr(value, digest))",
            self.id,
            digest,
        )

    def _check_quota(self, used: int) -> None:
        if used > self.quota:
            raise StoreError(
                f"this could not be kept: your work may take {self.quota / 1e6:,.0f} MB; "
                "remove an upload, or delete a past run on the Errors page"
            )
        if self.expires and self.store.read(_FILE_BYTES)[0][0] > SHARED_SERVER_QUOTA:
            raise StoreError(f"this could not be kept: the server's {SHARED_SERVER_QUOTA / 1e9:g} GB for work are full")
