"""The vector built up one node at a time."""

import streamlit as st

from dtk_core.base import limits
from dtk_core.base.settings import Setting
from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.inspection import NodeStep, node_steps
from dtk_core.render.trees.tree_svg import Look, tree_svg
from dtk_core.render.vector_figures import node_figure
from dtk_core.trees.tree import Tree
from pages.shell.safe_text import literal
from pages.shell.state import number_param
from pages.views.encode.fragments import large_count
from pages.widgets.tree_view import show_figure
from pages.work import slow

NODE = number_param("node", Setting("node", "node", 1, 1, limits.NODES.most, "Counted in the order of building."))
_NUMBERS_SHOWN = 32


def show_nodes(tree: Tree, encoder: Encoder) -> None:
    steps = _steps(tree, encoder)
    number = min(NODE.get(), len(steps))
    step = steps[number - 1]
    st.markdown(
        "No fragment is ever listed. Each node *n* gets one vector, **SN(*n*)**, that sums all the fragments starting "
        "there, made from its children's in a single step. ⊙ combines two vectors into one of the same size, "
        "and √λ, the square root of the decay, weighs each edge."
    )
    drawing, making = st.columns([2, 3], gap="medium")
    with drawing:
        with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="center"):
            st.button("Previous node", on_click=NODE.set, args=(number - 1,), disabled=number == 1)
            st.markdown(f"{number} of {len(steps)}", width="content")
            st.button("Next node", on_click=NODE.set, args=(number + 1,), disabled=number == len(steps))
        looks = {later.place: Look(faded=True) for later in steps[number:]} | {step.place: Look(tone="blue", badge="▸")}
        place = step.place + 1
        for child in step.node.children:
            looks[place] = Look(tone="green", edge=True)
            place += 1 if isinstance(child, str) else child.size
        clicked = show_figure(tree_svg(encoder.prepare(tree), looks), "tree", clickable=True, zoom=1.2)
        numbers = {one.place: index + 1 for index, one in enumerate(steps)}
        if clicked is not None and clicked in numbers:
            NODE.set(numbers[clicked])
            st.rerun()
    with making:
        so_far = sum(one.fragment_count for one in steps[:number])
        st.markdown(
            f"SN({literal(step.node.label)}) holds **{large_count(step.fragment_count, 'fragment')}**, and the sum "
            f"now holds {large_count(so_far, 'fragment')}." + (" The vector is complete." * (number == len(steps))),
            text_alignment="center",
        )
        show_figure(node_figure(step), "node", "node-vector", zoom=1.1)
        st.caption(
            f"The first {len(step.vector)} of {encoder.d:,} numbers: blue above zero, orange below, "
            "each row on its own scale.",
            text_alignment="center",
        )


@slow.shared(32)
def _steps(tree: Tree, encoder: Encoder) -> list[NodeStep]:
    # Encoding first turns an overflow into a message.
    encoder.encode(tree)
    return node_steps(encoder.prepare(tree), encoder, _NUMBERS_SHOWN)
