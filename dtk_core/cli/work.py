"""`dtk work`: the runs and notes in the app's data folder, as files that the Errors page imports."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.saving import write_text
from dtk_core.base.serving import data_folder
from dtk_core.cli.console import notify, print_table
from dtk_core.store.database import FILE_NAME, Store
from dtk_core.store.exchange import work_text
from dtk_core.store.notes import notes_of
from dtk_core.store.runs import runs_of
from dtk_core.store.workspace import workspaces_with_work


def command(
    to: Annotated[Path | None, typer.Option(help="Save each browser's work as a file in this folder.")] = None,
    data_dir: Annotated[Path | None, typer.Option(help="As for `dtk app`. [default: the user's data folder]")] = None,
) -> None:
    """List or export the app's stored work, also that of a browser whose cookies were cleared."""
    folder = (data_dir or data_folder()).expanduser()
    if not (folder / FILE_NAME).is_file():
        raise InputError("the app has kept no work here; name its folder with --data-dir", str(folder))
    with closing(Store(folder)) as store:
        found = workspaces_with_work(store)
        if store.why_in_memory and not found:
            raise InputError(store.why_in_memory, str(folder))
        rows = []
        for workspace in found:
            name, runs = f"dtk-work-{workspace.id[:8]}.json", runs_of(workspace)
            rows.append([name, f"{len(runs):,}", f"{len(notes_of(workspace)):,}", runs[0].title if runs else ""])
            if to:
                to.mkdir(parents=True, exist_ok=True)
                write_text(to / name, work_text(workspace))
    print_table(["File", "Runs", "Notes", "Latest run"], rows)
    notify([f"import a file of {to} on the Errors page, under Past runs" if to else "--to FOLDER saves these files"])
