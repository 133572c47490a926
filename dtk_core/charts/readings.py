"""The trees in a Viterbi chart, best first and in the original grammar, without building those that nobody asks for."""

import heapq
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from itertools import count
from math import prod
from typing import Any, NamedTuple

from dtk_core.charts.cky import Chart
from dtk_core.charts.empty_rules import with_gaps
from dtk_core.charts.normal_form import ONE, Chain, NormalForm, NormalRule
from dtk_core.charts.semirings import rank_weight
from dtk_core.trees.tree import Span, Tree


class Reading(NamedTuple):
    tree: Tree
    probability: Decimal | None

    def ties_with(self, other: "Reading") -> bool:
        """The same factors in another order may differ in their last digit."""
        own, others = self.probability or Decimal(0), other.probability or Decimal(0)
        return abs(own - others) * 10**12 <= max(own, others)


class _Node(NamedTuple):
    label: str
    start: int
    end: int
    may_be_unary: bool = True


class _Option(NamedTuple):
    value: Decimal
    rule: NormalRule | Chain
    below: tuple[_Node, ...]


_Stack = tuple[Any, "_Stack"] | None
"""A linked list, which the many unfinished trees can share."""


def readings(
    words: Sequence[str], rules: NormalForm, chart: Chart, label: str, start: int, end: int
) -> Iterator[Reading]:
    """Each tree takes the best option at every node, but for one step down the ranking from a tree listed before."""

    @cache
    def options(node: _Node) -> list[_Option]:
        found = _chain_options(node, rules, chart) if node.may_be_unary else _rule_options(node, words, rules, chart)
        return sorted(found, key=lambda option: -option.value)

    ticket = count()
    root = (_Node(label, start, end), None)
    queue: list[tuple[Decimal, int, int, _Stack, _Stack]] = [(-ONE, 0, 0, root, None)]
    while queue and label in chart.cells[start, end]:
        share, _, rank, open_nodes, taken = heapq.heappop(queue)
        while open_nodes:
            ranked = options(open_nodes[0])
            if rank + 1 < len(ranked):
                loss = ranked[rank + 1].value / ranked[rank].value
                heapq.heappush(queue, (share * loss, next(ticket), rank + 1, open_nodes, taken))
            open_nodes, taken = open_nodes[1], (ranked[rank], taken)
            for node in reversed(ranked[rank].below):
                open_nodes = (node, open_nodes)
            rank = 0
        yield _assembled(taken, rules)


def parting(first: Tree, second: Tree) -> Span | None:
    """The first node, from the root down, that two trees over the same words build in different ways."""
    for (one, start, end), (other, _, other_end) in zip(first.spans(), second.spans(), strict=False):
        widths = [[getattr(child, "width", 0) for child in node.children] for node in (one, other)]
        if (one.label, one.child_labels, end, widths[0]) != (other.label, other.child_labels, other_end, widths[1]):
            return Span(one, start, end)
    return None


def _chain_options(node: _Node, rules: NormalForm, chart: Chart) -> Iterator[_Option]:
    built = chart.before_unary[node.start, node.end]
    for foot in [node.label] if node.label in rules.stands_for else built:
        for chain in rules.chains_over(foot).get(node.label, ()):
            yield _Option(rank_weight(chain) * built[foot], chain, (_Node(foot, node.start, node.end, False),))


def _rule_options(node: _Node, words: Sequence[str], rules: NormalForm, chart: Chart) -> Iterator[_Option]:
    label, start, end, _ = node
    if end - start == 1:
        yield from (
            _Option(rank_weight(rule), rule, ()) for rule in rules.lexical[words[start]] if rule.parent == label
        )
        return
    binary = [rule for rule in rules.rules_for[label] if len(rule.children) == 2]
    for split in range(start + 1, end):
        left, right = chart.cells[start, split], chart.cells[split, end]
        for rule in binary:
            b, c = rule.children
            if b in left and c in right:
                below = _Node(b, start, split), _Node(c, split, end)
                yield _Option(rank_weight(rule) * left[b] * right[c], rule, below)


def _assembled(taken: _Stack, rules: NormalForm) -> Reading:
    """The options were taken from the root down, so the last comes first, and children before their parent."""
    built: list[tuple[Tree | str, ...]] = []
    factors = []
    while taken:
        (_, rule, below), taken = taken
        factors.append(rule.probability)
        parts = tuple(part for _ in below for part in built.pop()) or rule.children
        if isinstance(rule, Chain):
            for unary in reversed(rule.rules):
                parts = (with_gaps(unary, parts),)
        elif rule.parent not in rules.stands_for:
            parts = (with_gaps(rule.origin, parts),)
        built.append(parts)
    ((tree,),) = built
    assert isinstance(tree, Tree)
    return Reading(tree, prod(factors, start=ONE) if rules.grammar.has_probabilities else None)
