"""Shuffled circular convolution on toy vectors, and why the order of its operands matters."""

from dataclasses import replace

import streamlit as st

from dtk_core.base.settings import Setting
from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.toy_convolution import order_effects, work_out
from dtk_core.render.vector_figures import convolution_figure, rows_figure, signed
from dtk_core.trees.tree import Tree
from pages.shell.safe_text import literal, show_table
from pages.shell.state import number_param, text_param
from pages.widgets import controls
from pages.widgets.tree_view import show_figure

_TOY_SIZE = Setting("toy size", "toy size", 6, 4, 8, "A vector size small enough to show every number.")
TOY_SIZE = number_param("toy_d", _TOY_SIZE)
PLACE = number_param("toy_place", Setting("place", "place", 1, 1, _TOY_SIZE.high, "The number that is worked out."))
LEFT = text_param("toy_left", "DT", "Left label")
RIGHT = text_param("toy_right", "NN", "Right label")


def show_convolution(tree: Tree, encoder: Encoder) -> None:
    st.markdown(
        "**⊙** makes one vector out of two. Each is shuffled in its own fixed way, every number of one is multiplied "
        "by every number of the other, and the products are added along diagonals that wrap around."
    )
    working, order = st.columns([6, 5], gap="large")
    with order:
        left_box, right_box, size_box = st.columns(3)
        with left_box:
            a = controls.text_box(LEFT, max_chars=20)[:20] or LEFT.default
        with right_box:
            b = controls.text_box(RIGHT, max_chars=20)[:20] or RIGHT.default
        with size_box:
            toy = replace(encoder, d=controls.slider(TOY_SIZE)).space
    worked, place = work_out(toy, a, b), min(PLACE.get(), toy.d) - 1
    with working:
        clicked = show_figure(convolution_figure(worked, a, b, place), "convolution", "convolution", clickable=True)
        if clicked is not None:
            PLACE.set(clicked + 1)
            st.rerun()
        terms = " + ".join(signed(row[(place - index) % toy.d]) for index, row in enumerate(worked.products))
        st.caption(
            f"Number {place + 1} is {terms.replace('+ −', '− ')} = **{signed(worked.result[place])}**, rounding "
            "aside. Click another number of the result to work it out.",
            text_alignment="center",
        )
    with order:
        st.markdown(f"**Order matters.** The two shuffles differ, so {literal(a)} on the left is not as on the right:")
        rows = [(f"{a} ⊙ {b}", worked.result), (f"{b} ⊙ {a}", work_out(toy, b, a).result)]
        show_figure(rows_figure(rows, "The two orders"), "orders", saveable=False)
        plain, shuffled = (order_effects(encoder.space, (a, b, tree.label), shuffle) for shuffle in (False, True))
        show_table(
            [f"Cosine, with {encoder.d:,} numbers", "no shuffles", "shuffled"],
            [
                ["a ⊙ b against b ⊙ a", signed(plain.swapped), signed(shuffled.swapped)],
                ["(a ⊙ b) ⊙ c against a ⊙ (b ⊙ c)", signed(plain.regrouped), signed(shuffled.regrouped)],
            ],
        )
        st.caption("1 means the same vector, and 0 an unrelated one. Unshuffled, order and nesting would be lost.")
