"""Saving a vector, and decoding one that came from a file with no tree."""

from collections.abc import Sequence

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.result import DecodeResult
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.storage import vectors_from_bytes, vectors_to_bytes
from dtk_core.trees.grammar import Grammar
from dtk_core.trees.tree import Tree
from pages.shell.links import leave_out_of_link
from pages.shell.parameters import STEP
from pages.shell.safe_text import literal, show_error
from pages.shell.state import set_values, text_param
from pages.widgets import controls
from pages.widgets.uploads import Upload, file_input, read_uploads, uploaded

VECTOR = text_param("vector")
"""Which of the uploaded vectors is on show, from 1; empty while the input is a tree."""
_UPLOAD = "vector-upload"


def uploaded_vector_input() -> EncodedTree | None:
    """Takes the tree input's place while an uploaded vector is on show."""
    if not VECTOR.get():
        return None
    vectors = read_uploads(_UPLOAD, _read_vectors)
    if isinstance(vectors, DtkError) or not vectors:
        VECTOR.set("")
        st.warning("This link was made for an uploaded vector. Upload its file under “Vector file”, below the chart.")
        return None
    leave_out_of_link("The uploaded vector is not in the link: send its file too.")
    name = uploaded(_UPLOAD)[0].name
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


def grammar_hint(attempt: Attempt, result: DecodeResult) -> None:
    """An uploaded vector has no tree whose rules or labels could be checked against the grammar."""
    if attempt.gold or result.verified or attempt.noise:
        return
    if attempt.record.needs_rules:
        st.warning("This decoder needs the tree's rules. Give them under “Grammar”, or choose the residual decoder.")
    elif attempt.encoded.labels is None:
        st.warning("This file does not list its labels. If they are not English ones, give them under “Grammar”.")


def vector_file_panel(encoded: EncodedTree, tree: Tree | None) -> None:
    labels = Grammar.from_trees([tree]).inventory if tree else None
    saving, loading = st.columns(2, gap="large")
    with saving:
        st.markdown("**Take this vector with you**")
        first = ", ".join(f"{value:+.3f}" for value in encoded.vector[:6])
        st.text(f"[{first}{', …' * (encoded.d > 6)}]")
        st.caption(
            f"The file holds {_described(encoded)}, the words and the list of labels. "
            "It holds no tree. `dtk decode` reads it too."
        )
        st.download_button(
            "Download the vector",
            lambda: vectors_to_bytes([encoded], labels),
            "vector.npz",
            "application/zip",
            on_click="ignore",
        )
    with loading:
        st.markdown("**Decode a vector with no tree in sight**")
        file_input(_UPLOAD, "A file from this page or from `dtk encode`", on_upload=_show_first)
        if isinstance(vectors := read_uploads(_UPLOAD, _read_vectors), DtkError):
            show_error(vectors)
        elif vectors and not VECTOR.get():
            st.button("Decode it", on_click=_show_first)


def _described(encoded: EncodedTree) -> str:
    kind = ("" if encoded.lexicalized else ", unlexicalised") + (", binarised" if encoded.binarized else "")
    return f"{encoded.d:,} numbers, made with decay (λ) {encoded.lam:g} and seed {encoded.seed}{kind}"


def _read_vectors(upload: Upload | None = None) -> Sequence[EncodedTree]:
    return vectors_from_bytes(upload.data, upload.name) if upload else ()


def _show_first() -> None:
    if not isinstance(read_uploads(_UPLOAD, _read_vectors), DtkError):
        # A decoder that needs no rules reads a vector whether or not its tree was binarised.
        decoder = next(record.name for record in RECORDS.values() if not record.needs_rules)
        set_values({VECTOR.name: 1, STEP.name: "", "decoder": decoder, "noise": 0, "view": "trees"})
