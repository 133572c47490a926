"""The flags of the commands that compute kernels, made from the declarations in `kernels.settings`."""

from pathlib import Path
from typing import Annotated

import typer

from dtk_core.cli.console import notify
from dtk_core.cli.download import fetch_model
from dtk_core.cli.options import with_flags
from dtk_core.kernels.presets import PRESETS
from dtk_core.kernels.settings import SETTINGS
from dtk_core.language.spaces import NAMED, ModelSpace, NamedSpace, WordSpace, read_space

with_kernel_flags = with_flags(SETTINGS, over_preset=True)
Preset = Annotated[
    str, typer.Option("--preset", metavar="|".join(PRESETS), help="The settings that the other flags start from.")
]
SpaceFile = Annotated[
    str | None,
    typer.Option(
        "--space",
        metavar=f"FILE|{NAMED}",
        help=f"The word space: a word2vec, GloVe, fastText or KeLP file. '{NAMED}' is a built-in space whose "
        "dimensions are named by words. [default: MiniLM's vectors]",
    ),
]


def load_space(path: str | None, model_dir: Path | None) -> WordSpace:
    """The space that `--space` and `--model-dir` name."""
    if path is None:
        return ModelSpace(fetch_model(model_dir))
    if path == NAMED:
        return NamedSpace(fetch_model(model_dir))
    space = read_space(path)
    notify(space.notices)
    return space
