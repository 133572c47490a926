"""What a pattern asks of a node. A condition yields once for each way of naming nodes under which it holds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from dtk_core.trees.patterns.relations import Node, Relation

Names = Mapping[str, Node]


class Search(NamedTuple):
    nodes: Sequence[Node]
    step: Callable[[], None]
    """Called for each node that is visited."""


Condition = Callable[[Node, Names, Search], Iterator[Names]]


def testing(test: Callable[[Node], object]) -> Condition:
    return lambda node, names, _: iter([names] if test(node) else [])


def naming(name: str) -> Condition:
    return lambda node, names, _: iter([{**names, name: node}])


def being(name: str) -> Condition:
    return lambda node, names, _: iter([names] if names.get(name) is node else [])


def related(relation: Relation, condition: Condition) -> Condition:
    def ways(node: Node, names: Names, search: Search) -> Iterator[Names]:
        for other in relation(node, search.nodes):
            search.step()
            yield from condition(other, names, search)

    return ways


def both(first: Condition, second: Condition) -> Condition:
    return lambda node, names, search: (
        way for named in first(node, names, search) for way in second(node, named, search)
    )


def either(first: Condition, second: Condition) -> Condition:
    def ways(node: Node, names: Names, search: Search) -> Iterator[Names]:
        search.step()
        yield from first(node, names, search)
        yield from second(node, names, search)

    return ways


def negated(condition: Condition) -> Condition:
    return lambda node, names, search: iter([names] if next(condition(node, names, search), None) is None else [])


def once(condition: Condition) -> Condition:
    """For one that names no node: its other ways would only repeat the work that follows."""
    return lambda node, names, search: islice(condition(node, names, search), 1)
