"""The words among which a decoder looks when it is not told the sentence."""

from typing import NamedTuple

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.text import decode_text
from dtk_core.decoding.vocabulary import Vocabulary, read_vocabulary
from pages.shell.links import leave_out_of_link
from pages.shell.safe_text import show_error
from pages.shell.state import choice_param
from pages.widgets import controls
from pages.widgets.uploads import Upload, as_uploaded, file_input, read_uploads, uploaded

_TITLES = {"builtin": "Built-in English", "file": "Your file"}
SOURCE = choice_param(
    "vocabulary", tuple(_TITLES), "builtin", "Vocabulary",
    "The wordless decoder is told no words, and looks for them in this list. One that it lacks comes back as a gap.",
)  # fmt: skip
_UPLOAD = "vocabulary-upload"


class VocabularyChoice(NamedTuple):
    """Both are None for the built-in one."""

    vocabulary: Vocabulary | None = None
    name: str | None = None
    obstacle: str = ""
    """Why the chosen file is not in use."""


def chosen_vocabulary() -> VocabularyChoice:
    if SOURCE.get() == "builtin":
        return VocabularyChoice()
    leave_out_of_link("The uploaded vocabulary is not in the link: send its file too.")
    read = read_uploads(_UPLOAD, _read)
    if isinstance(read, Vocabulary):
        return VocabularyChoice(read, uploaded(_UPLOAD)[0].name)
    return VocabularyChoice(obstacle="Mend the vocabulary's file." if read else "Upload a vocabulary first.")


def vocabulary_input() -> VocabularyChoice:
    if controls.choice(SOURCE, _TITLES) == "file":
        file_input(_UPLOAD, "A word a line, or a treebank")
        if isinstance(read := read_uploads(_UPLOAD, _read), DtkError):
            show_error(read)
        elif read:
            st.caption(f"Read: {len(read.words):,} words.")
    return chosen_vocabulary()


def offer_vocabulary(vocabulary: Vocabulary | None, name: str) -> dict[str, object]:
    """The values with which a borrowed page uses this vocabulary, as if it had been uploaded."""
    if vocabulary is None:
        return {SOURCE.name: "builtin"}
    return {SOURCE.name: "file", **as_uploaded(_UPLOAD, name, vocabulary.text.encode(errors="replace"))}


def _read(upload: Upload | None = None) -> Vocabulary | None:
    return read_vocabulary(decode_text(upload.data, upload.name).text, upload.name) if upload else None
