"""A tree as nodes that know their place, and the nodes that each of tgrep's operators leads to from one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from dtk_core.trees.tree import Tree, label_of, width_of


@dataclass(eq=False, slots=True)
class Node:
    label: str
    start: int
    end: int
    parent: Node | None
    children: list[Node] = field(default_factory=list)

    @property
    def family(self) -> list[Node]:
        """The node among its sisters."""
        return self.parent.children if self.parent else [self]


Relation = Callable[[Node, Sequence[Node]], Iterable[Node]]
"""From a node, and all the nodes of its tree."""
_Choice = Callable[[list[Node]], list[Node]]
"""Which of a node's children count."""


def nodes_of(tree: Tree) -> list[Node]:
    """Parents first, words included."""
    nodes: list[Node] = []
    pending: list[tuple[Tree | str, Node | None]] = [(tree, None)]
    position = 0
    while pending:
        part, parent = pending.pop()
        nodes.append(Node(label_of(part), position, position + width_of(part), parent))
        if parent:
            parent.children.append(nodes[-1])
        if isinstance(part, Tree):
            pending.extend((child, nodes[-1]) for child in reversed(part.children))
        else:
            position += 1
    return nodes


def relation(operator: str) -> Relation | None:
    """None if tgrep has no such operator."""
    if vertical := re.fullmatch(r"(<<?|>>?)(|[,':-]|-?[1-9][0-9]*)", operator):
        arrows, choose = vertical[1], _choice(vertical[2])
        walk = _down if arrows[0] == "<" else _up
        return lambda node, _: walk(node, choose, len(arrows) == 2)
    return _HORIZONTAL.get(operator.replace("%", "$"))


def _choice(mark: str) -> _Choice:
    if not mark:
        return lambda children: children
    if mark == ":":
        return lambda children: children if len(children) == 1 else []
    number = {",": 1, "'": -1, "-": -1}.get(mark) or int(mark)
    return lambda children: [children[number - (number > 0)]] if abs(number) <= len(children) else []


def _down(node: Node, choose: _Choice, goes_on: bool) -> Iterator[Node]:
    pending = list(choose(node.children))
    while pending:
        yield (below := pending.pop())
        if goes_on:
            pending.extend(choose(below.children))


def _up(node: Node, choose: _Choice, goes_on: bool) -> Iterator[Node]:
    while node.parent and node in choose(node.parent.children):
        yield (node := node.parent)
        if not goes_on:
            return


_HORIZONTAL: dict[str, Relation] = {
    ".": lambda node, nodes: (other for other in nodes if other.start == node.end),
    ",": lambda node, nodes: (other for other in nodes if other.end == node.start),
    "..": lambda node, nodes: (other for other in nodes if other.start >= node.end),
    ",,": lambda node, nodes: (other for other in nodes if other.end <= node.start),
    "$": lambda node, _: (other for other in node.family if other is not node),
}
_HORIZONTAL |= {
    f"${operator}": lambda node, _, order=order: order(node, node.family)
    for operator, order in _HORIZONTAL.items()
    if operator != "$"
}
