"""What a worksheet is made of. All text is plain."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dtk_core.base.errors import Notice
from dtk_core.charts.written import WrittenChart
from dtk_core.trees.dependencies.tokens import Tokens
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.tree import Tree, shown_brackets


class Subject(NamedTuple):
    """A sentence to set exercises on, with a grammar, a tree or both. Without words, the grammar makes some."""

    words: tuple[str, ...]
    grammar: CFG | None = None
    tree: Tree | None = None
    heading: str = ""
    source: str | None = None
    line: int | None = None


class Rules(NamedTuple):
    title: str
    lines: Sequence[str]


class Chart(NamedTuple):
    chart: WrittenChart
    layout: str
    lines: int
    """How many a cell has room for."""


class ShownTree(NamedTuple):
    tree: Tree
    caption: str = ""
    notes: Mapping[int, str] = {}
    """Written under these nodes, which are counted as in `Tree.walk`."""
    heads: frozenset[int] = frozenset()

    @property
    def shown(self) -> Tree:
        return self.tree.with_words(map(shown_brackets, self.tree.words))


class Trees(NamedTuple):
    trees: Sequence[ShownTree]


class Arcs(NamedTuple):
    tokens: Tokens
    drawn: bool


class Room(NamedTuple):
    """To write in."""

    millimetres: int


Part = str | Rules | Chart | Trees | Arcs | Room


class Exercise(NamedTuple):
    task: str
    question: Sequence[Part]
    answer: Sequence[Part]


class Problem(NamedTuple):
    number: int
    sentence: str
    exercises: Sequence[Exercise]


class Section(NamedTuple):
    heading: str
    opening: Sequence[Part]
    problems: Sequence[Problem]


class Variant(NamedTuple):
    name: str
    sections: Sequence[Section]


class Worksheet(NamedTuple):
    title: str
    variants: Sequence[Variant]
    notices: Sequence[Notice] = ()
