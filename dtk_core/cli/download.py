"""`dtk download`: fetch the language model ahead of offline use."""

from pathlib import Path
from typing import Annotated

import typer

from dtk_core.cli.console import notify, progress_bar
from dtk_core.language.model.minilm import LanguageModel, load_model
from dtk_core.language.model.model_files import FOLDER_VARIABLE, chosen_folder, download_model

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
) -> None:
    """Fetch and check the language model (23 MB), and print where it is."""
    with progress_bar(_DOWNLOADING) as progress:
        print(download_model(folder, progress))
    if folder and folder != chosen_folder():
        notify([f"to use this copy, set {FOLDER_VARIABLE} to the folder, or pass --model-dir"])
