"""Marked-up trees as figures: each phrase with its triple, and a thick line down to its head word."""

from dataclasses import replace

from dtk_core.kernels.marked import MarkedTree, Node
from dtk_core.render.svg import Figure
from dtk_core.render.trees.sideways_tree import sideways_svg
from dtk_core.render.trees.tree_layout import Look, Looks, lay_out
from dtk_core.render.trees.tree_svg import tree_svg
from dtk_core.trees.tree import Tree

WIDEST_TOP_DOWN = 600


def marked_svg(
    tree: Tree, marked: MarkedTree, *, plain: bool = False, chosen: int | None = None, sideways: bool = False
) -> Figure:
    """`marked` is `tree` marked up. `plain` shows the tree as it was, and the `chosen` node is lit."""
    looks, title = marked_looks(marked, plain, chosen, brief=sideways), f"Tree of “{' '.join(tree.words)}”"
    return sideways_svg(tree, marked, looks, title) if sideways else tree_svg(tree, looks, title, align_words=False)


def is_too_wide(tree: Tree, marked: MarkedTree, plain: bool = False) -> bool:
    """Whether the tree, drawn top down, would be too small to read in half a page."""
    return lay_out(tree, marked_looks(marked, plain)).width > WIDEST_TOP_DOWN


def marked_looks(marked: MarkedTree, plain: bool = False, chosen: int | None = None, brief: bool = False) -> Looks:
    """With `brief`, phrases name their words without the coarse tags, which the leaves still show."""
    looks: dict[int, Look] = {}
    on_head_path: set[int] = set()
    for index, node in enumerate(() if plain else marked.nodes):
        looks[index] = replace(_look(node, brief), edge=index in on_head_path)
        if node.head_child is not None and (node.kind == "phrase" or index in on_head_path):
            on_head_path.add(node.children[node.head_child])
    if chosen is not None:
        looks[chosen] = replace(looks.get(chosen, Look()), tone="orange", badge="●")
    return looks


def _look(node: Node, brief: bool) -> Look:
    if not node.is_compound:
        return Look(text=node.label)
    pair = node.lemma_pair if brief else node.pair
    return Look(f"{node.type}, {node.relation}", (pair,), "blue", tooltip=f"{node}\nHead: {node.rule}")
