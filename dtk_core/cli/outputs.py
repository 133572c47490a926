"""One rule for every command, applied before its work: a file is replaced only by the same kind of output."""

import functools
import inspect
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer.models import ArgumentInfo, OptionInfo

from dtk_core.base.errors import InputError
from dtk_core.base.saving import is_stream
from dtk_core.base.text import STANDARD_INPUT, read_text
from dtk_core.cli.output_kinds import BACKUP, OutputKind

Force = Annotated[
    bool, typer.Option("--force", help="Replace a file that holds something else, unless it is a backup.")
]
_FORMAT_SUFFIXES = re.compile(
    r"\.(npy|npz|jsonl?|csv|tsv|libsvm|svm|vec|html?|svg|tex|xml|ya?ml|toml|md|rtf|ipynb|py|js"
    r"|pdf|e?ps|png|jpe?g|gif|webp|tiff?|(doc|xls|ppt)x?|od[tsp]|gz|bz2|xz|zst|zip|tar|tgz|7z"
    r"|bin|pkl|pickle|pth?|h5|hdf5|mat|parquet|safetensors|onnx|sqlite3?|db)"
)
"""Each promises a format. Any other suffix, such as the .6 of run-0.6, is only part of a name."""
_INPUT_SUFFIXES = frozenset({".mrg", ".ptb", ".trees", ".conll", ".conllu", ".cupt", ".klp", ".cfg", ".pcfg"})


class Output(NamedTuple):
    flag: str
    path: Path
    kind: OutputKind


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    """Checks each parameter that has an `OutputKind`, and gives its command --force.

    Any other argument, or option of the kind FILE, names a file to read.
    """
    parameters = inspect.signature(command).parameters
    kinds = {name: one for name, each in parameters.items() for one in _marks(each) if isinstance(one, OutputKind)}
    if not kinds:
        return command
    readers = [name for name, parameter in parameters.items() if name not in kinds and _names_files(parameter)]

    @functools.wraps(command)
    def run(force: bool, **arguments: Any) -> None:
        outputs = [Output(name, arguments[name], kind) for name, kind in kinds.items() if arguments[name]]
        check_outputs(outputs, [str(path) for name in readers for path in _each(arguments[name])], force)
        command(**arguments, **({"force": force} if "force" in parameters else {}))

    own = [parameter for name, parameter in parameters.items() if name != "force"]
    flag = inspect.Parameter("force", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Force)
    run.__signature__ = inspect.Signature([*own, flag])  # type: ignore[attr-defined]
    run.__annotations__ = command.__annotations__ | {"force": Force}
    return run


def check_outputs(outputs: Iterable[Output], inputs: Sequence[str], force: bool) -> None:
    """A command calls this itself where an output's name or format follows from other flags."""
    files = [output for output in outputs if not is_stream(output.path)]
    for index, (flag, path, _) in enumerate(files):
        if any(_is_read(path, name) for name in inputs):
            raise InputError(f"is one of the inputs, and --{flag} would overwrite it", str(path))
        for other in files[:index]:
            if other.flag != flag and _is_same(path, other.path):
                cause = f"is named by both --{other.flag} and --{flag}, and one would overwrite the other"
                raise InputError(cause, str(path))
    for output in files:
        _check_writable(output.path)
        check_suffix(output)
        _check_replaceable(output, force)


def check_suffix(output: Output) -> None:
    flag, path, kind = output
    is_zipped = path.suffix.lower() == ".gz" and ".gz" in kind.suffixes
    suffix = Path(path.stem if is_zipped else path).suffix.lower()
    if suffix not in kind.suffixes and (_FORMAT_SUFFIXES.fullmatch(suffix) or (suffix == ".txt" and not kind.is_text)):
        raise InputError(f"--{flag} does not write {suffix} here; {_naming_advice(kind)}", str(path))


def _naming_advice(kind: OutputKind) -> str:
    return f"give it a name that ends in {' or '.join(kind.suffixes)}"


def _check_writable(path: Path) -> None:
    folder = Path(os.path.realpath(path)).parent
    faults = {
        "it is a folder": path.is_dir(),
        "its folder does not exist": not folder.is_dir(),
        "its folder is read-only": not os.access(folder, os.W_OK),
        "it is read-only": path.exists() and not os.access(path, os.W_OK),
    }
    if cause := next(filter(faults.get, faults), None):
        raise InputError(f"cannot be written: {cause}", str(path))


def _check_replaceable(output: Output, force: bool) -> None:
    flag, path, kind = output
    if BACKUP.is_in(path):
        raise InputError("is a backup or a database, which not even --force replaces; choose another name", str(path))
    if force or kind.is_in(path):
        return
    if path.exists() and path.stat().st_size:
        cause = f"exists, and is not {kind.description}; choose another name, or add --force to replace it"
        raise InputError(cause, str(path))
    if path.suffix.lower() in _INPUT_SUFFIXES:
        cause = f"is named like trees or rules, which --{flag} does not write; {_naming_advice(kind)}, or add --force"
        raise InputError(cause, str(path))


def _marks(parameter: inspect.Parameter) -> tuple[object, ...]:
    return getattr(parameter.annotation, "__metadata__", ())


def _names_files(parameter: inspect.Parameter) -> bool:
    return any(
        isinstance(one, ArgumentInfo) or (isinstance(one, OptionInfo) and "FILE" in str(one.metavar).split("|"))
        for one in _marks(parameter)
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
