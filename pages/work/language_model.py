"""The language model and the parser, loaded once for all visitors, with progress while the model downloads."""

from functools import cache

import streamlit as st

from dtk_core.language.model.minilm import LanguageModel, load_model
from dtk_core.language.parser.parsing import Parser, load_parser


def get_model() -> LanguageModel:
    """Raises `ModelUnavailable`, which says what is missing and how to get it.

    Call this outside slow work, so that nobody's turn is spent waiting for the network.
    """
    # An element that came and went on every run would rebuild the widgets below it.
    place = cache(st.empty)

    def show(done: int, total: int) -> None:
        sizes = f"{done / 1e6:.0f} of {total / 1e6:.0f} MB"
        place().progress(done / total, f"Downloading the language model, once: {sizes}")

    try:
        return load_model(progress=show)
    finally:
        if place.cache_info().currsize:
            place().empty()


def get_parser() -> Parser:
    get_model()
    return load_parser()
