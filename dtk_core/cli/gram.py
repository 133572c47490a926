import math
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.text import TextFile, read_text
from dtk_core.base.wording import counted
from dtk_core.cli.console import notify, progress_bar
from dtk_core.cli.download import ModelFolder
from dtk_core.cli.inputs import NoClean, load_trees
from dtk_core.cli.kernel_options import Preset, SpaceFile, load_space, with_kernel_flags
from dtk_core.cli.output_kinds import KERNEL_MATRIX
from dtk_core.cli.outputs import Output, check_suffix
from dtk_core.kernels import presets
from dtk_core.kernels.doubtful_heads import label_notices
from dtk_core.kernels.formats import matrix_files
from dtk_core.kernels.formats.kelp import is_kelp_dataset, is_kelp_tree, read_kelp_dataset, read_kelp_trees
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import as_marked
from dtk_core.kernels.settings import KERNELS
from dtk_core.trees.reading import gather
from dtk_core.trees.tree import Tree
from dtk_core.trees.treebanks import find_in_file, is_folder

FORMATS = ("npy", "libsvm", "tsv")
_FORMAT_BY_SUFFIX = {".npy": "npy", ".libsvm": "libsvm", ".svm": "libsvm", ".tsv": "tsv"}


class Example(NamedTuple):
    tree: Tree | MarkedTree
    kelp_class: str = ""


@with_kernel_flags
def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Treebanks or KeLP data; - is standard input.")],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="Where to save the matrix. [default: standard output]"),
        KERNEL_MATRIX,
    ] = None,
    kernel: Annotated[str, typer.Option("--kernel", metavar="|".join(KERNELS), help="Which kernel.")] = "csptk",
    preset: Preset = "paper",
    space: SpaceFile = None,
    model_dir: ModelFolder = None,
    against: Annotated[
        list[str] | None,
        typer.Option("--against", metavar="FILE", help="Take the columns from these trees, such as a training set."),
    ] = None,
    file_format: Annotated[
        str | None,
        typer.Option("--format", metavar="|".join(FORMATS), help="The file format. [default: from the name after -o]"),
    ] = None,
    labels: Annotated[
        str | None,
        typer.Option("--labels", metavar="FILE", help="For LIBSVM: each tree's class, a number on each line."),
    ] = None,
    representation: Annotated[
        str | None,
        typer.Option("--representation", metavar="NAME", help="Which tree of a KeLP data set, such as grct."),
    ] = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Give raw scores, so that a tree need not score 1 with itself.")
    ] = False,
    jobs: Annotated[int | None, typer.Option("--jobs", min=1, max=1024, help="Threads. [default: all cores]")] = None,
    no_clean: NoClean = False,
    **changes: Any,
) -> None:
    """Compute a kernel for every pair of trees. For plain sentences, pipe `dtk parse` into it."""
    from dtk_core.kernels.scoring import cross_gram, gram

    settings = presets.preset(preset, kernel).but(**changes)
    file_format = _chosen_format(file_format, output)
    rows = _load(files, representation, not no_clean)
    columns = _load(against, representation, not no_clean) if against else rows
    classes = _classes(labels, rows, columns) if file_format == "libsvm" else []
    vectors = load_space(space, model_dir) if settings.needs_space else None

    trees = [example.tree for example in rows]
    if settings.record.composes or not settings.record.counts_fragments or settings.form != "own":
        notify(label_notices(as_marked(example.tree) for example in (*rows, *(columns if against else ()))))
    with progress_bar("Kernel values") as progress:
        how: dict[str, Any] = {"normalise": not raw, "jobs": jobs, "progress": progress}
        if against:
            matrix = cross_gram(trees, [example.tree for example in columns], settings, vectors, **how)
        else:
            matrix = gram(trees, settings, vectors, **how)
    if not math.isfinite(matrix.max()):
        raise InputError("some raw values are too large to hold; leave out --raw, or lower --lam or --mu")

    lines = matrix_files.libsvm_lines(matrix, classes) if file_format == "libsvm" else matrix_files.table_lines(matrix)
    if output is None:
        sys.stdout.writelines(lines)
        return
    if file_format == "npy":
        matrix_files.save_npy(output, matrix)
    else:
        matrix_files.save_lines(output, lines)
    notify([f"{output}: {len(rows):,} × {len(columns):,} {kernel.upper()} values saved"])


def _chosen_format(name: str | None, output: Path | None) -> str:
    name = name or ("tsv" if output is None else _FORMAT_BY_SUFFIX.get(output.suffix.lower()))
    if name not in FORMATS:
        raise InputError(
            f"give the output a name that ends in {', '.join(_FORMAT_BY_SUFFIX)}, or --format {'|'.join(FORMATS)}"
        )
    if name == "npy" and output is None:
        raise InputError("the npy format is binary: name a file with -o")
    if output:
        suffixes = [suffix for suffix, its_format in _FORMAT_BY_SUFFIX.items() if its_format == name]
        check_suffix(Output(f"format {name}", output, KERNEL_MATRIX.only_as(*suffixes)))
    return name


def _load(paths: Sequence[str], representation: str | None, clean: bool) -> list[Example]:
    examples: list[Example] = []
    for path in paths:
        if is_folder(path):
            examples += map(Example, load_trees([path], clean))
        else:
            examples += _examples_in(read_text(path), representation, clean)
    return examples


def _examples_in(file: TextFile, representation: str | None, clean: bool) -> list[Example]:
    if is_kelp_dataset(file.text):
        notify(file.notices)
        found = read_kelp_dataset(file.text, representation, file.name)
        return [Example(tree, " ".join(classes)) for classes, tree in found]
    if is_kelp_tree(file.text):
        notify(file.notices)
        return list(map(Example, read_kelp_trees(file.text, file.name)))
    # A broken tree is never skipped here, because the rows would no longer line up with their labels.
    scan = gather(find_in_file(file, clean))
    if scan.errors:
        raise scan.errors[0]
    notify(scan.notices)
    return list(map(Example, scan.trees))


def _classes(path: str | None, rows: Sequence[Example], columns: Sequence[Example]) -> list[str]:
    """LIBSVM wants numbers. Named classes are numbered from the columns', so that training and test files agree."""
    if path is not None:
        return _read_labels(read_text(path), len(rows))
    names = sorted({example.kelp_class for example in columns} - {""})
    names += sorted({example.kelp_class for example in rows} - {"", *names})
    if names and all(map(_is_number, names)):
        return [example.kelp_class or "0" for example in rows]
    numbers = {name: str(number) for number, name in enumerate(names, 1)}
    listed = ", ".join(f"{number} = {name}" for name, number in numbers.items())
    notify([f"classes: {listed}" if names else "no --labels were given, so every row's class is 0"])
    return [numbers.get(example.kelp_class, "0") for example in rows]


def _read_labels(file: TextFile, count: int) -> list[str]:
    lines = [(number, line.strip()) for number, line in enumerate(file.text.split("\n"), 1) if line.strip()]
    for number, label in lines:
        if not _is_number(label):
            raise InputError(f"LIBSVM needs a number as the class, not {label[:40]!r}", file.name, number)
    if len(lines) != count:
        raise InputError(f"has {counted(len(lines), 'label')} for {counted(count, 'tree')}", file.name)
    return [label for _, label in lines]


def _is_number(text: str) -> bool:
    return re.fullmatch(r"[-+]?[0-9]+(\.[0-9]*)?", text) is not None
