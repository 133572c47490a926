"""Compare: two sentences under each kernel, who did what in them, and where each score comes from."""

import streamlit as st

from dtk_core.course.examples import FIRST_PAIR, PAIRS
from dtk_core.kernels.records import RECORDS
from dtk_core.kernels.settings import KERNEL
from pages.shell.assets import asset_text
from pages.shell.loans import borrow
from pages.shell.own_trees import shows_own_tree
from pages.shell.state import choice_param, set_values
from pages.shell.tree_parameters import TREE_INPUTS
from pages.views.compare import state
from pages.views.compare.drawings import Drawings, drawing_controls
from pages.views.compare.heads import show_heads
from pages.views.compare.ranking import CANDIDATES, show_ranking
from pages.views.compare.roles import show_role_shares, show_verdict
from pages.views.compare.scores import show_scores
from pages.views.compare.state import remembered
from pages.views.compare.why import kernel_choice, show_why
from pages.widgets import controls, kernel_settings
from pages.widgets.tree_input import tree_input
from pages.widgets.word_space import SpaceChoice, show_unknown_words, word_space_input

VIEWS = {"why": "Where the score comes from", "heads": "Change a head", "rank": "Rank a list", "settings": "Settings"}
VIEW = choice_param("compare_view", tuple(VIEWS), "why")


def main() -> None:
    st.html(f"<style>{asset_text('compare.css')}</style>")
    trees = []
    for name, suffix, default, column in zip("AB", ("", "_b"), FIRST_PAIR, st.columns(2), strict=True):
        with column:
            trees.append(tree_input(suffix, f"Sentence or tree {name}", default, narrow=True))
    sides = state.side_of("A", trees[0]), state.side_of("B", trees[1])
    under_inputs = st.container()
    with st.container():
        space = state.available_space(settings_row())
    kernels = kernel_settings.current_kernels()
    name = state.KERNEL.get() if space is not None else "ptk"
    by_pairs = RECORDS[name].counts_fragments
    with st.spinner("Comparing. The first time after installing, this takes a while: the kernels are compiled."):
        explained = kernels[name if by_pairs else KERNEL.default]
        explanation = remembered(state.explanation_of, space, sides[0].marked, sides[1].marked, explained)
    chosen = state.chosen_pair(explanation)

    drawings = Drawings(sides, explanation, chosen if by_pairs else None, choosing_heads=VIEW.get() == "heads")
    # The scores stay in sight of an edit, and go above wide trees, which need the whole page.
    if any(names.editing.get() for names in TREE_INPUTS.values()):
        scores, body = under_inputs, st.container()
    elif drawings.wide:
        scores, body = st.container(), st.container()
    else:
        body, scores = st.columns([9, 2])
    with scores:
        show_scores(sides, tuple(kernels.values()), space)
    with body:
        show_verdict(sides, kernels["roles"], space)
        drawings.show()
        st.caption(drawings.legend)
        if space is not None:
            show_unknown_words(remembered(state.unknown_words, space, tuple(side.marked for side in sides)))

    CANDIDATES.get()
    view, place = controls.tabs(VIEW, VIEWS)
    with place:
        if view == "why" and space is not None and not by_pairs:
            kernel_choice()
            show_role_shares(sides, kernels[name], space)
        elif view == "why":
            show_why(explanation, chosen, has_space=space is not None)
        elif view == "heads":
            show_heads(sides)
        elif view == "rank":
            show_ranking(sides[0], tuple(kernels.values()), space)
        else:
            kernel_settings.settings_panel()


def settings_row() -> SpaceChoice:
    def open_example() -> None:
        title = st.session_state["compare-examples"]
        a, b = PAIRS[title]
        cleared = ("sentence", "sentence_b", "nodes", "heads", "heads_b", "step")
        values = {"tree": a, "tree_b": b, "guess": False, "guess_b": False} | dict.fromkeys(cleared, "")
        if shows_own_tree():
            borrow(values, f"The example “{title}”")
        else:
            set_values(values)

    with st.container(horizontal=True, vertical_alignment="center", key="compare-settings"):
        st.menu_button("Example pairs", list(PAIRS), key="compare-examples", on_click=open_example)
        changed = len(kernel_settings.changes())
        with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
            title = f"Preset, with {changed} changed" if changed else "Preset"
            st.caption(title, width="content", help=kernel_settings.PRESET.meaning)
            controls.choice(kernel_settings.PRESET, label_visibility="collapsed")
        with st.popover("Word vectors"):
            choice = word_space_input()
        drawing_controls()
    return choice


main()
