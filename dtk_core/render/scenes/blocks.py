"""The parts of a scene. A click does nothing but set link parameters, so a site can work out every answer ahead."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from dtk_core.render.svg import Figure
from dtk_core.render.trees.latex import forest
from dtk_core.render.trees.tree_svg import Looks, tree_svg
from dtk_core.trees.tree import Tree

if TYPE_CHECKING:
    from plotly.graph_objects import Figure as PlotlyFigure

Pick = Mapping[str, object]
"""The link parameters that a click sets."""
_SMALLEST_SCALE = 0.72
_NARROWEST_PANEL = 320


@dataclass(frozen=True)
class Text:
    markdown: str
    kind: str = "plain"
    """Or "caption", "info" or "warning"."""
    centred: bool = False


def caption(markdown: str, centred: bool = False) -> Text:
    return Text(markdown, "caption", centred)


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    @property
    def html(self) -> str:
        head = "".join(f'<th scope="col">{escape(title)}</th>' for title in self.header)
        body = "".join("<tr>" + "".join(f"<td>{escape(str(cell))}</td>" for cell in row) + "</tr>" for row in self.rows)
        return f'<div class="dtk-scroll" tabindex="0"><table class="dtk-table"><tr>{head}</tr>{body}</table></div>'


class Mark(NamedTuple):
    tone: str
    text: str
    why: str = ""


@dataclass(frozen=True)
class Verdict:
    marks: Sequence[Mark]
    text: str = ""

    @property
    def html(self) -> str:
        marks = (
            f'<span class="dtk-mark {tone}" title="{escape(why)}">{escape(text)}</span>'
            for tone, text, why in self.marks
        )
        return f'<p class="dtk-verdict" role="status">{"".join(marks)}<span>{escape(self.text)}</span></p>'


@dataclass(frozen=True)
class Picture:
    figure: Figure
    key: str
    name: str = "tree"
    """Of its files."""
    latex: str | None = None
    dot: str | None = None
    heading: str = ""
    zoom: float = 1.0
    saveable: bool = True
    picks: Mapping[int, Pick] = field(default_factory=dict)
    """By `data-index`, as is what is `lit`."""
    lit: int | None = None

    @property
    def data(self) -> dict[str, Any]:
        """For the figure component."""
        own = {name: getattr(self, name) for name in ("name", "latex", "dot", "heading", "zoom", "saveable", "lit")}
        return own | {"svg": self.figure.svg, "width": self.figure.width, "title": self.figure.title}

    @property
    def least_width(self) -> int:
        return max(round(self.figure.width * _SMALLEST_SCALE), _NARROWEST_PANEL)


def tree_picture(tree: Tree, key: str, looks: Looks | None = None, title: str = "", **options: Any) -> Picture:
    return Picture(tree_svg(tree, looks, title), key, latex=forest(tree, looks), **options)


@dataclass(frozen=True)
class SideBySide:
    """Or one over the other, where they would get too small to read."""

    pictures: Sequence[Picture]


@dataclass(frozen=True)
class Plot:
    draw: Callable[[bool], PlotlyFigure]
    """Takes whether the theme is dark."""
    key: str
    height: int


class Card(NamedTuple):
    figure: Figure
    lines: Sequence[str]
    chosen: bool
    pick: Pick


@dataclass(frozen=True)
class Cards:
    cards: Sequence[Card]
    key: str

    @property
    def data(self) -> dict[str, Any]:
        """For the gallery component."""
        return {"cards": tuple({"svg": c.figure.svg, "lines": c.lines, "chosen": c.chosen} for c in self.cards)}


class Button(NamedTuple):
    markdown: str
    pick: Pick | None
    """None while it has nothing to do."""
    chosen: bool = False


@dataclass(frozen=True)
class Buttons:
    """A row of buttons, with any texts between them; or, if `listed`, one under the other."""

    items: Sequence[Button | Text]
    key: str
    listed: bool = False
    centred: bool = False


@dataclass(frozen=True)
class Folded:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Columns:
    weights: Sequence[float]
    columns: Sequence[Sequence[Block]]


Block = Text | Table | Verdict | Picture | SideBySide | Plot | Cards | Buttons | Folded | Columns
