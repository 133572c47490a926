"""A grammar in Chomsky normal form, where every rule has one word or two labels, and the way back from it.

A word beside labels gets a label of its own. A long rule is split from the left, and rules that begin alike share
their helpers, so that a helper is also a dotted item of CYK+. Unary rules are kept apart as chains: A → … → B with
each rule B → γ stands for the rule A → γ of the normal form, without a copy being made of it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count, islice
from math import prod
from typing import NamedTuple

from dtk_core.base.limits import Limit
from dtk_core.trees.grammars.cfg import CFG, Production
from dtk_core.trees.grammars.rule_expansion import Symbol
from dtk_core.trees.tree import Tree

UNARY_CHAINS = Limit(200_000, "different chains of unary rules in one grammar")
ONE = Decimal(1)


@dataclass(frozen=True, slots=True, eq=False)
class NormalRule:
    parent: str
    children: tuple[str, ...]
    """Two labels, or one word."""
    probability: Decimal
    """1 for a helper's rule, and in a grammar without probabilities."""
    origin: Production
    """For a helper's rule, the first rule that needed it."""


class Chain(NamedTuple):
    """Unary rules from the top down, in which no label comes twice. The empty chain leaves a label as it is."""

    rules: tuple[Production, ...]

    @property
    def probability(self) -> Decimal:
        return prod(map(probability_of, self.rules), start=ONE)


class Conversion(NamedTuple):
    """What became of one rule."""

    rule: Production
    reason: str
    results: tuple[Production, ...]


class NormalForm:
    def __init__(self, grammar: CFG) -> None:
        self.grammar = grammar
        self.own_labels = frozenset(grammar.labels)
        self.lexical: dict[str, list[NormalRule]] = {}
        """By word."""
        self.binary: dict[str, dict[str, list[NormalRule]]] = {}
        """By left child, then by right child."""
        self.rules_for: dict[str, list[NormalRule]] = defaultdict(list)
        self.unary: dict[str, list[Production]] = defaultdict(list)
        """By child."""
        self.stands_for: dict[str, tuple[Symbol, ...]] = {}
        """Each helper's stretch of an original rule."""
        self._helpers: dict[tuple[Symbol, ...], str] = {}
        self._taken = {*grammar.labels, *(child.text for rule in grammar.productions for child in rule.children)}
        self._numbers = count(1)
        for rule in grammar.productions:
            if rule.is_unary:
                self.unary[rule.children[0].text].append(rule)
            else:
                self._add(rule.parent, rule.children, probability_of(rule), rule)
        self.has_cycle = False
        self.chains = self._chains()
        """chains[B][A] holds the chains from A down to B, the likeliest first; only for a B under some unary rule."""

    def chains_over(self, label: str) -> Mapping[str, Sequence[Chain]]:
        return self.chains.get(label) or {label: (Chain(()),)}

    def conversions(self, most: int | None = None) -> Iterator[Conversion]:
        """`most` bounds the rules listed for one unary rule, which in a treebank can be thousands."""
        for rule in self.grammar.productions:
            if rule.is_unary:
                yield Conversion(
                    rule, "unary: it takes over its child's rules", tuple(islice(self._taken_over(rule), most))
                )
                continue
            made = [next(each for each in self.rules_for[rule.parent] if each.origin is rule)]
            for each in made:
                helpers = [child for child in each.children if child in self.stands_for and len(each.children) == 2]
                made += [self.rules_for[helper][0] for helper in dict.fromkeys(helpers)]
            faults = {
                "a word beside other symbols gets a label": len(made) > 1 and any(c.is_word for c in rule.children),
                "long: split in twos": len(rule.children) > 2,
            }
            reason = "; ".join(fault for fault, applies in faults.items() if applies)
            yield Conversion(rule, reason, tuple(self._written(each.parent, each) for each in dict.fromkeys(made)))

    def converted(self, tree: Tree) -> Tree:
        """A tree of the original grammar as the normal form has it."""

        def convert(node: Tree, parts: list[Tree | str]) -> Tree | str:
            if len(parts) == 1:
                return Tree(node.label, parts if isinstance(parts[0], str) else parts[0].children)
            symbols = Production.of(node).children
            for at, part in enumerate(parts):
                if isinstance(part, str):
                    parts[at] = Tree(self._helpers[symbols[at : at + 1]], [part])
            for taken in range(2, len(symbols)):
                parts[:2] = [Tree(self._helpers[symbols[:taken]], parts[:2])]
            return Tree(node.label, parts)

        converted = tree.fold(lambda word: word, convert)
        assert isinstance(converted, Tree)
        return converted

    def _add(self, parent: str, symbols: tuple[Symbol, ...], probability: Decimal, origin: Production) -> None:
        if len(symbols) == 1:
            rule = NormalRule(parent, (symbols[0].text,), probability, origin)
            self.lexical.setdefault(symbols[0].text, []).append(rule)
        else:
            # From the shortest stretch up, so that a long rule does not recurse deeply.
            left = [self._label(symbols[:end], origin) for end in range(1, len(symbols))][-1]
            right = self._label(symbols[-1:], origin)
            rule = NormalRule(parent, (left, right), probability, origin)
            self.binary.setdefault(left, {}).setdefault(right, []).append(rule)
        self.rules_for[parent].append(rule)

    def _label(self, symbols: tuple[Symbol, ...], origin: Production) -> str:
        if len(symbols) == 1 and not symbols[0].is_word:
            return symbols[0].text
        if symbols not in self._helpers:
            name = f"X{next(self._numbers)}" if len(symbols) > 1 else f"X_{symbols[0].text}"
            while name in self._taken:
                name += "′"
            self._helpers[symbols], self.stands_for[name] = name, symbols
            self._add(name, symbols, ONE, origin)
        return self._helpers[symbols]

    def _chains(self) -> dict[str, dict[str, list[Chain]]]:
        chains: dict[str, dict[str, list[Chain]]] = {}
        total = 0
        for foot in list(self.unary):
            over = chains[foot] = defaultdict(list)
            pending: list[tuple[str, tuple[Production, ...]]] = [(foot, ())]
            for top, rules in pending:
                over[top].append(Chain(rules))
                UNARY_CHAINS.check(total := total + 1)
                passed = {foot, *(rule.parent for rule in rules)}
                onward = self.unary.get(top, ())
                self.has_cycle |= any(rule.parent in passed for rule in onward)
                pending += [(rule.parent, (rule, *rules)) for rule in onward if rule.parent not in passed]
            for alike in over.values():
                alike.sort(key=lambda chain: -chain.probability)
        return chains

    def _taken_over(self, unary: Production) -> Iterator[Production]:
        for foot, over in self.chains.items():
            for chain in over.get(unary.parent, ()):
                if chain.rules[:1] == (unary,):
                    yield from (self._written(unary.parent, rule, chain.probability) for rule in self.rules_for[foot])

    def _written(self, parent: str, rule: NormalRule, factor: Decimal = ONE) -> Production:
        children = tuple(Symbol(child, len(rule.children) == 1) for child in rule.children)
        return Production(parent, children, factor * rule.probability if self.grammar.has_probabilities else None)


def probability_of(rule: Production) -> Decimal:
    return ONE if rule.probability is None else rule.probability
