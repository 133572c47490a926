"""A model's vectors, which a run decodes in place of the gold trees' own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.wording import counted
from dtk_core.decoding.setup import Setup
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.storage import is_bare_array, vectors_from_bytes
from dtk_core.experiments.reconstruction.given_vectors import is_about_vectors
from pages.shell.links import leave_out_of_link
from pages.shell.safe_text import as_sentence, literal, show_error
from pages.shell.state import choice_param
from pages.views.runs.opened import OpenRun, run_on_show
from pages.widgets import controls
from pages.widgets.uploads import Upload, file_input, read_uploads

_TITLES = {"trees": "Encoded from the trees", "upload": "Your model's", "run": "The open run's"}
VECTORS = choice_param(
    "run_vectors", tuple(_TITLES), "trees", "Vectors",
    "A model's vectors are decoded and scored against the trees, one row for each tree. Their scale does not matter.",
)  # fmt: skip
_UPLOAD = "run-upload-vectors"


@dataclass(frozen=True)
class GivenVectors:
    name: str | None = None
    read: Callable[[Setup], Sequence[EncodedTree]] = lambda setup: ()
    needs_settings: bool = False
    """A bare array does not say with which decay and seed it is to be read."""
    obstacle: str = ""


def vectors_input() -> GivenVectors | None:
    """None where the trees are to be encoded."""
    run = run_on_show()
    offered = [name for name in _TITLES if name != "run" or run.has_vectors]
    if VECTORS.get() not in offered:
        VECTORS.set("trees")
    source = controls.choice(VECTORS, _TITLES, options=offered)
    if source == "trees":
        return None
    leave_out_of_link("The vectors are not in the link: send their file too.")
    return _uploaded() if source == "upload" else _of_run(run)


def show_vector_notice(run: OpenRun) -> None:
    """What is wrong with all of a run's vectors, which no single failure shows."""
    for notice in filter(is_about_vectors, run.stored.head.notices):
        st.warning(literal(as_sentence(notice)))


def _uploaded() -> GivenVectors:
    files = file_input(_UPLOAD, "An .npy array with a row for each tree, or a file of `dtk encode`")
    if not files:
        return GivenVectors(obstacle="Upload the vectors first.")
    file, found = files[0], read_uploads(_UPLOAD, _described)
    if isinstance(found, DtkError):
        show_error(found)
        return GivenVectors(obstacle="Mend the vectors' file.")
    description, is_bare = found
    st.caption(literal(f"Read: {description}."))

    def read(setup: Setup) -> Sequence[EncodedTree]:
        return vectors_from_bytes(file.data, file.name, setup.encoder, setup.record.needs_binary)

    return GivenVectors(file.name, read, is_bare)


def _described(upload: Upload) -> tuple[str, bool]:
    data = upload.data
    vectors, is_bare = vectors_from_bytes(data, upload.name), is_bare_array(data)
    made = "" if is_bare else f", made with decay (λ) {vectors[0].lam:g} and seed {vectors[0].seed}"
    return f"{counted(len(vectors), 'vector')} of {vectors[0].d:,} numbers{made}", is_bare


def _of_run(run: OpenRun) -> GivenVectors:
    def read(setup: Setup) -> Sequence[EncodedTree]:
        attempts = (run.attempt(index) for index in range(len(run.findings.sentences)))
        return [attempt.given for attempt in attempts if attempt.given]

    selection = run.stored.head.selection
    return GivenVectors((selection and selection.vectors_file) or "an earlier run's", read)
