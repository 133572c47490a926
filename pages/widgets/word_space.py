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
from pages.widgets.uploads import Upload, as_uploaded, file_input, read_uploads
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
_BUILT_IN = ("Built-in", "From the MiniLM language model. Each result says whether it took words alone or in context.")
_UPLOAD = "upload-vectors"
_UNKNOWN_LISTED = 12


@dataclass(frozen=True)
class SpaceChoice:
    """Hashable, and equal for equal vectors, so it can be an argument of a cached function."""

    key: str
    uploaded: TableSpace | None = field(default=None, compare=False)
    file: Upload | None = field(default=None, compare=False)

    @property
    def is_built_in(self) -> bool:
        return self.key in ("static", "context")

    def link_values(self) -> dict[str, object]:
        """For `open_page`: these very vectors, even where another file has been uploaded since."""
        if self.file is None:
            return {"vectors": self.key}
        return {"vectors": "file"} | as_uploaded(_UPLOAD, self.file.name, self.file.data)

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
    meaning = "Two words count as similar as far as their vectors point the same way."
    param = choice_param(name, tuple(_OPTIONS), "static", "Word vectors", meaning)
    options = _OPTIONS if offer_context else {"static": _BUILT_IN, "file": _OPTIONS["file"]}

    def offered(source: str) -> str:
        """A choice that this page does not offer stays as it is for the pages that do."""
        return source if source in options else "static"

    st.radio(
        options=list(options), index=list(options).index(offered(param.get())),
        format_func=lambda option: options[option][0], captions=[caption for _, caption in options.values()],
        **controls.bound(param, offered),
    )  # fmt: skip
    source = offered(param.get())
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
    return SpaceChoice(f"{upload.digest} {upload.name}", space, upload)
