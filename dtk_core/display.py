"""Lets trees and results show themselves in a notebook, although their own layers know nothing of drawing."""

from collections.abc import Callable

from dtk_core.decoding.result import DecodeResult
from dtk_core.kernels.marked import MarkedTree
from dtk_core.trees.tree import Tree

_DRAWINGS = (
    (Tree, "_repr_svg_", "tree_picture"),
    (MarkedTree, "_repr_svg_", "marked_picture"),
    (DecodeResult, "_repr_html_", "player_frame"),
)


def show_in_notebooks() -> None:
    for kind, method, function in _DRAWINGS:
        setattr(kind, method, _drawing(function))


def _drawing(function: str) -> Callable[[object], str | None]:
    def draw(value: object) -> str | None:
        from dtk_core.render import notebook  # Most programs draw nothing, and need not load it.

        drawn: str | None = getattr(notebook, function)(value)
        return drawn

    return draw
