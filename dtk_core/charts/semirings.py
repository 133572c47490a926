"""The three ways to add up a chart. Values always multiply along a tree; they differ in how rival trees combine."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from operator import add, attrgetter
from typing import Any, NamedTuple

from dtk_core.base.limits import Limit
from dtk_core.charts.normal_form import Chain, NormalForm, NormalRule, probability_of

CYCLE_STEPS = Limit(5_000_000, "steps in summing over one grammar's unary cycles")
_NEXT_TO_NOTHING = Decimal("1e-400")
"""Stands for a probability of 0 where trees are ranked, so that they can be ranked among themselves."""

ChainValues = Mapping[str, Mapping[str, Any]]


class Semiring(NamedTuple):
    plus: Callable[[Any, Any], Any]
    weight: Callable[[NormalRule], Any]
    chains_over: ChainValues
    """chains_over[B][A] is the value of all chains of one or more unary rules from A down to B."""


def counting(rules: NormalForm) -> Semiring:
    return Semiring(add, lambda rule: 1, _chain_values(rules, len))


def viterbi(rules: NormalForm) -> Semiring:
    return Semiring(max, rank_weight, _chain_values(rules, lambda chains: rank_weight(chains[0])))


def inside(rules: NormalForm) -> Semiring:
    """Trees that go round a unary cycle are summed too, unless their sum has no limit."""
    chains_over = with_cycles(rules) if rules.has_cycle else None
    return Semiring(add, attrgetter("probability"), chains_over or _chain_values(rules, _total))


def rank_weight(rule: NormalRule | Chain) -> Decimal:
    return rule.probability or _NEXT_TO_NOTHING


def with_cycles(rules: NormalForm) -> ChainValues | None:
    """The sums over chains of any length, by Lehmann's algorithm; None where a cycle weighs 1 or more."""
    over: dict[str, dict[str, Decimal]] = {child: {} for child in rules.unary}
    for child, unary in rules.unary.items():
        for rule in unary:
            over[child][rule.parent] = over[child].get(rule.parent, 0) + probability_of(rule)
    steps = 0
    for via in over:
        loop = over[via].get(via, Decimal(0))
        if loop >= 1:
            return None
        above = {label: value / (1 - loop) for label, value in over[via].items()}
        rows = [(row, row[via]) for row in over.values() if via in row]
        CYCLE_STEPS.check(steps := steps + len(rows) * len(above) + len(over) // 16)
        for row, below in rows:
            for label, value in above.items():
                row[label] = row.get(label, 0) + value * below
    return over


def _chain_values(rules: NormalForm, value: Callable[[list[Chain]], Any]) -> ChainValues:
    return {
        foot: {top: value(chains) for top, chains in over.items() if top != foot} for foot, over in rules.chains.items()
    }


def _total(chains: Iterable[Chain]) -> Decimal:
    return sum((chain.probability for chain in chains), Decimal(0))
