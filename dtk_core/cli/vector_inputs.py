"""Vectors, their words and a vocabulary from the command line's files."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.settings import flag_of
from dtk_core.base.text import read_bytes, read_text, source_name
from dtk_core.cli.console import notify
from dtk_core.decoding.setup import ENCODER_SETTINGS, Setup
from dtk_core.decoding.vocabulary import BUILTIN_VOCABULARY_NAME, Vocabulary, read_sentences, read_vocabulary
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.encoding.storage import VECTOR_BYTES, is_bare_array, vectors_from_bytes, with_sentences

VocabularyFile = Annotated[
    str | None,
    typer.Option(
        "--vocabulary", metavar="FILE", help="For --decoder wordless: a word a line, or a treebank. [default: built-in]"
    ),
]


def load_given(path: str, flags: Mapping[str, Any], binarized: bool) -> list[EncodedTree]:
    """`flags` are the encoder's settings as given. They describe a bare array, and must agree with a saved file."""
    data, source = read_bytes(path, VECTOR_BYTES), source_name(path)
    vectors = vectors_from_bytes(data, source, Encoder(**flags), binarized)
    made = vectors[0].encoder
    for name, value in flags.items():
        if getattr(made, name) != value:
            setting = ENCODER_SETTINGS[name]
            cause = f"was made with {setting.label} {getattr(made, name)}, and {flag_of(name, setting)} says otherwise"
            raise InputError(cause, source)
    if is_bare_array(data) and not {"lam", "seed"} <= flags.keys():
        notify([f"{source} is a bare array, so it is taken to have --lam {made.lam:g} and --seed {made.seed}"])
    return vectors


def with_words_of(path: str, vectors: Sequence[EncodedTree]) -> list[EncodedTree]:
    file = read_text(path)
    notify(file.notices)
    return with_sentences(vectors, read_sentences(file.text, file.name), file.name)


def load_vocabulary(path: str | None, setups: Sequence[Setup]) -> Vocabulary | None:
    if all(setup.record.needs_words for setup in setups):
        if path:
            raise InputError("--vocabulary is for --decoder wordless; the other decoders are told the words")
        return None
    if not path:
        notify([f"no --vocabulary was given, so this uses {BUILTIN_VOCABULARY_NAME}"])
        return None
    file = read_text(path)
    notify(file.notices)
    return read_vocabulary(file.text, file.name)
