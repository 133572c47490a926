"""`dtk work`: the app's stored work, listed, saved as files, or read from one."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.saving import make_folder, unused_name, write_text
from dtk_core.base.serving import data_folder
from dtk_core.base.text import read_text
from dtk_core.cli.console import notify, print_table
from dtk_core.store.database import Store
from dtk_core.store.exchange import EXPORT_BYTES, UNCLAIMED, import_scored, work_text
from dtk_core.store.notes import notes_of
from dtk_core.store.runs import runs_of
from dtk_core.store.sqlite_file import FILE_NAME
from dtk_core.store.task_results import tasks_of
from dtk_core.store.workspace import Workspace, owners_workspace, workspaces_with_work

_FROM = "Add a file of work, or a saved run, to the work of the browser last used on this machine."


def command(
    to: Annotated[Path | None, typer.Option(help="Save each browser's work as a new file in this folder.")] = None,
    source: Annotated[Path | None, typer.Option("--from", metavar="FILE", help=_FROM)] = None,
    data_dir: Annotated[Path | None, typer.Option(help="As for `dtk app`. [default: the user's data folder]")] = None,
) -> None:
    """List, export or import the app's stored work, also that of a browser whose cookies were cleared."""
    folder = (data_dir or data_folder()).expanduser()
    if source:
        _import(source, folder)
    if not (folder / FILE_NAME).is_file():
        raise InputError("the app has kept no work here; name its folder with --data-dir", str(folder))
    with closing(Store(folder)) as store:
        found, fault = workspaces_with_work(store), store.why_in_memory
        if fault and not found:
            raise InputError(f"{fault}, and no work can be read from it", str(folder))
        rows = [_row(workspace, to) for workspace in found]
    print_table(["File", "Runs", "Notes", "Tasks", "Latest run"], rows)
    if fault:
        notify([f"{folder}: {fault}; it was left as it is, and this is all that can be read of it"])
    if not source:
        notify(["to import one of these files, use --from FILE" if to else "to save this work, use --to FOLDER"])


def _import(source: Path, folder: Path) -> None:
    file = read_text(source, EXPORT_BYTES)
    with closing(Store(folder)) as store:
        if store.why_in_memory:
            raise InputError(f"{store.why_in_memory}, so nothing was imported", str(folder))
        workspace = owners_workspace(store) or Workspace(store, UNCLAIMED)
        with workspace.writing():
            import_scored(workspace, file.text, file.name)
    if workspace.id == UNCLAIMED:
        notify(["the next browser that opens the app on this machine, while it is not shared, gets this work"])


def _row(workspace: Workspace, to: Path | None) -> list[str]:
    name, runs = f"dtk-work-{workspace.id[:8]}.json", runs_of(workspace)
    if to:
        make_folder(to)
        name = unused_name(to / name).name
        write_text(to / name, work_text(workspace))
    counts = (f"{len(each):,}" for each in (runs, notes_of(workspace), tasks_of(workspace)))
    return [name, *counts, runs[0].title if runs else ""]
