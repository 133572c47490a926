"""Where a score comes from: the heat map, the ranked node pairs, and one pair's calculation."""

import streamlit as st

from dtk_core.kernels.explain.explanation import KINDS, Explanation
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.records import RECORDS
from dtk_core.render.plots.node_pairs import heat_map
from dtk_core.render.scenes.node_pairs import calculation_scene, heat_map_caption, largest_shares, ranked_scene
from pages.shell.state import choice_param
from pages.views.compare.state import KERNEL, choose_pair
from pages.widgets import controls
from pages.widgets.blocks import show_blocks
from pages.widgets.tree_view import show_figure

KIND = choice_param("kind", ("all", *KINDS), "all", "Node pairs to show")


def kernel_choice() -> None:
    controls.choice(KERNEL, {name: RECORDS[name].title for name in KERNEL.options}, label_visibility="collapsed")


def show_why(explanation: Explanation, chosen: tuple[int, int], has_space: bool) -> None:
    sources, calculation = st.columns([3, 2], gap="medium")
    with sources:
        shares = {kind: f"{kind.capitalize()}s {share:.0%}" for kind, share in explanation.shares_by_kind().items()}
        with st.container(horizontal=True):
            if has_space:
                kernel_choice()
            else:
                st.markdown("**PTK**", width="content")
            kind = controls.choice(KIND, {"all": "All pairs", **shares}, label_visibility="collapsed")
        picture, ranking = st.columns([5, 3])
        with picture:
            _show_heat_map(explanation, None if kind == "all" else kind, chosen)
        with ranking, st.container(key="compare-ranked", gap=None):
            show_blocks(ranked_scene(explanation, largest_shares(explanation, None if kind == "all" else kind), chosen))
    with calculation, st.container(key="compare-calculation", border=True, gap="xsmall"):
        _show_pickers(explanation, chosen)
        show_blocks(calculation_scene(explanation, chosen))


def _show_heat_map(explanation: Explanation, kind: str | None, chosen: tuple[int, int]) -> None:
    shown, saved = heat_map(explanation, kind, chosen), heat_map(explanation, kind)
    clicked = show_figure(shown, "compare-heat", "node-pairs", clickable=True, saved=saved, zoom=1.2)
    if clicked is not None:
        choose_pair(*divmod(clicked, len(explanation.right.nodes)))
        st.rerun()
    show_blocks([heat_map_caption(explanation, kind)])


def _show_pickers(explanation: Explanation, chosen: tuple[int, int]) -> None:
    keys = ("compare-node-a", "compare-node-b")

    def picker(name: str, key: str, tree: MarkedTree, index: int) -> None:
        options = [f"{place}. {node}" for place, node in enumerate(tree.nodes)]
        controls.show_in_widget(key, options[index])
        st.selectbox(f"Node of {name}", options, index, key=key, on_change=picked)

    def picked() -> None:
        choose_pair(*(int(st.session_state[key].partition(".")[0]) for key in keys))

    first, second = st.columns(2, gap="xsmall")
    with first:
        picker("A", keys[0], explanation.left, chosen[0])
    with second:
        picker("B", keys[1], explanation.right, chosen[1])
