"""What the vector's size does to scores: for fragments, and for the kernel between two trees."""

from dataclasses import replace

import streamlit as st

from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.settings import DIMENSION
from dtk_core.experiments.vector_size import Convergence, Separation, convergence, separation
from dtk_core.render.plots.encoding import convergence_plot, separation_plot
from dtk_core.render.vector_figures import signed
from dtk_core.trees.tree import Tree
from pages.shell.examples import EXAMPLES
from pages.widgets.tree_input import tree_input
from pages.widgets.tree_view import is_dark, show_plot, show_tree
from pages.work import slow

_SIZES = tuple(2**power for power in range(5, 15))


def show_separation(tree: Tree, encoder: Encoder) -> None:
    st.markdown(
        "We ask the vector about the tree's heaviest fragments (**present**) and about a near miss of each "
        "(**absent**), under several seeds. Present ones should score 1 and absent ones 0. "
        "A decoder works once the two heaps have parted."
    )
    sizes = [d for d in (encoder.d // 64, encoder.d // 8, encoder.d) if d >= DIMENSION.low]
    for column, d in zip(st.columns(len(sizes), gap="medium"), sizes, strict=True):
        found = _separation(tree, replace(encoder, d=d))
        with column:
            own = " (your setting)" if d == encoder.d else ""
            st.markdown(f"**{d:,} numbers**{own}: {found.misread:.0%} misread", text_alignment="center")
            show_plot(separation_plot(found, is_dark()), f"separation-{sizes.index(d)}", 320)
    st.caption("Misread means on the wrong side of the dashed line. The outermost bars count all scores beyond them.")


def show_kernel(tree: Tree, encoder: Encoder) -> None:
    other = tree_input("_b", "The second sentence or tree", EXAMPLES["Telescope: the man has it"])
    found = _convergence(tree, other, encoder)
    trees, plot = st.columns(2, gap="medium")
    with trees:
        st.markdown(
            "A **tree kernel** counts the fragments that two trees share, by weight. Counted exactly, it is "
            f"**{signed(found.exact)}** for these two. One dot product of their vectors gives "
            f"**{signed(found.dots[encoder.d][0])}**, give or take {signed(found.band(encoder.d))}."
        )
        for column, (key, one) in zip(st.columns(2), {"first": tree, "second": other}.items(), strict=True):
            with column:
                show_tree(encoder.prepare(one), f"{key}-tree")
    with plot:
        show_plot(convergence_plot(found, encoder.d, is_dark()), "convergence", 350)


@slow.shared(128)
def _separation(tree: Tree, encoder: Encoder) -> Separation:
    return separation(tree, encoder, slow.give_way)


@slow.shared(64)
def _convergence(a: Tree, b: Tree, encoder: Encoder) -> Convergence:
    return convergence(a, b, encoder, sorted({*_SIZES, encoder.d}), slow.give_way)
