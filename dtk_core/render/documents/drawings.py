"""Figures for slides and papers, each as SVG and as LaTeX."""

from collections.abc import Sequence
from typing import NamedTuple

from dtk_core.base.errors import InputError
from dtk_core.charts.cky_trace import WATCHERS, count_text
from dtk_core.charts.parses import Parses
from dtk_core.charts.written import DRAWN_WORDS, WrittenChart, written_chart
from dtk_core.decoding.result import DecodeResult
from dtk_core.kernels.markup import arcs_of, mark_up
from dtk_core.render.documents.chart_drawing import chart_overlays, chart_svg, chart_tikz
from dtk_core.render.documents.templates import CHART_PACKAGES, chart_macros, filled
from dtk_core.render.svg import Figure
from dtk_core.render.trees.arcs import arcs_svg
from dtk_core.render.trees.latex import ARCS_PACKAGE, FOREST_PACKAGE, dependency, forest
from dtk_core.render.trees.marked_tree import marked_looks, marked_svg
from dtk_core.render.trees.tree_svg import tree_svg
from dtk_core.trees.tree import Tree


class Drawing(NamedTuple):
    figure: Figure
    latex: str
    """To paste into a document. Its first line names the packages."""
    packages: str

    @property
    def document(self) -> str:
        return filled("figure.tex", packages=self.packages, body=self.latex.partition("\n")[2])


def plain_tree(tree: Tree) -> Drawing:
    return Drawing(tree_svg(tree), forest(tree), FOREST_PACKAGE)


def marked_tree(tree: Tree) -> Drawing:
    marked = mark_up(tree)
    outline = marked.outline() if marked.arcs else tree
    return Drawing(marked_svg(outline, marked), forest(outline, marked_looks(marked)), FOREST_PACKAGE)


def arcs(tree: Tree) -> Drawing:
    tokens = arcs_of(mark_up(tree)).tokens
    return Drawing(arcs_svg(tokens), dependency(tokens), ARCS_PACKAGE)


def chart(written: WrittenChart, layout: str) -> Drawing:
    return Drawing(chart_svg(written, layout), _with_macros(chart_tikz(written, layout)), CHART_PACKAGES)


def beamer(written: WrittenChart, layout: str, fragment: bool = False) -> str:
    frame = _with_macros(chart_overlays(written, layout))
    return frame if fragment else filled("slides.tex", body=frame.partition("\n")[2])


def chart_of_parses(parses: Parses, method: str, reading: Tree | None) -> WrittenChart:
    DRAWN_WORDS.check(len(parses.words))
    found = f"{count_text(parses.count)} parse{'s' * (parses.count != 1)}." if parses.count else "No parse."
    return written_chart(WATCHERS[method](parses).trace(reading), parses.words, True, found)


def chart_of_decoding(result: DecodeResult, words: Sequence[str]) -> WrittenChart:
    if not (result.trace and result.trace.passes):
        raise InputError(f"the {result.decoder} decoder fills no chart")
    return written_chart(result.trace, words, False, result.verdict)


def _with_macros(body: str) -> str:
    return f"% \\usepackage[T1]{{fontenc}} {CHART_PACKAGES}\n{chart_macros()}{body.rstrip()}\n"
