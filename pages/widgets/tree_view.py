"""Trees on a page: alone, as the pieces of a failed parse, or beside their reconstruction."""

from collections.abc import Sequence

from dtk_core.render.scenes.blocks import Picture, tree_picture
from dtk_core.render.scenes.trees import comparison_blocks, pieces_blocks
from dtk_core.render.svg import Figure
from dtk_core.render.trees.tree_svg import Looks
from dtk_core.trees.tree import Span, Tree
from pages.widgets.blocks import show_blocks
from pages.widgets.figures import is_dark, show_picture, show_plot

__all__ = ["is_dark", "show_comparison", "show_figure", "show_pieces", "show_plot", "show_tree"]


def show_figure(
    figure: Figure,
    key: str,
    name: str = "tree",
    latex: str | None = None,
    clickable: bool = False,
    *,
    saveable: bool = True,
    saved: Figure | None = None,
    zoom: float = 1.0,
) -> int | None:
    return show_picture(Picture(figure, key, name, latex, zoom=zoom, saveable=saveable), clickable, saved)


def show_tree(tree: Tree, key: str, looks: Looks | None = None, title: str = "") -> None:
    show_picture(tree_picture(tree, key, looks, title))


def show_pieces(pieces: Sequence[Span], key: str) -> None:
    show_blocks(pieces_blocks(pieces, key))


def show_comparison(
    original: Tree | None, reconstructed: Tree | None, key: str, pieces: Sequence[Span] = (), is_sum: bool = False
) -> None:
    show_blocks(comparison_blocks(original, reconstructed, key, pieces, is_sum))
