"""A simple drawing that comes out alike as SVG and as TikZ, which pdfLaTeX can take where it cannot take SVG."""

from collections.abc import Sequence

from dtk_core.render.palette import colour, tint
from dtk_core.render.svg import Figure, xml_text
from dtk_core.render.trees.latex import headed, latex_text

TIKZ_PACKAGE = r"\usepackage{tikz}"
FONT_SIZE = 13
_POINTS = 0.65
"""To a pixel."""
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
Point = tuple[float, float]


class Sketch:
    """Places are in pixels from the top left."""

    def __init__(self, title: str, width: float, height: float) -> None:
        self._title, self._width, self._height = title, width, height
        self._svg: list[str] = []
        self._tikz: list[str] = []

    def box(self, x: float, y: float, width: float, height: float, tone: str, strength: float = 1.0) -> None:
        fill, place = tint(tone, strength), f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
        self._svg.append(f'<rect class="shade {tone}" style="--share:{strength:.0%}" fill="{fill}" {place}/>')
        self._tikz.append(rf"\fill[fill={_rgb(fill)}] ({x:.1f},{y:.1f}) rectangle +({width:.1f},{height:.1f});")

    def line(self, points: Sequence[Point], tone: str, thickness: float, dash: float = 0) -> None:
        paint = f'class="edge {tone}" stroke="{colour(tone)}" stroke-width="{thickness}" fill="none"'
        paint += f' stroke-dasharray="{dash} 3"' * bool(dash)
        self._svg.append(f'<path {paint} d="M{"L".join(f"{x:.1f} {y:.1f}" for x, y in points)}"/>')
        style = f"draw={_rgb(colour(tone))}, line width={thickness * _POINTS:.2f}pt"
        style += f", dash pattern=on {dash * _POINTS:.1f}pt off {3 * _POINTS:.1f}pt" * bool(dash)
        self._tikz.append(rf"\draw[{style}] {' -- '.join(f'({x:.1f},{y:.1f})' for x, y in points)};")

    def text(self, x: float, y: float, text: str, anchor: str = "start", size: float = FONT_SIZE) -> None:
        """`y` is the baseline."""
        place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}"'
        self._svg.append(f"<text {place}>{xml_text(text)}</text>")
        font = rf"\fontsize{{{size * _POINTS:.1f}}}{{0}}\sffamily"
        self._tikz.append(
            rf"\node[anchor={_ANCHORS[anchor]}, font={font}] at ({x:.1f},{y:.1f}) {{{latex_text(text)}}};"
        )

    def add_footnote(self, text: str) -> None:
        self._height += FONT_SIZE + 6
        self.text(8, self._height - 6, text)

    @property
    def figure(self) -> Figure:
        return Figure.of("".join(self._svg), self._width, self._height, self._title)

    @property
    def latex(self) -> str:
        opening = rf"\begin{{tikzpicture}}[x={_POINTS}pt, y=-{_POINTS}pt, inner sep=0]"
        return headed([opening, *self._tikz, r"\end{tikzpicture}"], TIKZ_PACKAGE)


def _rgb(code: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(code[1:]))
