"""Parse: textbook CKY with the visitor's own grammar. No vector and no language model."""

import streamlit as st

from dtk_core.api.textbook import words_for
from dtk_core.charts.cky_trace import METHOD
from dtk_core.render.scenes.parsing import Parsed, parse_verdict
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.tree import Tree
from pages.shell import parameters
from pages.shell.links import open_page
from pages.shell.safe_text import literal
from pages.shell.state import choice_param, declared_param, visit
from pages.shell.tree_parameters import tree_values
from pages.views.parse import readings
from pages.views.parse.grammar_input import WORDS, examples_menu, for_decode, grammar_input, show_fault
from pages.views.parse.worksheet import show_worksheet
from pages.widgets import controls
from pages.widgets.blocks import show_blocks
from pages.widgets.player import chart_player
from pages.widgets.tree_input import TYPED_CHARACTERS
from pages.work.parsing_runs import normal_form_blocks, parse_payload, parsed

METHOD_CHOICE = declared_param("method", METHOD)
VIEWS = {"readings": "Readings", "normal": "Normal form", "worksheet": "Worksheet"}
VIEW = choice_param("parse_view", tuple(VIEWS), "readings")


def main() -> None:
    left, right = st.container(key="parse-top").columns([1, 3], gap="small")
    with left:
        given = grammar_input()
    with right.container(gap="xsmall"):
        with st.container(key="parse-settings", horizontal=True, vertical_alignment="bottom"):
            sentence = controls.text_box(WORDS, autocomplete="off")
            examples_menu()
            method = controls.choice(METHOD_CHOICE, {name: name.upper() for name in METHOD.options})
        TYPED_CHARACTERS.check(len(sentence))
        with st.container(key="parse-verdict", gap="xxsmall"):
            with st.container(gap="xxsmall"):
                show_fault(given)
            if given.grammar is None:
                return
            if not (words := tuple(words_for(sentence, given.grammar))):
                st.info("Type a sentence in the grammar's words.")
                return
            done = parsed(words, given.grammar)
            reading, rival = verdict_row(done, method)
        payload = parse_payload(words, given.grammar, method, reading, rival)
        chart_player(payload, len(words), position=parameters.STEP.get(), jump=visit().jumps)
    closer_looks(done, given.grammar)


def verdict_row(done: Parsed, method: str) -> tuple[Tree | None, Tree | None]:
    """Gives the reading on show, and the one beside it."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        first, second = readings.chosen_ranks(done)
        show_blocks([parse_verdict(done, first)])
        if done.failure:
            if respelt := " ".join(done.failure.respelt):
                st.button(literal(f"Use “{respelt}”"), on_click=WORDS.set, args=(respelt,))
            return None, None
        if second:
            st.markdown("Reading", width="content")
            readings.rank_choice(readings.READING, first, done, label_visibility="collapsed")
        tree = done.readings[first - 1].tree
        if st.button("Encode this reading", help="Pack this tree into a vector, and decode it with this grammar."):
            decoder = "cyk+" if method == "cyk+" else "cyk-debinarized"
            values = {"decoder": decoder, "view": "readings", "chart": "vector"}
            open_page(
                "decode", tree_values(tree) | for_decode() | values, note=f"Reading {first} from Parse, as a vector"
            )
    return tree, done.readings[second - 1].tree if second else None


def closer_looks(done: Parsed, grammar: CFG) -> None:
    view, place = controls.tabs(VIEW, VIEWS)
    with place:
        if view == "normal":
            show_blocks(normal_form_blocks(grammar))
        elif view == "worksheet":
            show_worksheet(done.parses.words, grammar)
        else:
            readings.show_readings(done)


main()
