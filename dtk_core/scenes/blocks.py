"""The parts of a scene. A control or a click does nothing but set parameters, so any host can answer it.

A block that holds others may hold them as a generator. A host goes through it once and in order, so what comes first
shows while the rest is worked out, and a `DtkError` ends only the block that it comes from.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from dtk_core.base.settings import Setting
from dtk_core.render.svg import Figure
from dtk_core.render.trees.latex import forest
from dtk_core.render.trees.tree_svg import Looks, tree_svg
from dtk_core.trees.tree import Tree

if TYPE_CHECKING:
    from plotly.graph_objects import Figure as PlotlyFigure

Pick = Mapping[str, object]
"""The parameters that a click sets. An empty pick asks the host to try again what it could not fetch."""
_SMALLEST_SCALE = 0.72
_NARROWEST_PANEL = 320


@dataclass(frozen=True)
class NewFile:
    """In a pick, the value of an upload's parameter: the host keeps the file, and names it by its digest."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Text:
    markdown: str
    kind: str = "plain"
    """Or "caption", "info", "warning", "error"; or "verbatim", which is not read as Markdown."""
    centred: bool = False
    narrow: bool = False
    """In a row, it takes no more than its own width."""
    meaning: str = ""


def caption(markdown: str, centred: bool = False, narrow: bool = False) -> Text:
    return Text(markdown, "caption", centred, narrow)


def warning(markdown: str) -> Text:
    return Text(markdown, "warning")


@dataclass(frozen=True)
class Html:
    html: str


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
    click: Callable[[int], Pick | None] | None = None
    """Takes a `data-index`, which also names what is `lit`."""
    lit: int | None = None
    saved: Figure | None = None
    """What its buttons save, if the figure marks something for the moment only."""

    @property
    def data(self) -> dict[str, Any]:
        """For the figure component."""
        own = {name: getattr(self, name) for name in ("name", "latex", "dot", "heading", "zoom", "saveable", "lit")}
        own |= {"clickable": self.click is not None, "saved": self.saved and self.saved.svg}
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


@dataclass(frozen=True)
class Mounted:
    """One of the components in `render/components.py`."""

    component: str
    key: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Preview:
    documents: Mapping[str, str]
    """Whole HTML pages, by their titles."""


@dataclass(frozen=True)
class Control:
    """`Inputs.control` makes the usual one for a parameter."""

    kind: str
    """One of slider, number, toggle, line, lines, segments, radio, menu and pills."""
    key: str
    label: str
    value: Any
    change: Callable[[Any], Pick]
    name: str = ""
    """Of its parameter."""
    meaning: str = ""
    options: Mapping[Any, str] = field(default_factory=dict)
    """Their titles. A slider without any runs over its setting's whole range."""
    setting: Setting | None = None
    captions: Sequence[str] | None = None
    placeholder: str | None = None
    as_typed: str | None = None
    """The text before it was laid out as `value`. A box that holds it keeps it, under the visitor's hands."""
    most_characters: int | None = None
    width: int | None = None
    height: int | None = None
    is_labelled: bool = True
    disabled: bool = False


@dataclass(frozen=True)
class Button:
    markdown: str
    pick: Pick | None
    """None while it has nothing to do."""
    key: str = ""
    look: str = "secondary"
    icon: str = ""
    meaning: str = ""
    opens: str = ""
    """A page, which may be this one. The pick then makes a new entry in the browser's history, and is no edit."""


@dataclass(frozen=True)
class Menu:
    label: str
    key: str
    picks: Mapping[str, Pick]


@dataclass(frozen=True)
class Door:
    """A link to another page."""

    page: str
    markdown: str


@dataclass(frozen=True)
class FileInput:
    name: str
    label: str
    then: Callable[[], Pick] = dict
    """What else to set, once the file is in its parameter."""


@dataclass(frozen=True)
class Download:
    label: str
    file_name: str
    make: Callable[[], str | bytes]


@dataclass(frozen=True)
class Editor:
    tree: Tree
    key: str
    change: Callable[[Tree], Pick]


@dataclass(frozen=True)
class Settle:
    """Values that were worked out from the others, as a sentence's tree is, for the host to hold from now on."""

    values: Pick


@dataclass(frozen=True)
class Group:
    blocks: Iterable[Block]
    key: str = ""
    """By which style sheets, and a lesson's subject, know it."""
    gap: str | None = "small"
    is_row: bool = False
    align: str = "top"
    centred: bool = False
    wraps: bool = True
    width: int | str = "stretch"
    border: bool = False


def row(*blocks: Block, align: str = "center", **options: Any) -> Group:
    return Group(blocks, is_row=True, align=align, **options)


@dataclass(frozen=True)
class Columns:
    weights: Sequence[float]
    columns: Sequence[Iterable[Block]]
    gap: str = "medium"
    align: str = "top"
    border: bool = False


@dataclass(frozen=True)
class Tabs:
    name: str
    """Of their parameter."""
    titles: Mapping[str, str]
    shown: str
    blocks: Iterable[Block]


@dataclass(frozen=True)
class Folded:
    title: str
    blocks: Iterable[Block]


@dataclass(frozen=True)
class Panel:
    """Opens from a button. With a key, its blocks are worked out only while it is open."""

    title: str
    blocks: Iterable[Block]
    key: str = ""


@dataclass(frozen=True)
class Busy:
    """Says what is going on while its blocks are worked out."""

    title: str
    make: Callable[[], Iterable[Block]]


@dataclass(frozen=True)
class Quick:
    """No block outside this one depends on these parameters, so a host may redraw it alone when they change."""

    names: Sequence[str]
    make: Callable[[], Iterable[Block]]


Block = (
    Text | Html | Table | Verdict | Picture | SideBySide | Plot | Cards | Mounted | Preview
    | Control | Button | Menu | Door | FileInput | Download | Editor | Settle
    | Group | Columns | Tabs | Folded | Panel | Busy | Quick
)  # fmt: skip
