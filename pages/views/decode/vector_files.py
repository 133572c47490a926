"""Saving a vector, and decoding one that came from a file with no tree."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.text import decode_text
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.scale import fitting_decay
from dtk_core.decoding.vocabulary import read_sentences
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.storage import check_sentence_count, is_bare_array, vectors_from_bytes, vectors_to_bytes
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.reading import scan_trees
from dtk_core.trees.tree import Tree, escape_brackets
from pages.shell.links import leave_out_of_link
from pages.shell.parameters import DECODER, SETUP, STEP, current_encoder
from pages.shell.safe_text import errors_shown, literal, show_error
from pages.shell.state import set_values
from pages.shell.tree_parameters import TREE_INPUTS
from pages.widgets import controls
from pages.widgets.given_vector import HAS_GOLD, TYPED_WORDS, VECTOR, VECTORS_UPLOAD, WORDS_UPLOAD
from pages.widgets.uploads import Upload, file_input, read_uploads, uploaded


class _File(NamedTuple):
    vectors: Sequence[EncodedTree]
    is_bare: bool


class Given(NamedTuple):
    encoded: EncodedTree
    gold: Tree | None
    is_bare: bool
    """Whether the page's settings say how it was made."""


def uploaded_vector_input() -> Given | None:
    """Takes the tree input's place while an uploaded vector is on show."""
    if not VECTOR.get():
        return None
    file = _uploaded_vectors()
    if not isinstance(file, _File):
        VECTOR.set("")
        st.warning("This link was made for an uploaded vector. Upload its file under “Vector file”, below the chart.")
        return None
    leave_out_of_link("The uploaded vector is not in the link: send its file too.")
    number = min(max(int(VECTOR.get()), 1), len(file.vectors)) if VECTOR.get().isdecimal() else 1
    encoded = file.vectors[number - 1]
    if file.is_bare:
        encoder = replace(current_encoder(), d=encoded.d)
        encoded = replace(encoded, encoder=encoder, binarized=RECORDS[DECODER.get()].needs_binary)
    gold = _gold(encoded)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(gap=None):
            origin = f"From {uploaded(VECTORS_UPLOAD)[0].name}" + ", which holds no tree" * (not gold)
            advice = ". For a bare array, set these under “More settings”." * file.is_bare
            st.caption(literal(f"{origin}: {_described(encoded)}{advice}"))
            encoded = _with_words(encoded, file.vectors, number)
        if len(file.vectors) > 1:
            arguments = controls.bound(VECTOR, lambda text: number)
            arguments["label"] = f"Vector, of {len(file.vectors):,}"
            st.number_input(**arguments, value=number, min_value=1, max_value=len(file.vectors), width=150)
        st.button("Back to trees", on_click=set_values, args=({VECTOR.name: "", STEP.name: ""},))
    if not encoded.words and RECORDS[DECODER.get()].needs_words:
        st.info(f"{RECORDS[DECODER.get()].title} needs the sentence's words, so this uses the wordless decoder.")
        encoded = replace(encoded, binarized=encoded.binarized and not file.is_bare)
    return Given(encoded, gold, file.is_bare)


def _with_words(encoded: EncodedTree, vectors: Sequence[EncodedTree], number: int) -> EncodedTree:
    """Its own, or else those from the file of sentences, or else those that are typed."""
    sentences = read_uploads(WORDS_UPLOAD, _read_sentences)
    with errors_shown():
        if isinstance(sentences, DtkError):
            raise sentences
        if sentences and not encoded.words:
            check_sentence_count(vectors, sentences, uploaded(WORDS_UPLOAD)[0].name)
            encoded = replace(encoded, words=sentences[number - 1])
        if encoded.words:
            st.text(" ".join(encoded.words))
        else:
            encoded = replace(encoded, words=tuple(escape_brackets(controls.text_box(TYPED_WORDS)).split()))
    return encoded


def _gold(encoded: EncodedTree) -> Tree | None:
    names = TREE_INPUTS[""]
    trees = scan_trees(names.text.get(), None, names.clean.get()).trees if HAS_GOLD.get() else ()
    return trees[0] if trees and trees[0].words == encoded.words else None


def grammar_hint(attempt: Attempt, result: DecodeResult) -> None:
    """An uploaded vector has no tree whose rules or labels could be checked against the grammar."""
    if attempt.gold or result.verified or attempt.noise or result.is_noise:
        return
    if result.tree and not attempt.record.keeps_helpers and (lam := fitting_decay(result.tree, attempt.encoded)):
        st.warning(f"This vector seems to have been made with decay (λ) {lam:g}. Set that under “More settings”.")
    elif attempt.record.needs_rules:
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
            f"The file holds {_described(encoded)}, the words and the list of labels. It holds no tree. "
            "`dtk decode` reads it too. The numbers alone give the sentence away, so share them as you would the text."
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
        file_input(VECTORS_UPLOAD, "A file from this page or `dtk encode`, or a bare .npy array", on_upload=_show_first)
        if isinstance(file := _uploaded_vectors(), DtkError):
            show_error(file)
        elif file and not file.vectors[0].words:
            file_input(WORDS_UPLOAD, "Their sentences, one a line, for the decoders that need them")
        if isinstance(file, _File) and not VECTOR.get():
            st.button("Decode it", on_click=_show_first)


def _described(encoded: EncodedTree) -> str:
    kind = ("" if encoded.lexicalized else ", unlexicalised") + (", binarised" if encoded.binarized else "")
    return f"{encoded.d:,} numbers, made with decay (λ) {encoded.lam:g} and seed {encoded.seed}{kind}"


def _uploaded_vectors() -> _File | DtkError | None:
    return read_uploads(VECTORS_UPLOAD, _read_vectors)


def _read_vectors(upload: Upload | None = None) -> _File | None:
    if upload is None:
        return None
    data = upload.data
    return _File(vectors_from_bytes(data, upload.name), is_bare_array(data))


def _read_sentences(upload: Upload | None = None) -> list[tuple[str, ...]]:
    return read_sentences(decode_text(upload.data, upload.name).text, upload.name) if upload else []


def _show_first() -> None:
    if isinstance(file := _uploaded_vectors(), _File):
        # A decoder that needs no rules reads a vector whether or not its tree was binarised.
        has_words = bool(file.vectors[0].words)
        decoder = next(each for each in RECORDS.values() if not each.needs_rules and each.needs_words == has_words)
        untouched = {name: SETUP[name].default for name in ("noise", "bits", "dropped")}
        fresh = {STEP.name: "", TYPED_WORDS.name: "", HAS_GOLD.name: False, "view": "trees"}
        set_values({VECTOR.name: 1, "decoder": decoder.name, **untouched, **fresh})
