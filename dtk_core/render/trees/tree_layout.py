"""Where each node of a tree goes. The SVG and the Graphviz drawings share this layout, so words stay in order."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from dtk_core.render.svg import text_width
from dtk_core.trees.tree import Tree, label_of

FONT_SIZE = 14
SMALL_FONT_SIZE = 12
LINE_HEIGHT = 15
_BOX_HEIGHT = 20
_GAP = 6
_LEVEL_GAP = 18
_MARGIN = 8


@dataclass(frozen=True)
class Look:
    """How one node or word is drawn."""

    text: str | None = None
    """Shown in place of the label."""
    lines: tuple[str, ...] = ()
    """Smaller lines under the label."""
    tone: str | None = None
    """One of the palette's tones, for a box around it."""
    badge: str = ""
    """A sign before the label, so that colour is never the only mark."""
    dashed: bool = False
    faded: bool = False
    edge: bool = False
    """Whether the edge up to its parent is emphasised."""
    tooltip: str = ""


Looks = Mapping[int, Look]
"""Looks by position in `Tree.walk`, which counts nodes and words alike."""
_PLAIN = Look()


@dataclass
class Box:
    index: int
    text: str
    look: Look
    is_word: bool
    parent: "Box | None"
    level: int
    children: "list[Box]" = field(default_factory=list)
    x: float = 0.0
    """The centre."""
    top: float = 0.0
    level_top: float = 0.0
    """Where the edge from its parent ends. A word on the common baseline hangs from there by a dotted line."""

    @cached_property
    def width(self) -> float:
        widths = [text_width(self.text, FONT_SIZE), *(text_width(line, SMALL_FONT_SIZE) for line in self.look.lines)]
        return max(widths) + (10 if self.look.tone else 2)

    @property
    def height(self) -> float:
        return _BOX_HEIGHT + LINE_HEIGHT * len(self.look.lines)

    @property
    def bottom(self) -> float:
        return self.top + self.height


@dataclass(frozen=True)
class Layout:
    boxes: list[Box]
    """In the order of `Tree.walk`."""
    width: float
    height: float


def lay_out(tree: Tree, looks: Looks | None = None, align_words: bool = True) -> Layout:
    """Each subtree gets a column of its own and each depth a row, so nothing overlaps and no edges cross."""
    boxes = _boxes(tree, looks or {})
    return Layout(boxes, _place_across(boxes), _place_down(boxes, align_words))


def _boxes(tree: Tree, looks: Looks) -> list[Box]:
    boxes: list[Box] = []
    pending: list[tuple[Tree | str, Box | None]] = [(tree, None)]
    while pending:
        part, parent = pending.pop()
        look = looks.get(len(boxes), _PLAIN)
        label = label_of(part) if look.text is None else look.text
        text = f"{look.badge} {label}" if look.badge else label
        box = Box(len(boxes), text, look, isinstance(part, str), parent, parent.level + 1 if parent else 0)
        boxes.append(box)
        if parent:
            parent.children.append(box)
        if isinstance(part, Tree):
            pending.extend((child, box) for child in reversed(part.children))
    return boxes


def _place_across(boxes: list[Box]) -> float:
    below, column, left = [0.0] * len(boxes), [0.0] * len(boxes), [float(_MARGIN)] * len(boxes)
    for box in reversed(boxes):
        below[box.index] = sum(column[child.index] for child in box.children)
        column[box.index] = max(box.width + _GAP, below[box.index])
    for box in boxes:
        edge = left[box.index] + (column[box.index] - below[box.index]) / 2
        for child in box.children:
            left[child.index] = edge
            edge += column[child.index]
    for box in reversed(boxes):
        half = (box.width + _GAP) / 2
        wanted = (box.children[0].x + box.children[-1].x) / 2 if box.children else 0
        box.x = min(max(wanted, left[box.index] + half), left[box.index] + column[box.index] - half)
    return column[0] + 2 * _MARGIN


def _place_down(boxes: list[Box], align_words: bool) -> float:
    heights = [0.0] * (1 + max(box.level for box in boxes))
    for box in boxes:
        heights[box.level] = max(heights[box.level], box.height)
    tops = [float(_MARGIN)]
    for height in heights[:-1]:
        tops.append(tops[-1] + height + _LEVEL_GAP)
    for box in boxes:
        box.level_top = tops[box.level]
        box.top = tops[-1] if align_words and box.is_word else box.level_top
        if box.parent and len(box.parent.children) == 1 and box.top > box.level_top:
            box.level_top = box.parent.bottom + 2
    return max(box.bottom for box in boxes) + _MARGIN
