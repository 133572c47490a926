"""`dtk download`: fetch the language model ahead of offline use."""

from pathlib import Path
from typing import Annotated

import typer

from dtk_core.cli.console import notify, progress_bar
from dtk_core.cli.output_kinds import OutputKind
from dtk_core.cli.outputs import Force, Output, check_outputs
from dtk_core.language.model.minilm import LanguageModel, load_model
from dtk_core.language.model.model_files import FILES, FOLDER_VARIABLE, chosen_folder, download_model

ModelFolder = Annotated[
    Path | None,
    typer.Option(
        "--model-dir",
        metavar="FOLDER",
        help=f"A folder filled by `dtk download --to`. [default: {FOLDER_VARIABLE}, or else the Hugging Face cache]",
    ),
]
_DOWNLOADING = "Downloading the language model (bytes)"


def fetch_model(folder: Path | None) -> LanguageModel:
    """For the commands that need the model: loads it, with a bar if it must be downloaded first."""
    with progress_bar(_DOWNLOADING) as progress:
        return load_model(folder, progress)


def command(
    folder: Annotated[
        Path | None, typer.Option("--to", metavar="FOLDER", help="Put it in this folder, to carry to another computer.")
    ] = None,
    force: Force = False,
) -> None:
    """Fetch and check the language model (23 MB), and print where it is."""
    if chosen := chosen_folder(folder):
        for file in FILES:
            _check_replaceable(chosen / file.name, file.size, force)
    with progress_bar(_DOWNLOADING) as progress:
        print(download_model(folder, progress))
    if folder and folder != chosen_folder():
        notify([f"to use this copy, set {FOLDER_VARIABLE} to the folder, or pass --model-dir"])


def _check_replaceable(path: Path, size: int, force: bool) -> None:
    """Other models have files of the same names. One of the right size is ours: it is kept, or mended."""
    kind = OutputKind("a whole file of our language model", (path.suffix,), lambda it: it.stat().st_size == size)
    if path.exists() and not kind.is_in(path):
        check_outputs([Output("to", path, kind)], (), force)
