"""What `dtk sts` and `dtk classify` share: flags for tables and methods, and the store of parses."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.tables.delimited import DELIMITERS
from dtk_core.base.tables.reading import AmbiguityError
from dtk_core.cli.console import notify
from dtk_core.cli.download import fetch_model
from dtk_core.cli.kernel_options import load_space
from dtk_core.cli.output_kinds import PARSES
from dtk_core.experiments.tasks.sentences import SentenceStore
from dtk_core.kernels import presets
from dtk_core.kernels.records import SHOWN_KERNELS
from dtk_core.kernels.settings import KernelSettings

_NOTICES_SHOWN = 20

Sheet = Annotated[str | None, typer.Option("--sheet", metavar="NAME", help="Which sheet of an xlsx workbook.")]
Delimiter = Annotated[
    str | None,
    typer.Option("--delimiter", metavar="|".join(DELIMITERS), help="What separates the columns. [default: guessed]"),
]
Header = Annotated[
    bool | None,
    typer.Option("--header/--no-header", help="Whether the first row names the columns. [default: guessed]"),
]
Methods = Annotated[
    list[str] | None, typer.Option("--method", metavar="NAME", help="Run only this method; may repeat. [default: all]")
]
Parses = Annotated[
    Path | None,
    typer.Option("--parses", metavar="FILE", help="Keep the predicted trees in this file, to reuse them."),
    PARSES,
]
SUMMARY = typer.Option("--summary", metavar="FILE", help="Save the table of results as CSV.")
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def column_option(flag: str, holds: str) -> Any:
    return typer.Option(flag, metavar="COLUMN", help=f"The number or header of the column of {holds}")


def chosen_kernels(preset: str, changes: dict[str, Any]) -> dict[str, KernelSettings]:
    return {kernel: presets.preset(preset, kernel).but(**changes) for kernel in SHOWN_KERNELS}


def notify_some(notices: Sequence[object]) -> None:
    notify(notices[:_NOTICES_SHOWN])
    if rest := len(notices[_NOTICES_SHOWN:]):
        notify([f"and {rest:,} more"])


def notify_unknown(unknown: Sequence[object]) -> None:
    if unknown:
        more = f" and {len(unknown) - _NOTICES_SHOWN:,} more" if len(unknown) > _NOTICES_SHOWN else ""
        notify([f"no vector for {', '.join(map(str, unknown[:_NOTICES_SHOWN]))}{more}"])


def notify_made_with(made_with: dict[str, str]) -> None:
    notify(f"{name}: {how}" for name, how in made_with.items())


@contextmanager
def questions_as_flags() -> Iterator[None]:
    try:
        yield
    except AmbiguityError as question:
        answers = "; ".join(
            f"--{question.option} {_argument(value)} for {text}" for value, text in question.choices.items()
        )
        raise InputError(f"{question.cause} Give {answers}", question.source) from question


@contextmanager
def sentence_store(space: str | None, parses: Path | None, model_folder: Path | None) -> Iterator[SentenceStore]:
    """What was parsed is saved even when the run is interrupted."""
    vectors = None if space is None else load_space(space, model_folder)
    fetch_model(model_folder)
    store = SentenceStore(vectors, model_folder)
    if parses:
        store.load_parses(parses, afresh=not PARSES.is_in(parses))
    try:
        yield store
    finally:
        if parses:
            store.save_parses(parses)


def _argument(value: str) -> str:
    return value if value.isalnum() else f'"{value}"'
