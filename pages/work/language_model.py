"""The language model and the parser, loaded once for all visitors, with progress while the model downloads."""

from collections.abc import Mapping

import streamlit as st

from dtk_core.language.model.minilm import LanguageModel, load_model
from dtk_core.language.model.model_files import model_is_present
from dtk_core.language.parser.parsing import Parser, load_parser, tokens_to_parse
from dtk_core.trees.tree import Tree
from pages.work import slow


def get_model() -> LanguageModel:
    """Raises `ModelUnavailable`, which says what is missing and how to get it.

    Call this outside slow work, so that nobody's turn is spent waiting for the network.
    """
    place = st.empty()

    def show(done: int, total: int) -> None:
        place.progress(done / total, f"Downloading the language model, once: {done / 1e6:.0f} of {total / 1e6:.0f} MB")

    try:
        return load_model(progress=show)
    finally:
        place.empty()


def get_parser() -> Parser:
    get_model()
    return load_parser()


def parse_sentence(text: str) -> Tree:
    """The parser's guess, or a `DtkError`. A text that would be refused starts no download."""
    sentences = len(tokens_to_parse(text))
    tree = _parse(get_parser(), text)
    if sentences > 1:
        st.caption(f"This text has {sentences} sentences. Each was parsed alone, and they are joined under one S.")
    return tree


@slow.shared(512)
def _parse(parser: Parser, text: str) -> Tree:
    return parser.parse(text)


def likely_trees(words: tuple[str, ...]) -> Mapping[Tree, float]:
    """None at all where that would need a download, as on opening a link."""
    return _readings(load_parser(), words) if model_is_present() else {}


@slow.shared(512)
def _readings(parser: Parser, words: tuple[str, ...]) -> Mapping[Tree, float]:
    return parser.readings(words)
