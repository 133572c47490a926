from pathlib import Path
from typing import Annotated, Any

import typer

from dtk_core.base.errors import InputError
from dtk_core.cli.console import notify, progress_bar
from dtk_core.cli.inputs import NoClean, SkipBroken, load_trees
from dtk_core.cli.options import with_flags
from dtk_core.decoding.setup import ENCODER_SETTINGS
from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.storage import VECTOR_BYTES, save_vectors
from dtk_core.trees.grammar import Grammar


@with_flags(ENCODER_SETTINGS)
def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Tree files or folders; - is standard input.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The .npz file to write.")],
    binarize: Annotated[bool, typer.Option("--binarize", help="Binarise first, as the two CYK decoders need.")] = False,
    no_clean: NoClean = False,
    skip_broken: SkipBroken = False,
    **settings: Any,
) -> None:
    """Pack each tree into a vector. The file holds vectors, words, labels and settings, and no trees."""
    encoder = Encoder(**settings)
    trees = load_trees(files, not no_clean, skip_broken)
    VECTOR_BYTES.check(4 * encoder.d * len(trees))
    encoded = []
    with progress_bar("Encoding") as progress:
        for number, tree in enumerate(trees, 1):
            try:
                encoded.append(encoder.encode(tree, binarize))
            except InputError as error:
                raise InputError(f"tree {number:,}: {error.cause}", ", ".join(files)) from error
            progress(number, len(trees))
    save_vectors(output, encoded, Grammar.from_trees(trees).inventory)
    notify([f"{output}: {len(encoded):,} × {encoder.d:,} numbers saved"])
