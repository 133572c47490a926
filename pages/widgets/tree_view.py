"""Trees and other figures on a page, in the page's theme and each with buttons that save it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import streamlit as st

from dtk_core.render.palette import style_figure
from dtk_core.render.svg import Figure
from dtk_core.render.trees.arcs import arcs_svg
from dtk_core.render.trees.comparison import Comparison, compare, pieces_as_tree
from dtk_core.render.trees.latex import forest
from dtk_core.render.trees.tree_graphviz import tree_graph
from dtk_core.render.trees.tree_svg import Look, Looks, tree_svg
from dtk_core.trees.dependencies.attachment import score_attachment
from dtk_core.trees.dependencies.mapping import is_dependency_tree, tokens_of
from dtk_core.trees.tree import Span, Tree
from pages.shell.assets import component

if TYPE_CHECKING:
    from plotly.graph_objects import Figure as Plot

_SMALLEST_SCALE = 0.72
_NARROWEST_PANEL = 320

_figure = component("figure")


def is_dark() -> bool:
    return st.context.theme.type == "dark"


def show_plot(plot: Plot, key: str, height: int | None = None, **options: Any) -> Any:
    # So short a toolbar fits in the figure's right margin, where it covers nothing.
    toolbar = {"displaylogo": False, "modeBarButtons": [["toImage", "resetScale2d"]]}
    options.setdefault("config", toolbar | {"toImageButtonOptions": {"filename": key, "scale": 3}})
    return st.plotly_chart(style_figure(plot, is_dark(), height), key=key, theme=None, **options)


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
    """Show a figure at up to `zoom` times its size. Returns the `data-index` that was clicked just now, if any.

    The buttons save `saved`, where that is given: the figure without what is lit for the moment.
    """
    data = _described(figure, name) | {"latex": latex, "clickable": clickable, "saveable": saveable, "zoom": zoom}
    data["saved"] = saved.svg if saved and saved != figure else None
    clicked = _figure(key=key, data=data, on_clicked_change=lambda: None).get("clicked")
    return clicked if isinstance(clicked, int) else None


def show_tree(tree: Tree, key: str, looks: Looks | None = None, title: str = "") -> None:
    show_figure(tree_svg(tree, looks, title), key, latex=forest(tree, looks))


def show_pieces(pieces: Sequence[Span], key: str) -> None:
    if pieces:
        tree, looks = pieces_as_tree(pieces)
        show_tree(tree, key, looks, "The best pieces found")


def show_comparison(original: Tree | None, reconstructed: Tree | None, key: str, pieces: Sequence[Span] = ()) -> None:
    """The two trees side by side, or one over the other where they would get too small to read."""
    if (either := original or reconstructed) and is_dependency_tree(either):
        _show_arcs(original, reconstructed, key)
    marks = compare(original, reconstructed) if original else Comparison({}, {})
    sides = [("Original", original, marks.original), ("Reconstructed", reconstructed, marks.reconstructed)]
    with st.container(horizontal=True, gap="medium"):
        styles = [_panel(title, tree, looks, f"{key}-{title.lower()}") for title, tree, looks in sides if tree]
        if pieces and not reconstructed:
            styles.append(_panel("Not parsed: the best pieces", *pieces_as_tree(pieces), f"{key}-pieces"))
    st.html(f"<style>{''.join(styles)}</style>")
    if marks.legend:
        st.caption(f"Marks: {marks.legend}", text_alignment="center")


def _show_arcs(original: Tree | None, reconstructed: Tree | None, key: str) -> None:
    """One row of arcs where the two trees agree, and otherwise one for each."""
    both = [tokens_of(tree) for tree in (original, reconstructed) if tree]
    wrong = {place: "red" for place, pair in enumerate(zip(*both, strict=True)) if pair[0][2:4] != pair[-1][2:4]}
    rows = zip(("Original arcs", "Reconstructed arcs"), both, strict=False) if wrong else [("Arcs", both[0])]
    for title, tokens in rows:
        st.markdown(f"**{title}**", text_alignment="center")
        show_figure(arcs_svg(tokens, wrong), f"{key}-{title.lower().replace(' ', '-')}", "arcs", zoom=1.1)
    if original:
        found = score_attachment(original, reconstructed)
        st.caption(
            f"{found.uas:.0%} of words have the right head (UAS), and {found.las:.0%} the right relation too (LAS). "
            + "Red arcs differ. " * bool(wrong)
            + "Below is the tree that stands for the arcs in the vector.",
            text_alignment="center",
        )


def _panel(title: str, tree: Tree, looks: Looks, key: str) -> str:
    """Draws the panel, and returns the style that keeps it legible."""
    figure, dot, latex = _drawings(tree, tuple(looks.items()), f"{title} tree")
    shown = {"heading": title, "zoom": 1.1, "saveable": True, "latex": latex, "dot": dot}
    _figure(key=key, data=_described(figure, f"{key.rpartition('-')[2]}-tree") | shown)
    return f".st-key-{key}{{flex:1 1 {max(round(figure.width * _SMALLEST_SCALE), _NARROWEST_PANEL)}px;min-width:0}}"


@lru_cache(64)
def _drawings(tree: Tree, marks: tuple[tuple[int, Look], ...], title: str) -> tuple[Figure, str, str]:
    looks = dict(marks)
    return tree_svg(tree, looks, title), tree_graph(tree, looks).source, forest(tree, looks)


def _described(figure: Figure, name: str) -> dict[str, Any]:
    return {"svg": figure.svg, "width": figure.width, "title": figure.title, "name": name}
