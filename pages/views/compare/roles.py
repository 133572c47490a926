"""Who did what in each sentence, the verdict on the two, and where the roles score comes from."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from dtk_core.kernels.roles.swapping import swapped
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import WordSpace
from dtk_core.render.scenes.blocks import Block
from dtk_core.render.scenes.roles import shares_scene, verdict_scene, who_did_what_text
from dtk_core.trees.tree import Tree
from pages.shell.safe_text import literal
from pages.shell.state import set_values
from pages.shell.tree_parameters import completed, tree_values
from pages.views.compare.state import Side, remembered
from pages.widgets.blocks import show_blocks


def show_who_did_what(side: Side, other: Side) -> None:
    with st.container(horizontal=True, horizontal_alignment="center", vertical_alignment="center", gap="small"):
        with st.container(key=f"who-{side.name.lower()}", width="content"):
            st.markdown(who_did_what_text(side.marked), width="content")
        swap = swapped(side.tree, side.marked)
        if swap is not None and not (side.name == "A" and swap == other.tree):
            st.button(
                "Swap into B" if side.name == "A" else "Swap", key=f"swap-{side.name.lower()}", type="tertiary",
                icon=":material/swap_horiz:", help=literal(f"Makes B “{' '.join(swap.words)}”"), on_click=_set_b,
                args=(swap,),
            )  # fmt: skip


def _set_b(tree: Tree) -> None:
    set_values({name: value for name, value in completed(tree_values(tree, "_b")).items() if name != "step"})


def show_verdict(sides: tuple[Side, Side], settings: KernelSettings, space: WordSpace | None) -> None:
    with st.container(key="compare-verdict", border=True, gap="xxsmall"):
        show_blocks(remembered(_scene, space, verdict_scene, sides[0].marked, sides[1].marked, settings))


def show_role_shares(sides: tuple[Side, Side], settings: KernelSettings, space: WordSpace) -> None:
    show_blocks(remembered(_scene, space, shares_scene, sides[0].marked, sides[1].marked, settings))


def _scene(space: WordSpace | None, make: Callable[..., Iterable[Block]], *arguments: Any) -> tuple[Block, ...]:
    return tuple(make(space, *arguments))
