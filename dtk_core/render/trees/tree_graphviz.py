"""Trees as Graphviz graphs. Nodes are pinned to our own layout, as `dot` would bend edges and spread the words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dtk_core.render.palette import colour, tint
from dtk_core.render.svg import printable
from dtk_core.render.trees.tree_layout import FONT_SIZE, Box, Looks, lay_out
from dtk_core.trees.tree import Tree

if TYPE_CHECKING:
    from graphviz import Graph

_POINTS_PER_INCH = 72


def tree_graph(tree: Tree, looks: Looks | None = None) -> Graph:
    import graphviz

    graph = graphviz.Graph(
        "tree",
        engine="neato",
        graph_attr={"layout": "neato", "bgcolor": "transparent", "pad": "0.11", "inputscale": str(_POINTS_PER_INCH)},
        node_attr={"shape": "box", "fixedsize": "true", "margin": "0", "fontname": "Helvetica", "penwidth": "0"}
        | {"fontsize": str(FONT_SIZE), "fontcolor": colour("ink")},
        edge_attr={"color": colour("grey"), "tailport": "s", "headport": "n"},
    )
    for box in lay_out(tree, looks).boxes:
        name = f"n{box.index}"
        label = "\\n".join(map(_dot_text, (box.text, *box.look.lines)))
        graph.node(name, graphviz.nohtml(label), **_place(box), **_paint(box))
        if box.parent is None:
            continue
        if box.top > box.level_top:
            graph.node(f"via{box.index}", "", shape="point", width="0", pos=f"{box.x:.1f},{-box.level_top:.1f}!")
            graph.edge(f"via{box.index}", name, style="dotted")
            name = f"via{box.index}"
        graph.edge(f"n{box.parent.index}", name)
    return graph


def _dot_text(text: str) -> str:
    """Graphviz reads backslash escapes and HTML entities even in a plain label."""
    return printable(text).replace("\\", "\\\\").replace("&", "&amp;")


def _place(box: Box) -> dict[str, str]:
    return {
        "pos": f"{box.x:.1f},{-(box.top + box.height / 2):.1f}!",
        "width": f"{box.width / _POINTS_PER_INCH:.3f}",
        "height": f"{box.height / _POINTS_PER_INCH:.3f}",
    }


def _paint(box: Box) -> dict[str, str]:
    tone = box.look.tone
    paint = {"class": "word" if box.is_word else "phrase", "tooltip": " "}
    if tone:
        paint["class"] += f" marked {tone}"
        paint["style"] = "rounded,filled,dashed" if box.look.dashed else "rounded,filled"
        paint |= {"color": colour(tone), "fillcolor": tint(tone), "penwidth": "1.5"}
    return paint
