"""A tree with a row for each word, which stays narrow however long the sentence is.

Each phrase sits on the row of its head word, so a head path is a straight line. Its other children hang from it.
The words are on the left, so that a tree which is too wide for its place loses its top and not its sentence.
"""

from dtk_core.kernels.marked import MarkedTree
from dtk_core.render.palette import colour
from dtk_core.render.svg import Figure
from dtk_core.render.trees.tree_layout import FONT_SIZE, Box, Looks, lay_out
from dtk_core.render.trees.tree_svg import node_svg
from dtk_core.trees.tree import Tree

_MARGIN, _GAP, _STEM, _INDENT, _ROW_GAP = 8, 10, 9, 20, 4


def sideways_svg(tree: Tree, marked: MarkedTree, looks: Looks, title: str) -> Figure:
    boxes = lay_out(tree, looks).boxes
    rows = [node.head.position if node.head else 0 for node in marked.nodes]
    width, height = _place_across(boxes, marked, rows), _place_down(boxes, rows)
    edges = "".join(_edge(box, box.parent, rows[box.index] == rows[box.parent.index]) for box in boxes if box.parent)
    body = f'<g fill="none">{edges}</g><g text-anchor="middle" font-size="{FONT_SIZE}">'
    return Figure.of(body + "".join(map(node_svg, boxes)) + "</g>", width, height, title)


def _place_across(boxes: list[Box], marked: MarkedTree, rows: list[int]) -> float:
    """Words, and then tags, stand in columns. Each phrase comes as near to them as its children allow."""
    edges = {}
    edge = float(_MARGIN - _GAP)
    for kind in ("word", "tag"):
        edge += _GAP + max((box.width for box in boxes if marked.nodes[box.index].kind == kind), default=0)
        edges[kind] = edge
    right = [0.0] * len(boxes)
    for box in reversed(boxes):
        node = marked.nodes[box.index]
        beyond = (
            right[child] + (box.width + _GAP if rows[child] == rows[box.index] else _INDENT) for child in node.children
        )
        right[box.index] = edges.get(node.kind) or max(edge + _GAP + box.width, *beyond)
        box.x = right[box.index] - box.width / 2
    return max(right) + _MARGIN


def _place_down(boxes: list[Box], rows: list[int]) -> float:
    heights = [0.0] * (max(rows) + 1)
    for box in boxes:
        heights[rows[box.index]] = max(heights[rows[box.index]], box.height)
    tops = [float(_MARGIN)]
    for height in heights:
        tops.append(tops[-1] + height + _ROW_GAP)
    for box in boxes:
        row = rows[box.index]
        box.top = tops[row] + (heights[row] - box.height) / 2
    return tops[-1] + _MARGIN - _ROW_GAP


def _edge(box: Box, parent: Box, same_row: bool) -> str:
    middle, end = box.top + box.height / 2, box.x + box.width / 2
    if same_row:
        path = f"M{parent.x - parent.width / 2:.1f} {middle:.1f}H{end:.1f}"
    else:
        start = parent.top if middle < parent.top else parent.bottom
        path = f"M{parent.x + parent.width / 2 - min(_STEM, parent.width / 2):.1f} {start:.1f}V{middle:.1f}H{end:.1f}"
    tone, thickness = ("blue", 2.6) if box.look.edge else ("grey", 1.1)
    return f'<path class="edge {tone}" stroke="{colour(tone)}" stroke-width="{thickness}" d="{path}"/>'
