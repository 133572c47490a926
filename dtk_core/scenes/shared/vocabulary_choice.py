"""The words among which a decoder looks when it is not told the sentence."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from dtk_core.base.errors import DtkError
from dtk_core.base.text import decode_text
from dtk_core.decoding.vocabulary import VOCABULARY_WORDS, Vocabulary, builtin_vocabulary, read_vocabulary
from dtk_core.scenes.blocks import Block, FileInput, NewFile, caption
from dtk_core.scenes.host import Upload
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import error_blocks
from dtk_core.scenes.parameter import files_name
from dtk_core.trees.tree import escape_brackets

_UPLOAD = "vocabulary-upload"


class VocabularyChoice(NamedTuple):
    """Both are None for the built-in one."""

    vocabulary: Vocabulary | None = None
    name: str | None = None
    obstacle: str = ""
    """Why the chosen file is not in use."""


def chosen_vocabulary(inputs: Inputs) -> VocabularyChoice:
    if inputs["vocabulary"] == "builtin":
        return VocabularyChoice()
    inputs.link.leave_out("The uploaded vocabulary is not in the link: send its file too.")
    read = inputs.read_files(_UPLOAD, _read)
    if isinstance(read, Vocabulary):
        return VocabularyChoice(read, inputs.files(_UPLOAD)[0].name)
    return VocabularyChoice(obstacle="Mend the vocabulary's file." if read else "Upload a vocabulary first.")


def vocabulary_controls(inputs: Inputs) -> Iterator[Block]:
    yield inputs.control("vocabulary")
    if inputs["vocabulary"] == "file":
        yield FileInput(_UPLOAD, "A word a line, or a treebank")
        if isinstance(read := inputs.read_files(_UPLOAD, _read), DtkError):
            yield from error_blocks(read)
        elif read:
            yield caption(f"Read: {len(read.words):,} words.")


@lru_cache(4)
def with_words(vocabulary: Vocabulary | None, typed: str) -> Vocabulary | None:
    """They go first, where the search is closest."""
    if not (words := escape_brackets(typed).split()):
        return vocabulary
    return Vocabulary([*words, *(vocabulary or builtin_vocabulary()).words][: VOCABULARY_WORDS.most])


def vocabulary_values(vocabulary: Vocabulary | None, name: str) -> dict[str, object]:
    """The values with which a page uses this vocabulary, as if it had been uploaded."""
    if vocabulary is None:
        return {"vocabulary": "builtin", "more_words": ""}
    file = NewFile(name, vocabulary.text.encode(errors="replace"))
    return {"vocabulary": "file", "more_words": "", files_name(_UPLOAD): file}


def _read(upload: Upload | None = None) -> Vocabulary | None:
    return read_vocabulary(decode_text(upload.data, upload.name).text, upload.name) if upload else None
