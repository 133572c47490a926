"""Compare: two sentences under three tree kernels, and where each score comes from."""

import streamlit as st

from dtk_core.experiments.comparing import PairScores
from dtk_core.kernels.explain.calculation import number
from dtk_core.kernels.explain.explanation import Explanation
from dtk_core.kernels.markup import mark_up
from dtk_core.kernels.records import RECORDS
from dtk_core.kernels.settings import KERNELS, KernelSettings
from dtk_core.language.spaces import WordSpace
from dtk_core.render.trees.latex import forest
from dtk_core.render.trees.marked_tree import is_too_wide, marked_looks, marked_svg
from pages.shell.assets import asset_text
from pages.shell.parameters import current_encoder
from pages.shell.state import choice_param, flag_param, set_values, text_param
from pages.views.compare import state
from pages.views.compare.heads import show_heads
from pages.views.compare.ranking import CANDIDATES, show_ranking
from pages.views.compare.state import Side, remembered
from pages.views.compare.why import show_why
from pages.widgets import controls, kernel_settings
from pages.widgets.tree_input import tree_input
from pages.widgets.tree_view import show_figure
from pages.widgets.word_space import SpaceChoice, show_unknown_words, word_space_input

VIEWS = {"why": "Where the score comes from", "heads": "Change a head", "rank": "Rank a list", "settings": "Settings"}
VIEW = choice_param("compare_view", tuple(VIEWS), "why")
PLAIN = flag_param("plain", False, "Plain trees", "The trees without their heads and modifiers.")
LAYOUTS = {"auto": "Best fit", "down": "Top down", "sideways": "Sideways"}
LAYOUT = choice_param("layout", tuple(LAYOUTS), "auto", "How trees are drawn")
HEADS = (text_param("heads"), text_param("heads_b"))
PAIRS = {pair["title"]: pair["trees"] for pair in state.EXAMPLES["pairs"].values()}


def main() -> None:
    st.html(f"<style>{asset_text('compare.css')}</style>")
    trees = []
    for name, suffix, default, column in zip("AB", ("", "_b"), next(iter(PAIRS.values())), st.columns(2), strict=True):
        with column:
            trees.append(tree_input(suffix, f"Sentence or tree {name}", default))
    sides = state.side_of("A", trees[0], HEADS[0]), state.side_of("B", trees[1], HEADS[1])
    with st.container():
        space = state.available_space(settings_row())
    kernels = kernel_settings.current_kernels()
    explained = kernels[state.KERNEL.get() if space is not None else "ptk"]
    with st.spinner("Comparing. The first time after installing, this takes a while: the kernels are compiled."):
        explanation = remembered(state.explanation_of, space, sides[0].marked, sides[1].marked, explained)
    chosen = state.chosen_pair(explanation)

    compared = zip(trees, (explanation.left, explanation.right), strict=True)
    wide = any(is_too_wide(tree, marked, PLAIN.get()) for tree, marked in compared)
    # Wide trees need the whole page, so their scores go above them.
    drawings, scores = reversed((st.container(), st.container())) if wide else st.columns([9, 2])
    with scores:
        show_scores(sides, tuple(kernels.values()), space)
    with drawings:
        show_trees(sides, explanation, chosen, wide if LAYOUT.get() == "auto" else LAYOUT.get() == "sideways")
        if space is not None:
            words = [word[:2] for side in sides for word in side.marked.lexicals]
            show_unknown_words(remembered(state.unknown_words, space, tuple(words)))

    CANDIDATES.get()
    view, place = controls.tabs(VIEW, VIEWS)
    with place:
        if view == "why":
            show_why(explanation, chosen, has_space=space is not None)
        elif view == "heads":
            show_heads(sides)
        elif view == "rank":
            show_ranking(sides[0], tuple(kernels.values()), space)
        else:
            kernel_settings.settings_panel()


