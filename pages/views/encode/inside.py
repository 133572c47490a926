"""The Encode page's views: each reads its own inputs, and shows a scene."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.course import parameters as declared
from dtk_core.course.examples import SECOND_EXAMPLE
from dtk_core.encoding.encoder import Encoder
from dtk_core.render.scenes.blocks import Block
from dtk_core.render.scenes.encoding import convolution_scene, kernel_scene, nodes_scene, separation_scene
from dtk_core.render.scenes.fragments import fragments_scene, probe_scene, suggestions
from dtk_core.trees.tree import Tree
from pages.shell.safe_text import show_error
from pages.shell.state import number_param, text_param
from pages.widgets import controls
from pages.widgets.blocks import show_blocks
from pages.widgets.tree_input import tree_input
from pages.work import slow

FRAGMENT = text_param(
    "fragment", "", "Type any fragment",
    "As brackets, such as `(NP DT (NN man))`, where DT is cut off; or as a rule, such as `NP -> DT NN`.",
)  # fmt: skip
ROOT = text_param("fragment_root")
NODE = number_param("node", declared.NODE)
TOY_SIZE = number_param("toy_d", declared.TOY_SIZE)
PLACE = number_param("toy_place", declared.TOY_PLACE)
LEFT = text_param("toy_left", "DT", "Left label")
RIGHT = text_param("toy_right", "NN", "Right label")


def _fragments(tree: Tree, encoder: Encoder) -> None:
    show_blocks(_scene(fragments_scene, tree, encoder, FRAGMENT.get(), ROOT.get()))


def _nodes(tree: Tree, encoder: Encoder) -> None:
    show_blocks(_scene(nodes_scene, tree, encoder, NODE.get()))


def _convolution(tree: Tree, encoder: Encoder) -> None:
    with st.container(horizontal=True):
        a, b = (controls.text_box(each, max_chars=20, width=110)[:20] or each.default for each in (LEFT, RIGHT))
        size = controls.slider(TOY_SIZE, width=110)
    show_blocks(_scene(convolution_scene, encoder, (a, b, tree.label), size, PLACE.get()))


def _probe(tree: Tree, encoder: Encoder) -> None:
    offered = _suggestions(encoder.prepare(tree))
    first = str(next(iter(offered.values())))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = controls.text_box(FRAGMENT, placeholder=first, autocomplete="off").strip() or first
        for title, suggestion in offered.items():
            st.button(title, on_click=FRAGMENT.set, args=(str(suggestion),))
    try:
        show_blocks(_scene(probe_scene, tree, encoder, text))
    except DtkError as error:
        show_error(error, text)


def _noise(tree: Tree, encoder: Encoder) -> None:
    show_blocks(_scene(separation_scene, tree, encoder, slow.give_way))


def _kernel(tree: Tree, encoder: Encoder) -> None:
    other = tree_input("_b", "The second sentence or tree", SECOND_EXAMPLE)
    show_blocks(_scene(kernel_scene, tree, other, encoder, slow.give_way))


@slow.shared(128)
def _scene(make: Callable[..., Iterable[Block]], *arguments: Any) -> tuple[Block, ...]:
    return tuple(make(*arguments))


@slow.shared(64)
def _suggestions(tree: Tree) -> dict[str, Tree]:
    return suggestions(tree)


VIEWS = dict(zip(declared.INSIDE, (_fragments, _nodes, _convolution, _probe, _noise, _kernel), strict=True))
