"""Where word vectors come from: the language model, or a file that the visitor uploads. Never a path on the server."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st

from dtk_core.base.errors import DtkError, InputError
from dtk_core.base.limits import Limit
from dtk_core.language.lemmas import Lemma
from dtk_core.language.spaces import TableSpace, WordSpace, default_space, read_space
from pages.shell.links import leave_out_of_link
from pages.shell.safe_text import literal, show_error, show_notices
from pages.shell.state import choice_param
from pages.widgets import controls
from pages.widgets.uploads import Upload, file_input, read_uploads
from pages.work import slow
from pages.work.language_model import get_model

UPLOADED_WORDS = Limit(200_000, "words in an uploaded vector file")
UPLOADED_NUMBERS = Limit(20_000_000, "numbers in an uploaded vector file")
_OPTIONS = {
    "static": ("Built-in, words alone", "One vector for each word, from the MiniLM language model."),
    "context": (
        "Built-in, words in context",
        "A word's vector depends on its sentence: a river bank is no savings bank.",
    ),
    "file": ("Uploaded", "word2vec text or binary, GloVe, fastText .vec or KeLP, gzipped or not."),
}
_UPLOAD = "upload-vectors"
_UNKNOWN_LISTED = 12


@dataclass(frozen=True)
class SpaceChoice:
    """Hashable, and equal for equal vectors, so it can be an argument of a cached function."""

    key: str
    uploaded: TableSpace | None = field(default=None, compare=False)

    @property
    def in_context(self) -> bool:
        return self.key == "context"

    def load(self) -> WordSpace:
        """The space, or a `DtkError` that says what is missing. The first use of the built-in one may download it."""
        if self.uploaded is not None:
            return self.uploaded
        if self.key == "file":
            raise InputError("there are no word vectors yet: upload a file, or choose the built-in ones")
        get_model()
        return default_space(self.in_context)


def word_space_input(name: str = "vectors", offer_context: bool = True) -> SpaceChoice:
    """`name` is the link parameter. Pages that have their own switch for context pass `offer_context=False`."""
    options = {option: texts for option, texts in _OPTIONS.items() if offer_context or option != "context"}
    titles = {option: title for option, (title, _) in options.items()} | (
        {} if offer_context else {"static": "Built-in"}
    )
    meaning = "Two words count as similar as far as their vectors point the same way."
    param = choice_param(name, tuple(options), "static", "Word vectors", meaning)
    source = controls.choice(param, titles, "radio", captions=[caption for _, caption in options.values()])
    if source != "file":
        return SpaceChoice(source)
    files = file_input(_UPLOAD, "A file of word vectors")
    leave_out_of_link("The uploaded word vectors are not in the link: send their file too.")
    held = read_uploads(_UPLOAD, _read_upload) if files else None
    if isinstance(held, DtkError):
        show_error(held)
    if not isinstance(held, SpaceChoice) or held.uploaded is None:
        return SpaceChoice(source)
    space = held.uploaded
    st.caption(literal(f"It has {len(space):,} words with {space.dimension:,} numbers each."))
    show_notices(space.notices)
    return held


def show_unknown_words(unknown: Sequence[Lemma | str]) -> None:
    if unknown:
        listed = ", ".join(map(str, unknown[:_UNKNOWN_LISTED]))
        rest = f" and {len(unknown) - _UNKNOWN_LISTED:,} more" if len(unknown) > _UNKNOWN_LISTED else ""
        st.caption(literal(f"These words have no vector, so each matches only itself: {listed}{rest}."))


def _read_upload(upload: Upload) -> SpaceChoice:
    space = read_space(upload.data, upload.name, slow.give_way, words=UPLOADED_WORDS, numbers=UPLOADED_NUMBERS)
    return SpaceChoice(f"{upload.digest} {upload.name}", space)
