"""`dtk wordspace`: the kernel paper's word space, from a corpus of one's own."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from dtk_core.base.text import source_name
from dtk_core.base.wording import counted
from dtk_core.cli.console import notify, progress_bar
from dtk_core.cli.download import ModelFolder, fetch_model
from dtk_core.cli.inputs import stream_trees
from dtk_core.cli.options import setting_option
from dtk_core.cli.output_kinds import WORD_SPACE
from dtk_core.language.parser.parsing import load_parser
from dtk_core.language.spaces import SpaceSettings, build_space, corpus, write_space
from dtk_core.language.spaces.cooccurrence import CONTEXTS, MIN_COUNT, SIZE, WINDOW


def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Text, gzipped or not; - is standard input.")],
    output: Annotated[
        Path, typer.Option("-o", "--output", help="Where to write word2vec text; .gz compresses it."), WORD_SPACE
    ],
    dimension: Annotated[int, setting_option(SIZE, "-d")] = SIZE.default,
    window: Annotated[int, setting_option(WINDOW, "--window")] = WINDOW.default,
    contexts: Annotated[int, setting_option(CONTEXTS, "--contexts")] = CONTEXTS.default,
    min_count: Annotated[int, setting_option(MIN_COUNT, "--min-count")] = MIN_COUNT.default,
    tokenized: Annotated[
        bool, typer.Option("--tokenized", help="Split at spaces only; tokens such as bear::n stay as they are.")
    ] = False,
    lemmas: Annotated[
        bool, typer.Option("--lemmas", help="Tag with the built-in parser and count lemma::pos, which is far slower.")
    ] = False,
    trees: Annotated[
        bool, typer.Option("--trees", help="The files hold trees: count their words as lemma::pos.")
    ] = False,
    model_dir: ModelFolder = None,
) -> None:
    """Build a word space from a corpus, by counting each word's left and right neighbours.

    The counts are weighted by pointwise mutual information, and reduced by singular value decomposition (SVD).
    """
    settings = SpaceSettings(window, dimension, contexts, min_count)
    if trees:
        sentences = corpus.lemma_keys(placed.tree for placed in stream_trees(files))
    elif lemmas:
        fetch_model(model_dir)
        sentences = corpus.lemma_keys(corpus.parsed(_read(files, tokenized), load_parser(model_dir)))
    else:
        sentences = corpus.form_keys(_read(files, tokenized))
    space = build_space(sentences, settings, source_name(files[0]) if len(files) == 1 else "the corpus", _counted)
    write_space(space, output)
    notify([*space.notices, f"wrote {len(space):,} words with {counted(space.dimension, 'dimension')} to {output}"])


def _read(files: list[str], tokenized: bool) -> Iterator[list[str]]:
    for file in files:
        with progress_bar(f"Reading {source_name(file)} (bytes)") as progress:
            yield from corpus.read_sentences(file, tokenized, progress)


def _counted(done: int, total: int) -> None:
    print(f"Counting neighbours: {done:,} of {total:,} words", file=sys.stderr)
