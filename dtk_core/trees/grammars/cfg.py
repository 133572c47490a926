"""A grammar as a textbook has it: rules with their words, a start symbol, and perhaps probabilities."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property
from typing import NamedTuple

from dtk_core.base.errors import InputError
from dtk_core.trees.given import TreeLike, as_trees
from dtk_core.trees.grammars.rule_expansion import Symbol
from dtk_core.trees.tree import Tree, label_of, shown_brackets

EMPTY = Symbol("ε", True)
"""The right side of an empty rule, and the leaf under an empty phrase."""


class Production(NamedTuple):
    parent: str
    children: tuple[Symbol, ...]
    probability: Decimal | None = None
    """A decimal, so that products come out as on paper, and a long sentence's never rounds to 0."""
    gaps: tuple[tuple[int, Tree], ...] = ()
    """In a chart's rule: the empty children that were left out, each with its place."""

    def __str__(self) -> str:
        symbols = list(map(spelt, self.children))
        for place, tree in self.gaps:
            symbols.insert(place, f"{tree.label}(ε)")
        return f"{self.parent} → {' '.join(symbols)}"

    @staticmethod
    def of(node: Tree) -> Production:
        return Production(node.label, tuple(Symbol(label_of(child), isinstance(child, str)) for child in node.children))

    @property
    def is_unary(self) -> bool:
        """Whether it stands over one label, and so over no more words than that does."""
        return len(self.children) == 1 and not self.children[0].is_word


@dataclass(frozen=True, repr=False)
class CFG:
    """Either every production has a probability, or none has."""

    productions: tuple[Production, ...]
    start: str
    has_empty_rules: bool = False
    """Without this, ε is a word like any other."""
    label_counts: Mapping[str, int] = field(default_factory=dict, compare=False)
    """How often each label was seen, if the grammar was counted from trees."""

    def __post_init__(self) -> None:
        if self.start not in self.labels:
            known = ", ".join(self.labels[:12]) + ", …" * (len(self.labels) > 12)
            raise InputError(f"no rule has the start symbol {self.start} on its left; there are rules for {known}")

    def __repr__(self) -> str:
        return f"<CFG of {len(self.productions):,} rules from {self.start}>"

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type[CFG], tuple[tuple[Production, ...], str, bool, Mapping[str, int]]]:
        return CFG, (self.productions, self.start, self.has_empty_rules, self.label_counts)

    @staticmethod
    def from_trees(trees: Iterable[TreeLike], start: str | None = None) -> CFG:
        """Each rule with its share among the rules of its label. The start is the commonest root, unless given."""
        counts, totals, roots = Counter[Production](), Counter[str](), Counter[str]()
        for tree in as_trees(trees):
            roots[tree.label] += 1
            counts.update(map(Production.of, tree.nodes()))
        if not roots:
            raise InputError("there are no trees to count rules in")
        for rule, count in counts.items():
            totals[rule.parent] += count
        rules = (rule._replace(probability=Decimal(count) / totals[rule.parent]) for rule, count in counts.items())
        return CFG(tuple(rules), start or roots.most_common(1)[0][0], label_counts=totals)

    def starting_at(self, start: str | None) -> CFG:
        return replace(self, start=start) if start and start != self.start else self

    def derives(self, tree: Tree) -> bool:
        rules = {rule._replace(probability=None) for rule in self.productions}
        return tree.label == self.start and rules.issuperset(map(Production.of, tree.nodes()))

    @property
    def has_probabilities(self) -> bool:
        return self.productions[0].probability is not None

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Those that have rules, in the order of the rules."""
        return tuple(dict.fromkeys(rule.parent for rule in self.productions))

    @cached_property
    def words(self) -> frozenset[str]:
        words = frozenset(child.text for rule in self.productions for child in rule.children if child.is_word)
        return words - {EMPTY.text} if self.has_empty_rules else words

    @cached_property
    def _hash(self) -> int:
        return hash((self.productions, self.start))


def spelt(symbol: Symbol) -> str:
    """A word stands in quotes."""
    quote = ('"' if "'" in symbol.text else "'") * (symbol.is_word and symbol != EMPTY)
    return f"{quote}{shown_brackets(symbol.text) if symbol.is_word else symbol.text}{quote}"


def probability_text(value: Decimal) -> str:
    """To three digits: 0.0024, or 2.16e-06 for small ones. Halves go up, as on paper."""
    # A half that has been through a logarithm may be a hair short.
    value = Context(prec=3, rounding=ROUND_HALF_UP).plus(Context(prec=12).plus(value))
    if value and value.adjusted() < -4:
        digits, _, exponent = f"{value:.2e}".partition("e")
        return f"{digits.rstrip('0').rstrip('.')}e{exponent}"
    return f"{float(value):.3g}"
