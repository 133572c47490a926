"""Where a score comes from: the heat map, the ranked node pairs, and one pair's calculation."""

import streamlit as st

from dtk_core.kernels.explain.calculation import BLOCKED, Calculation, calculate, number
from dtk_core.kernels.explain.explanation import KINDS, Explanation, NodePair
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.records import RECORDS
from dtk_core.render.plots.node_pairs import MOST_ROWS, heat_map, node_names, subspace_strips
from pages.shell.safe_text import literal, show_table
from pages.shell.state import choice_param
from pages.views.compare.state import KERNEL, choose_pair
from pages.widgets import controls
from pages.widgets.tree_view import show_figure

KIND = choice_param("kind", ("all", *KINDS), "all", "Node pairs to show")
_PAIRS_LISTED, _CHILDREN_LISTED, _PAIRS_GATHERED = 12, 6, 5_000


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
            _show_ranked(explanation, None if kind == "all" else kind, chosen)
    with calculation, st.container(key="compare-calculation", border=True, gap="xsmall"):
        _show_pickers(explanation, chosen)
        _show_calculation(explanation, calculate(explanation, *chosen))


def _show_heat_map(explanation: Explanation, kind: str | None, chosen: tuple[int, int]) -> None:
    shown, saved = heat_map(explanation, kind, chosen), heat_map(explanation, kind)
    clicked = show_figure(shown, "compare-heat", "node-pairs", clickable=True, saved=saved, zoom=1.2)
    if clicked is not None:
        choose_pair(*divmod(clicked, len(explanation.right.nodes)))
        st.rerun()
    most = max(sum(kind in (None, node.kind) for node in tree.nodes) for tree in (explanation.left, explanation.right))
    cut = f" Each tree shows only {MOST_ROWS} of its nodes, those in the largest pairs." if most > MOST_ROWS else ""
    st.caption(f"Rows are A's nodes and columns are B's. The stronger the blue, the larger the share.{cut}")


def _show_ranked(explanation: Explanation, kind: str | None, chosen: tuple[int, int]) -> None:
    """Pairs that read the same, such as each "the" with each "the", share one line."""
    alike: dict[tuple[str, str], list[NodePair]] = {}
    for pair in explanation.ranked(_PAIRS_GATHERED, kind):
        alike.setdefault(node_names(explanation, pair.x, pair.y), []).append(pair)
    lines = sorted(((sum(pair.share for pair in pairs), pairs) for pairs in alike.values()), key=lambda line: -line[0])
    st.caption("Largest shares of the score" if lines else "No pair of these nodes matches.")
    for share, pairs in lines[:_PAIRS_LISTED]:
        lit = "● " if any((pair.x, pair.y) == chosen for pair in pairs) else ""
        times = f" ({len(pairs)} pairs)" if len(pairs) > 1 else ""
        _pair_button(explanation, pairs[0], "ranked", f"{lit}**{share:.1%}**", times)


def _pair_button(explanation: Explanation, pair: NodePair, place: str, before: str, after: str = "") -> None:
    names = literal(" ~ ".join(node_names(explanation, pair.x, pair.y)))
    st.button(
        f"{before} {names}{after}", key=f"pair-{place}-{pair.x}-{pair.y}", type="tertiary",
        on_click=choose_pair, args=(pair.x, pair.y),
    )  # fmt: skip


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


def _show_calculation(explanation: Explanation, found: Calculation) -> None:
    pair = found.pair
    case = "blocked" if found.case == BLOCKED else found.case.lower()
    st.markdown(f"**Similarity of the two nodes (σ) = {number(pair.sigma)}** · {case}")
    st.markdown(" ".join(map(literal, found.sigma_steps)))
    if found.subspaces:
        rows = [[each.pair, f"{each.head_cosine:.3f}", f"{each.modifier_cosine:.3f}"] for each in found.subspaces]
        show_table(["Cosines in the subspace of", "heads", "modifiers"], rows)
        show_figure(subspace_strips(found.subspaces, found.dimension), "compare-subspaces", saveable=False, zoom=1.2)
        with st.expander("The dimensions, by number", type="compact"):
            for each in found.subspaces:
                st.caption(literal(f"{each.pair}: {', '.join(map(str, each.dimensions))}"))
    st.markdown(f"**What the pair adds (Δ) = {number(pair.delta)}** · {pair.share:.1%} of the score")
    if found.delta_steps:
        st.markdown(" ".join(map(literal, found.delta_steps)))
        with st.container(gap=None):
            for child in found.children[:_CHILDREN_LISTED]:
                _pair_button(explanation, child, "child", f"Children with **Δ = {number(child.delta)}**:")
        st.caption(
            "μ is the depth decay and λ the length decay. “Children” sums, over all runs of children that line up, "
            "the product of their Δ, decayed by the runs' lengths."
        )
    own_a, own_b = map(number, explanation.own)
    st.caption(
        f"All pairs' Δ add up to the raw score, {number(explanation.score.raw)}. Normalised by each tree's score with "
        f"itself: {number(explanation.score.raw)} ÷ √({own_a} × {own_b}) = {explanation.score.normalised:.3f}."
    )
