"""Saving a vector, and decoding one that came from a file with no tree."""

from collections.abc import Sequence

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.decoding.decoders import RECORDS
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.storage import vectors_from_bytes, vectors_to_bytes
from pages.shell.links import leave_out_of_link
from pages.shell.parameters import STEP
from pages.shell.safe_text import literal, show_error
from pages.shell.slots import Slot
from pages.shell.state import set_values, text_param
from pages.widgets import controls
from pages.work import slow

VECTOR = text_param("vector")
"""Which of the uploaded vectors is on show, from 1; empty while the input is a tree."""
_UPLOADED = Slot[tuple[str, Sequence[EncodedTree]] | None]("vectors", None)
_FAULT = Slot[DtkError | None]("vector fault", None)


def uploaded_vector_input() -> EncodedTree | None:
    """Takes the tree input's place while an uploaded vector is on show."""
    if not VECTOR.get():
        return None
    if (uploaded := _UPLOADED.get()) is None:
        VECTOR.set("")
        st.warning("This link was made for an uploaded vector. Upload its file under “Vector file”, below the chart.")
        return None
    leave_out_of_link("The uploaded vector is not in the link: send its file too.")
    name, vectors = uploaded
    number = min(max(int(VECTOR.get()), 1), len(vectors)) if VECTOR.get().isdecimal() else 1
    encoded: EncodedTree = vectors[number - 1]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(gap=None):
            st.caption(literal(f"From {name}, which holds no tree: {_described(encoded)}"))
            st.text(" ".join(encoded.words))
        if len(vectors) > 1:
            arguments = controls.bound(VECTOR, lambda text: number)
            arguments["label"] = f"Vector, of {len(vectors):,}"
            st.number_input(
                **arguments,
                value=number,
                min_value=1,
                max_value=len(vectors),
                width=150,
            )
        st.button("Back to trees", on_click=set_values, args=({VECTOR.name: "", STEP.name: ""},))
    return encoded


def vector_file_panel(encoded: EncodedTree) -> None:
    saving, loading = st.columns(2, gap="large")
    with saving:
        st.markdown("**Take this vector with you**")
        first = ", ".join(f"{value:+.3f}" for value in encoded.vector[:6])
        st.text(f"[{first}{', …' * (encoded.d > 6)}]")
        st.caption(f"The file holds {_described(encoded)}, and the words. It holds no tree. `dtk decode` reads it too.")
        st.download_button(
            "Download the vector",
            lambda: vectors_to_bytes([encoded]),
            "vector.npz",
            "application/zip",
            on_click="ignore",
        )
    with loading:
        st.markdown("**Decode a vector with no tree in sight**")
        st.file_uploader("A file from this page or from `dtk encode`", key="vector-upload", on_change=_take_upload)
        if st.session_state.get("vector-upload") and (error := _FAULT.get()):
            show_error(error)


def _described(encoded: EncodedTree) -> str:
    kind = ("" if encoded.lexicalized else ", unlexicalised") + (", binarised" if encoded.binarized else "")
    return f"{encoded.d:,} numbers, made with decay (λ) {encoded.lam:g} and seed {encoded.seed}{kind}"


def _take_upload() -> None:
    _FAULT.clear()
    if upload := st.session_state["vector-upload"]:
        try:
            _UPLOADED.set((upload.name, slow.run(vectors_from_bytes, upload.getvalue(), upload.name)))
        except DtkError as error:
            _FAULT.set(error)
        else:
            # A decoder that needs no rules reads a vector whether or not its tree was binarised.
            decoder = next(record.name for record in RECORDS.values() if not record.needs_rules)
            set_values({VECTOR.name: 1, STEP.name: "", "decoder": decoder, "noise": 0, "view": "trees"})
