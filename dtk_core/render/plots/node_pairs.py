"""Figures for a kernel's explanation: the heat map of node pairs, and the dimensions of support subspaces."""

from collections.abc import Sequence

import numpy as np

from dtk_core.kernels.explain.calculation import Subspace, number
from dtk_core.kernels.explain.explanation import KINDS, Explanation
from dtk_core.kernels.marked import MarkedTree, Node
from dtk_core.render.palette import colour
from dtk_core.render.svg import Figure, shortened, text_width, xml_text

MOST_ROWS = 24
_CELL, _FONT, _PAD, _LONGEST_NAME = 16, 12, 6, 24
_STRIP_WIDTH, _STRIP_HEIGHT, _STRIP_STEP = 360, 12, 34


def node_names(explanation: Explanation, x: int, y: int) -> tuple[str, str]:
    return _name(explanation.left.nodes[x], explanation), _name(explanation.right.nodes[y], explanation)


def _shown_nodes(tree: MarkedTree, shares: np.ndarray, kind: str | None, chosen: int | None) -> list[int]:
    """The nodes of one axis, by kind and then in reading order. Of too many: the chosen, and the largest pairs'."""
    wanted = (index for index, node in enumerate(tree.nodes) if kind in (None, node.kind))
    strongest = sorted(wanted, key=lambda index: (index != chosen, -shares[index]))
    return sorted(strongest[:MOST_ROWS], key=lambda index: (KINDS.index(tree.nodes[index].kind), index))


def heat_map(explanation: Explanation, kind: str | None = None, chosen: tuple[int, int] | None = None) -> Figure:
    """A row for each node of the left tree. The cell of nodes x and y has the index x × len(right.nodes) + y."""
    left, right, shares = explanation.left, explanation.right, explanation.shares
    rows = _shown_nodes(left, shares.max(axis=1), kind, chosen[0] if chosen else None)
    columns = _shown_nodes(right, shares.max(axis=0), kind, chosen[1] if chosen else None)
    row_names = [_name(left.nodes[x], explanation) for x in rows]
    column_names = [_name(right.nodes[y], explanation) for y in columns]
    x0, y0 = (_widest(names) + 2 * _PAD for names in (row_names, column_names))
    largest = float(shares[np.ix_(rows, columns)].max(initial=0)) or 1.0

    parts = []
    for place, name in enumerate(column_names):
        turn = f"translate({x0 + place * _CELL + 12:.0f} {y0 - _PAD:.0f}) rotate(-90)"
        parts.append(f'<text transform="{turn}">{xml_text(name)}</text>')
    for row, x in enumerate(rows):
        top = y0 + row * _CELL
        parts.append(
            f'<text x="{x0 - _PAD:.0f}" y="{top + 12:.0f}" text-anchor="end">{xml_text(row_names[row])}</text>'
        )
        for column, y in enumerate(columns):
            if left.nodes[x].kind != right.nodes[y].kind and not shares[x, y]:
                continue
            pair, names = explanation.pair(x, y), f"{row_names[row]} and {column_names[column]}"
            tip = f"{names}: {pair.share:.1%} of the score, similarity {number(pair.sigma)}"
            square = _square(x0 + column * _CELL, top, pair.share / largest, (x, y) == chosen)
            parts.append(f'<g data-index="{x * len(right.nodes) + y}"><title>{xml_text(tip)}</title>{square}</g>')
    body = f'<g font-size="{_FONT}">{"".join(parts)}</g>'
    width, height = x0 + len(columns) * _CELL + _PAD, y0 + len(rows) * _CELL + _PAD
    return Figure.of(body, width, height, "Heat map of each node pair's share of the score")


def subspace_strips(subspaces: Sequence[Subspace], dimension: int) -> Figure:
    """For each subspace, a strip of all dimensions with a tick on those that it keeps."""
    parts, step = [], _STRIP_WIDTH / dimension
    for place, subspace in enumerate(subspaces):
        top = place * _STRIP_STEP + 17
        name = f"{shortened(subspace.pair, 36)}: {len(subspace.dimensions)} of {dimension} dimensions"
        parts.append(f'<text y="{top - 4}" font-size="{_FONT}">{xml_text(name)}</text>')
        parts.append(f'<rect {_paint("grey", 0.15)} y="{top}" width="{_STRIP_WIDTH}" height="{_STRIP_HEIGHT}"/>')
        ticks = "".join(
            f"M{kept * step:.1f} {top}h{max(step, 1.2):.1f}v{_STRIP_HEIGHT}H{kept * step:.1f}z"
            for kept in subspace.dimensions
        )
        parts.append(f'<path {_paint("blue", 1)} d="{ticks}"/>')
    return Figure.of(
        "".join(parts), _STRIP_WIDTH, len(subspaces) * _STRIP_STEP, "The dimensions that each subspace keeps"
    )


def _name(node: Node, explanation: Explanation) -> str:
    """A short name that tells a node from its like: a phrase with its head, a tag with its word."""
    if node.kind == "word" or node.head is None:
        return shortened(node.label, _LONGEST_NAME)
    composed = node.is_compound and explanation.settings.record.composes
    return shortened(f"{node.label} {node.lemma_pair if composed else node.head.lemma}", _LONGEST_NAME)


def _square(x: float, y: float, strength: float, chosen: bool) -> str:
    # The square root keeps small shares visible beside one or two that dominate.
    paint = _paint("blue", 0.12 + 0.88 * strength**0.5) if strength else _paint("grey", 0.1)
    place = f'x="{x + 1:.0f}" y="{y + 1:.0f}" width="{_CELL - 2}" height="{_CELL - 2}" rx="2"'
    ring = f'<rect class="edge orange" {place} fill="none" stroke="{colour("orange")}" stroke-width="3"/>'
    return f"<rect {place} {paint}/>{ring if chosen else ''}"


def _paint(tone: str, opacity: float) -> str:
    return f'class="solid {tone}" fill="{colour(tone)}" fill-opacity="{opacity:.2f}"'


def _widest(names: Sequence[str]) -> float:
    return max((text_width(name, _FONT) for name in names), default=0)
