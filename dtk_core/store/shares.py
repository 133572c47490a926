"""Read-only links to a run or to one of its sentences. A link's token says nothing of its owner's key."""

import secrets
from typing import NamedTuple

from dtk_core.base.errors import DtkError
from dtk_core.store.database import Store
from dtk_core.store.runs import StoredRun, runs_where

WITHDRAWN = "this link has been withdrawn, or its run has been deleted or has expired"


class Share(NamedTuple):
    token: str
    run: StoredRun
    setup: int
    sentence: int | None
    """None for the whole run."""

    def check_open(self) -> None:
        if not self.run.workspace.store.read("SELECT 1 FROM shares WHERE token = ?", self.token):
            raise DtkError(WITHDRAWN)


def share(run: StoredRun, setup: int, sentence: int | None = None) -> Share:
    """The same link as before, where there is one."""
    earlier = next((each for each in shares_of(run) if each[2:] == (setup, sentence)), None)
    made = earlier or Share(secrets.token_urlsafe(18), run, setup, sentence)
    with run.workspace.writing() as database:
        query = "INSERT OR IGNORE INTO shares SELECT ?, id, ?, ? FROM runs WHERE id = ?"
        database.execute(query, (made.token, setup, sentence, run.id))
    return made


def shares_of(run: StoredRun) -> list[Share]:
    rows = run.workspace.store.read("SELECT token, setup, sentence FROM shares WHERE run = ? ORDER BY rowid", run.id)
    return [Share(token, run, setup, sentence) for token, setup, sentence in rows]


def withdraw(shared: Share) -> None:
    with shared.run.workspace.writing() as database:
        database.execute("DELETE FROM shares WHERE token = ?", (shared.token,))


def open_share(store: Store, token: str) -> Share | None:
    for run_id, setup, sentence in store.read("SELECT run, setup, sentence FROM shares WHERE token = ?", token):
        for run in runs_where(store, "id = ?", run_id):
            return Share(token, run, setup, sentence)
    return None
