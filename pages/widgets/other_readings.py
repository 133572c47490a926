"""A typed sentence's other readings, each one click away."""

from collections.abc import Callable, Sequence

import streamlit as st

from dtk_core.kernels.other_readings import NamedReading, grammar_readings, parser_readings
from dtk_core.trees.tree import Tree
from pages.shell.safe_text import literal

Drafter = Callable[[str], Sequence[Tree] | None]
"""A sentence's readings under a page's own grammar, best first; None leaves the sentence to the built-in parser."""


def other_readings(tree: Tree, own: Sequence[Tree] | None, key: str, take: Callable[[Tree], None]) -> None:
    """`own` holds the readings of the page's own grammar, if that drafted the tree."""
    from pages.work.language_model import likely_trees

    named = grammar_readings(tree, own) if own else parser_readings(tree, likely_trees(tree.words))
    source = f"Reading {own.index(tree) + 1} of your grammar." if own else "The tree is the parser's guess."
    with st.container(key=f"readings-{key}", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(f"{source} {'Other readings:' if named else 'Use “Edit tree” to change it.'}", width="content")
        for place, reading in enumerate(named):
            st.button(_title(reading), key=f"reading-{key}-{place}", on_click=take, args=(reading.tree,))


def _title(reading: NamedReading) -> str:
    anchor = f" *{literal(reading.anchor)}*" if reading.anchor else ""
    return f"*{literal(reading.phrase)}* {literal(reading.relation)}{anchor}"