def settings_row() -> SpaceChoice:
    def open_example() -> None:
        a, b = PAIRS[st.session_state["compare-examples"]]
        cleared = ("sentence", "sentence_b", "nodes", "heads", "heads_b", "step")
        set_values({"tree": a, "tree_b": b, "guess": False, "guess_b": False} | dict.fromkeys(cleared, ""))

    with st.container(horizontal=True, vertical_alignment="center", key="compare-settings"):
        st.menu_button("Example pairs", list(PAIRS), key="compare-examples", on_click=open_example)
        changed = len(kernel_settings.changes())
        with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
            title = f"Preset, with {changed} changed" if changed else "Preset"
            st.caption(title, width="content", help=kernel_settings.PRESET.meaning)
            controls.choice(kernel_settings.PRESET, label_visibility="collapsed")
        with st.popover("Word vectors"):
            choice = word_space_input()
        controls.choice(LAYOUT, LAYOUTS, label_visibility="collapsed")
        controls.toggle(PLAIN)
    return choice


def show_trees(sides: tuple[Side, Side], explanation: Explanation, chosen: tuple[int, int], sideways: bool) -> None:
    plain = PLAIN.get()
    drawn = zip(sides, (explanation.left, explanation.right), chosen, st.columns(2), strict=True)
    for side, marked, node, column in drawn:
        figure = marked_svg(side.tree, marked, plain=plain, chosen=node, sideways=sideways)
        name, latex = f"tree-{side.name.lower()}", forest(side.tree, marked_looks(marked, plain))
        with column:
            clicked = show_figure(figure, f"compare-{name}", name, latex, clickable=True, zoom=1.1)
        if clicked is not None and 0 <= clicked < len(marked.nodes):
            first = side is sides[0]
            state.choose_pair(
                *((clicked, explanation.best_partner(clicked, chosen[1])) if first else (chosen[0], clicked))
            )
            st.rerun()
    legend = "" if plain else r"Boxes: type, relation, (head, modifier); \* is empty. Thick lines lead to heads. "
    st.caption(f"{legend}● is the pair explained below: click a node of A, then one of B.")


def show_scores(sides: tuple[Side, Side], kernels: tuple[KernelSettings, ...], space: WordSpace | None) -> None:
    a, b = sides
    encoder = current_encoder()
    scores: PairScores = remembered(state.scores_of, space, a.marked, b.marked, (a.tree, b.tree), kernels, encoder)
    before = scores
    if a.heads.get() or b.heads.get():
        before = remembered(state.scores_of, space, mark_up(a.tree), mark_up(b.tree), None, kernels, encoder)
    with st.container(key="compare-scores", horizontal=True, gap="xsmall"):
        for name, score in scores.kernels.items():
            old = before.kernels[name]
            moved = f"{score.normalised - old.normalised:+.4f} by your heads" if score and old and score != old else ""
            note = f"raw {number(score.raw)}" if score else ""
            show_score(
                name,
                f"**{RECORDS[name].title}**: {RECORDS[name].matches}",
                score.normalised if score else None,
                KERNELS[name],
                note,
                moved,
            )
        meaning = "The cosine of the sentences' average word vectors. It knows no syntax: a kernel must do better."
        show_score("average", "Word average", scores.word_average, meaning)
        meaning = f"The cosine of the two trees packed into vectors of {encoder.d:,} numbers, as on the Decode page."
        show_score("distributed", "Distributed trees", scores.distributed_tree, meaning)


def show_score(key: str, title: str, value: float | None, meaning: str, note: str = "", moved: str = "") -> None:
    with st.container(key=f"score-{key}", gap=None, width=176):
        st.markdown(title, help=meaning)
        figure = "–" if value is None else f"{value:.3f}"
        bar = f'<div class="dtk-bar"><i style="width:{max(0.0, min(value or 0, 1)):.0%}"></i></div>'
        st.html(f'<div class="dtk-score"><b>{figure}</b> <small>{note}</small>{bar}{moved}</div>')


main()
