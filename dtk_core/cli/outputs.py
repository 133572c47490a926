"""One guard for every command: before the work, each output must be writable, and no input or other output."""

import functools
import inspect
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from typer.models import ArgumentInfo, OptionInfo

from dtk_core.base.errors import InputError
from dtk_core.base.saving import is_stream
from dtk_core.base.text import STANDARD_INPUT, read_text

OUTPUTS = frozenset({"output", "csv", "summary", "report", "parses"})
"""The parameters that name a file to write. Any other argument, or option of the kind FILE, names one to read."""


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    parameters = inspect.signature(command).parameters
    readers = [name for name, parameter in parameters.items() if name not in OUTPUTS and _names_files(parameter)]

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        outputs = {name: Path(value) for name, value in arguments.items() if name in OUTPUTS and value is not None}
        check_outputs(outputs, [str(path) for name in readers for path in _each(arguments[name])])
        command(**arguments)

    return run


def check_outputs(outputs: dict[str, Path], inputs: Sequence[str]) -> None:
    """`outputs` goes by each flag's name."""
    files: dict[str, Path] = {}
    for flag, path in outputs.items():
        if is_stream(path):
            continue
        if path.is_dir() or not Path(os.path.realpath(path)).parent.is_dir():
            cause = "it is a folder" if path.is_dir() else "its folder does not exist"
            raise InputError(f"cannot be written: {cause}", str(path))
        if any(_is_read(path, name) for name in inputs):
            raise InputError(f"is one of the inputs, and --{flag} would overwrite it", str(path))
        if twin := next((other for other, taken in files.items() if _is_same(path, taken)), None):
            raise InputError(f"is named by both --{twin} and --{flag}, and one would overwrite the other", str(path))
        files[flag] = path


def _names_files(parameter: inspect.Parameter) -> bool:
    infos = getattr(parameter.annotation, "__metadata__", ())
    return any(
        isinstance(one, ArgumentInfo) or (isinstance(one, OptionInfo) and one.metavar == "FILE") for one in infos
    )


def _each(value: Any) -> Iterator[Any]:
    yield from value if isinstance(value, list | tuple) else filter(None, [value])


def _is_same(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def _is_read(path: Path, name: str) -> bool:
    with suppress(OSError, ValueError):
        if name == STANDARD_INPUT:
            return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
        if Path(name).is_dir():
            return _is_treebank_in(path, Path(name))
        return path.samefile(name)
    return False


def _is_treebank_in(path: Path, folder: Path) -> bool:
    """A folder's other files are skipped, so an earlier output may lie among its trees."""
    from dtk_core.trees.reading import looks_like_tree
    from dtk_core.trees.treebanks import files_in

    return path.exists() and any(map(path.samefile, files_in(folder))) and looks_like_tree(read_text(path).text)
