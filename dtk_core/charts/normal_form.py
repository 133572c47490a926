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
from typing import NamedTuple

from dtk_core.base.errors import LimitError
from dtk_core.base.limits import Limit
from dtk_core.charts.empty_rules import EmptyRules, without_gaps
from dtk_core.trees.grammars.cfg import CFG, Production
from dtk_core.trees.grammars.rule_expansion import Symbol
from dtk_core.trees.tree import Tree, shown_brackets

UNARY_CHAINS = Limit(200_000, "different chains of unary rules in one grammar")
UNARY_CHAIN_RULES = Limit(100, "unary rules in one chain")
HELPERS = Limit(100_000, "helper labels in one grammar's normal form", "Shorten its longest rules")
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
    probability: Decimal = ONE

    def under(self, rule: Production) -> Chain:
        return Chain((rule, *self.rules), probability_of(rule) * self.probability)


class Stretch(NamedTuple):
    """The first symbols of a rule, which all of its helpers can share without copying them."""

    whole: tuple[Symbol, ...]
    end: int

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        return self.whole[: self.end]


class Conversion(NamedTuple):
    """What became of one rule."""

    rule: Production
    reason: str
    results: tuple[Production, ...]


class NormalForm:
    def __init__(self, grammar: CFG) -> None:
        self.grammar = grammar
        self.empty_rules = EmptyRules(grammar)
        self.own_labels = frozenset(grammar.labels)
        self.lexical: dict[str, list[NormalRule]] = {}
        """By word."""
        self.binary: dict[str, dict[str, list[NormalRule]]] = {}
        """By left child, then by right child."""
        self.rules_for: dict[str, list[NormalRule]] = defaultdict(list)
        self.unary: dict[str, list[Production]] = defaultdict(list)
        """By child."""
        self.stands_for: dict[str, Stretch] = {}
        """Each helper's stretch of an original rule."""
        self._helpers: dict[tuple[str, ...], str] = {}
        """By their children: one word, or two labels."""
        self._taken = {*grammar.labels, *(child.text for rule in grammar.productions for child in rule.children)}
        self._numbers = count(1)
        for rule in self.empty_rules.productions:
            if rule.is_unary:
                self.unary[rule.children[0].text].append(rule)
            else:
                self._add(NormalRule(rule.parent, self._split(rule), probability_of(rule), rule))
        self.has_cycle = False
        self.chains = self._chains()
        """chains[B][A] holds the chains from A down to B, the likeliest first; only for a B under some unary rule."""

    def chains_over(self, label: str) -> Mapping[str, Sequence[Chain]]:
        return self.chains.get(label) or {label: (Chain(()),)}

    def conversions(self, most: int | None = None) -> Iterator[Conversion]:
        """`most` bounds the rules listed for one unary rule, which in a treebank can be thousands."""
        for rule in self.empty_rules.productions:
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
                "an empty child is left out": bool(rule.gaps),
                "a word beside other symbols gets a label": len(made) > 1 and any(c.is_word for c in rule.children),
                "too long: it is split into rules of two children": len(rule.children) > 2,
            }
            reason = "; ".join(fault for fault, applies in faults.items() if applies)
            yield Conversion(rule, reason, tuple(self._written(each.parent, each) for each in dict.fromkeys(made)))

    def converted(self, tree: Tree) -> Tree:
        """A tree of the original grammar as the normal form has it."""

        def convert(node: Tree, parts: list[Tree | str]) -> Tree | str:
            if len(parts) == 1:
                return Tree(node.label, parts if isinstance(parts[0], str) else parts[0].children)
            trees = [Tree(self._helpers[part,], [part]) if isinstance(part, str) else part for part in parts]
            while len(trees) > 2:
                trees[:2] = [Tree(self._helpers[trees[0].label, trees[1].label], trees[:2])]
            return Tree(node.label, trees)

        converted = without_gaps(tree, self.grammar).fold(lambda word: word, convert)
        assert isinstance(converted, Tree)
        return converted

    def _add(self, rule: NormalRule) -> None:
        if len(rule.children) == 1:
            self.lexical.setdefault(rule.children[0], []).append(rule)
        else:
            left, right = rule.children
            self.binary.setdefault(left, {}).setdefault(right, []).append(rule)
        self.rules_for[rule.parent].append(rule)

    def _split(self, rule: Production) -> tuple[str, ...]:
        """The rule's one word or two labels, with helpers made for the rest."""
        symbols = rule.children
        if len(symbols) == 1:
            return (symbols[0].text,)
        left = self._label(symbols[0], rule)
        for end in range(2, len(symbols)):
            left = self._helper((left, self._label(symbols[end - 1], rule)), Stretch(symbols, end), rule)
        return left, self._label(symbols[-1], rule)

    def _label(self, symbol: Symbol, origin: Production) -> str:
        return self._helper((symbol.text,), Stretch((symbol,), 1), origin) if symbol.is_word else symbol.text

    def _helper(self, children: tuple[str, ...], stretch: Stretch, origin: Production) -> str:
        if children not in self._helpers:
            HELPERS.check(len(self._helpers) + 1)
            name = f"X{next(self._numbers)}" if len(children) > 1 else f"X_{shown_brackets(children[0])}"
            while name in self._taken or name in self.stands_for:
                name += "′"
            self._helpers[children], self.stands_for[name] = name, stretch
            self._add(NormalRule(name, children, ONE, origin))
        return self._helpers[children]

    def _chains(self) -> dict[str, dict[str, list[Chain]]]:
        chains: dict[str, dict[str, list[Chain]]] = {}
        total = 0
        for foot in list(self.unary):
            over = chains[foot] = defaultdict(list)
            pending = [(foot, Chain(()))]
            for top, chain in pending:
                if len(chain.rules) > UNARY_CHAIN_RULES.most:
                    cause = f"too many {UNARY_CHAIN_RULES.unit}, from {top} down to {foot}"
                    raise LimitError(f"{cause}: the limit is {UNARY_CHAIN_RULES.most:,}")
                over[top].append(chain)
                passed = {foot, *(rule.parent for rule in chain.rules)}
                onward = self.unary.get(top, ())
                self.has_cycle |= any(rule.parent in passed for rule in onward)
                pending += [(rule.parent, chain.under(rule)) for rule in onward if rule.parent not in passed]
                UNARY_CHAINS.check(total + len(pending))
            total += len(pending)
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
