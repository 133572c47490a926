from pathlib import Path
from typing import Annotated, Any

import typer

from dtk_core.base.errors import InputError
from dtk_core.cli.console import notify, progress_bar
from dtk_core.cli.inputs import NoClean, SkipBroken, load_trees
from dtk_core.cli.options import with_flags
from dtk_core.cli.output_kinds import VECTORS
from dtk_core.decoding.setup import ENCODER_SETTINGS
from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.settings import BLEND
from dtk_core.encoding.storage import VECTOR_BYTES, save_vectors
from dtk_core.trees.grammars.grammar import Grammar

_NO_WORDS_HELP = "Save no list of words. This hides nothing: the vector still gives the sentence away."


@with_flags(ENCODER_SETTINGS)
def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Tree files or folders; - is standard input.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The .npz file to write."), VECTORS],
    binarize: Annotated[bool, typer.Option("--binarize", help="Binarise first, as the two CYK decoders need.")] = False,
    no_words: Annotated[bool, typer.Option("--no-words", help=_NO_WORDS_HELP)] = False,
    add: Annotated[bool, typer.Option("--sum", help="Add the trees up into one vector.")] = False,
    blend: Annotated[float | None, typer.Option("--blend", help=BLEND.meaning)] = None,
    no_clean: NoClean = False,
    skip_broken: SkipBroken = False,
    **settings: Any,
) -> None:
    """Encode each tree as a vector. The saved file holds the vectors, words and settings, and no trees."""
    encoder = Encoder(**settings)
    trees = load_trees(files, not no_clean, skip_broken)
    if add and blend is not None:
        raise typer.BadParameter("choose one of --sum and --blend")
    if blend is not None and len(trees) != 2:
        raise InputError(f"--blend takes two trees, not {len(trees):,}", ", ".join(files))
    VECTOR_BYTES.check(4 * encoder.d * len(trees))
    encoded = []
    with progress_bar("Encoding") as progress:
        for number, tree in enumerate(trees, 1):
            try:
                encoded.append(encoder.encode(tree, binarize))
            except InputError as error:
                raise InputError(f"tree {number:,}: {error.cause}", ", ".join(files)) from error
            progress(number, len(trees))
    if no_words:
        encoded = [each.without_words() for each in encoded]
    if add:
        encoded = [sum(encoded[1:], encoded[0])]
    elif blend is not None:
        encoded = [encoded[0].blend(encoded[1], blend)]
        if not (no_words or encoded[0].words):
            notify(["the two sentences differ, so no words are saved: read the blend with --decoder wordless"])
    save_vectors(output, encoded, Grammar.from_trees(trees).inventory)
    notify([f"{output}: {len(encoded):,} × {encoder.d:,} numbers saved"])
