"""A workspace's results on Tasks."""

import time
from dataclasses import dataclass, field

from dtk_core.base.errors import DtkError
from dtk_core.experiments.tasks.saved import TaskRun, read_task_run, task_run_text
from dtk_core.store.workspace import Workspace


@dataclass(frozen=True)
class StoredTask:
    workspace: Workspace = field(repr=False)
    request: str
    task: str
    title: str
    created: float

    def text(self) -> str:
        query = "SELECT result FROM task_results WHERE workspace = ? AND request = ?"
        for (text,) in self.workspace.store.read(query, self.workspace.id, self.request):
            return text
        raise DtkError("these results have been deleted")

    def run(self) -> TaskRun:
        return read_task_run(self.text())

    def delete(self) -> None:
        query = "DELETE FROM task_results WHERE workspace = ? AND request = ?"
        self.workspace.store.erase(query, self.workspace.id, self.request)


def tasks_of(workspace: Workspace) -> list[StoredTask]:
    """The newest first."""
    query = "SELECT request, task, title, created FROM task_results WHERE workspace = ? ORDER BY rowid DESC"
    return [StoredTask(workspace, *row) for row in workspace.store.read(query, workspace.id)]


def add_task(workspace: Workspace, run: TaskRun) -> None:
    """In place of earlier results for the same data and settings."""
    text = task_run_text(run)
    with workspace.writing() as database:
        database.execute(
            "REPLACE INTO task_results VALUES (?, ?, ?, ?, ?, ?, ?)",
            (workspace.id, run.request, run.task, run.title, time.time(), len(text), text),
        )
