"""`dtk parse`: plain text to trees."""

from typing import Annotated

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.text import TextFile, read_text
from dtk_core.cli.console import notify, progress_bar
from dtk_core.cli.download import ModelFolder, fetch_model
from dtk_core.language.parser.parsing import load_parser, tokens_to_parse
from dtk_core.language.tokens import split_sentences
from dtk_core.trees.notations.other_formats import refuse_other_formats
from dtk_core.trees.notations.scanning import first_tree_line

Line = tuple[int, str | list[str]]


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Plain text, a sentence a line; - is standard input.")],
    tokenized: Annotated[
        bool, typer.Option("--tokenized", help="Keep the given tokens: split at spaces only.")
    ] = False,
    split: Annotated[
        bool, typer.Option("--split", help="Read running text, and print a tree for each sentence.")
    ] = False,
    skip: Annotated[
        bool, typer.Option("--skip-broken", help="Report each line that is too long, and print an empty line for it.")
    ] = False,
    model_dir: ModelFolder = None,
) -> None:
    """Print one tree for each line of text. An empty line stays empty, so that lines and trees stay in step."""
    if tokenized and split:
        raise typer.BadParameter("choose one of --tokenized and --split")
    source = read_text(file)
    notify(source.notices)
    if not source.text.strip():
        raise InputError("there are no words to parse", source.name)
    _refuse_trees(source)
    # All lines are checked first, so that a refusal does not come after an hour's parsing.
    texts: list[str | list[str]] = []
    for number, text in _sentences(source.text) if split else _lines(source.text, tokenized):
        try:
            if text:
                tokens_to_parse(text)
        except InputError as error:
            refusal = type(error)(error.cause, source.name, number)
            if not skip:
                raise refusal from error
            notify([refusal])
            text = ""
        texts.append(text)
    fetch_model(model_dir)
    parser = load_parser(model_dir)
    with progress_bar("Parsing") as progress:
        for done, text in enumerate(texts, 1):
            print(parser.parse(text) if text else "")
            progress(done, len(texts))


def _refuse_trees(source: TextFile) -> None:
    refuse_other_formats(source.text, source.name, "plain text")
    if line := first_tree_line(source.text):
        cause = "this is already a tree, not plain text; `dtk trees --words` prints its sentence"
        raise InputError(cause, source.name, line)


def _lines(text: str, tokenized: bool) -> list[Line]:
    lines = text.removesuffix("\n").split("\n")
    return [(number, line.split() if tokenized else line.strip()) for number, line in enumerate(lines, 1)]


def _sentences(text: str) -> list[Line]:
    """Each sentence, with the line on which its paragraph starts."""
    sentences: list[Line] = []
    number = 1
    for paragraph in text.split("\n\n"):
        sentences.extend((number, tokens) for tokens in split_sentences(paragraph))
        number += paragraph.count("\n") + 2
    return sentences
