"""Trees from files, folders and uploads."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.text import STANDARD_INPUT, TextFile, read_text
from dtk_core.trees.notations.other_formats import OtherFormat
from dtk_core.trees.reading import Finding, Scan, find_trees, gather


def files_in(folder: Path) -> list[Path]:
    """Every file below the folder in a fixed order, except hidden ones."""
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    visible = (path for path in found if not any(part.startswith(".") for part in path.parts))
    return [folder / path for path in sorted(visible, key=lambda path: path.parts)]


def is_folder(path: str | Path) -> bool:
    return str(path) != STANDARD_INPUT and Path(path).is_dir()


def find_in_file(file: TextFile, clean: bool = True) -> Iterator[Finding]:
    yield from file.notices
    yield from find_trees(file.text, file.name, clean)


def find_in_paths(paths: Iterable[str | Path], clean: bool = True) -> Iterator[Finding]:
    """Raises `InputError` for a named file that cannot be read. In a folder, a file without trees is only a notice."""
    for path in paths:
        if is_folder(path):
            yield from _find_in_folder(Path(path), clean)
        else:
            yield from find_in_file(read_text(path), clean)


def scan_paths(paths: Iterable[str | Path], clean: bool = True) -> Scan:
    return gather(find_in_paths(paths, clean))


def _find_in_folder(folder: Path, clean: bool) -> Iterator[Finding]:
    has_trees = False
    for path in files_in(folder):
        try:
            file = read_text(path)
        except InputError as error:
            yield Notice(f"skipped: it {error.cause}", error.source) if "binary" in error.cause else error
            continue
        for finding in find_in_file(file, clean):
            if isinstance(finding, InputError) and finding.line is None:
                yield Notice(
                    f"skipped: {finding.cause if isinstance(finding, OtherFormat) else 'it holds no trees'}", file.name
                )
            else:
                has_trees |= not isinstance(finding, Notice)
                yield finding
    if not has_trees:
        yield InputError("no tree found in this folder", str(folder))
