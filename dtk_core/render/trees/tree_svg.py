"""Trees as SVG, for pages and for slides."""

from dtk_core.render.palette import colour, tint
from dtk_core.render.svg import Figure, xml_text
from dtk_core.render.trees.tree_layout import FONT_SIZE, LINE_HEIGHT, SMALL_FONT_SIZE, Box, Look, Looks, lay_out
from dtk_core.trees.tree import Tree

__all__ = ["Figure", "Look", "Looks", "node_svg", "tree_svg"]


def tree_svg(tree: Tree, looks: Looks | None = None, title: str = "", align_words: bool = True) -> Figure:
    """Draw a tree. With `align_words`, its words share one baseline and read as the sentence."""
    layout = lay_out(tree, looks, align_words)
    edges = "".join(_edge(box, box.parent) for box in layout.boxes if box.parent)
    body = f'<g fill="none" stroke-linecap="round">{edges}</g><g text-anchor="middle" font-size="{FONT_SIZE}">'
    body += "".join(map(node_svg, layout.boxes)) + "</g>"
    return Figure.of(body, layout.width, layout.height, title or f"Tree of “{' '.join(tree.words)}”")


def _edge(box: Box, parent: Box) -> str:
    look = box.look
    tone = (look.tone or "blue") if look.edge else "grey"
    paint = f'class="edge {tone}" stroke="{colour(tone)}" stroke-width="{2.6 if look.edge else 1.1}"'
    if look.faded:
        paint += ' opacity="0.4"'
    edge = f'<path {paint} d="M{parent.x:.1f} {parent.bottom:.1f}L{box.x:.1f} {box.level_top:.1f}"/>'
    if box.top > box.level_top:
        edge += f'<path {paint} stroke-dasharray="1 4" d="M{box.x:.1f} {box.level_top:.1f}V{box.top:.1f}"/>'
    return edge


def node_svg(box: Box) -> str:
    look, muted = box.look, f'class="muted" fill="{colour("muted")}"'
    parts = [f"<title>{xml_text(look.tooltip)}</title>"] if look.tooltip else []
    place = f'x="{box.x - box.width / 2:.1f}" y="{box.top:.1f}" width="{box.width:.1f}" height="{box.height}" rx="5"'
    if look.tone:
        dashes = ' stroke-dasharray="4 2.5"' if look.dashed else ""
        paint = f'fill="{tint(look.tone)}" stroke="{colour(look.tone)}" stroke-width="1.5"{dashes}'
        parts.append(f'<rect class="box {look.tone}" {place} {paint}/>')
    else:
        parts.append(f'<rect {place} fill="none"/>')
    face = 'font-style="italic"' if box.is_word else f'font-weight="{400 if look.faded else 600}"'
    baseline = box.top + 15
    parts.append(
        f'<text x="{box.x:.1f}" y="{baseline:.1f}" {face} {muted if look.faded else ""}>{xml_text(box.text)}</text>'
    )
    for line in look.lines:
        baseline += LINE_HEIGHT
        parts.append(
            f'<text x="{box.x:.1f}" y="{baseline:.1f}" font-size="{SMALL_FONT_SIZE}" {muted}>{xml_text(line)}</text>'
        )
    return f'<g data-index="{box.index}">{"".join(parts)}</g>'
