"""A grammar as the decoders need it: phrase rules and tags, and for the PCFG decoder their counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from dtk_core.base import limits
from dtk_core.trees.binarizing import escape_label, helper_label
from dtk_core.trees.given import TreeLike, as_tree, as_trees
from dtk_core.trees.grammars.rule_counts import WORD_MARK, RuleCounts, Use, uses_in
from dtk_core.trees.tree import Tree

ANY_WORD = "‹any word›"
"""Stands in a rule for a word directly under a phrase. No label can equal it, as labels hold no spaces."""


class Rule(NamedTuple):
    parent: str
    children: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.parent} → {' '.join(self.children)}"

    @staticmethod
    def of(node: Tree) -> Rule:
        return Rule(node.label, tuple(ANY_WORD if isinstance(child, str) else child.label for child in node.children))

    @staticmethod
    def of_use(use: Use) -> Rule:
        return Rule(use[1], tuple(ANY_WORD if child.startswith(WORD_MARK) else child for child in use[2]))

    @property
    def is_tag(self) -> bool:
        return self.children == (ANY_WORD,)


class Labels(NamedTuple):
    """An inventory, which says nothing of how the labels combine."""

    tags: tuple[str, ...]
    phrases: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Grammar:
    """A set of rules. A tag is the rule `TAG → ANY_WORD`: every tag may stand over every word."""

    rules: frozenset[Rule]
    counts: RuleCounts = field(default_factory=RuleCounts, compare=False)
    """Only the PCFG decoder reads them."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", frozenset(self.rules))

    def __repr__(self) -> str:
        return f"<Grammar of {len(self.phrase_rules):,} phrase rules and {len(self.tags):,} tags>"

    def __or__(self, other: Grammar) -> Grammar:
        if other.rules <= self.rules and not other.counts:
            return self
        return Grammar(self.rules | other.rules, self.counts + other.counts)

    def __reduce__(self) -> tuple[type[Grammar], tuple[frozenset[Rule], RuleCounts]]:
        return Grammar, (self.rules, self.counts)

    @staticmethod
    def from_trees(trees: Iterable[TreeLike]) -> Grammar:
        uses = Counter(use for tree in as_trees(trees) for use in uses_in(tree))
        return Grammar(frozenset(map(Rule.of_use, uses)), RuleCounts(uses))

    def with_rules_of(self, trees: Iterable[Tree]) -> Grammar:
        """The trees' rules become possible. They are not counted, so that a gold tree is not favoured."""
        return self | Grammar(frozenset(Rule.of(node) for tree in trees for node in tree.nodes()))

    @cached_property
    def phrase_rules(self) -> tuple[Rule, ...]:
        return tuple(sorted(rule for rule in self.rules if not rule.is_tag))

    @cached_property
    def tags(self) -> tuple[str, ...]:
        return tuple(sorted(rule.parent for rule in self.rules if rule.is_tag))

    @cached_property
    def phrase_labels(self) -> tuple[str, ...]:
        return tuple(sorted({rule.parent for rule in self.phrase_rules}))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({rule.parent for rule in self.rules}))

    @cached_property
    def binarized(self) -> Grammar:
        """The rules of the binarised trees."""
        return Grammar(frozenset(binary for rule in self.rules for binary in _binary_rules(rule)))

    @property
    def inventory(self) -> Labels:
        return Labels(self.tags, self.phrase_labels)

    def with_labels(self, labels: Labels) -> Grammar:
        """For a decoder that reads only labels: each that is lacking gets a rule that says nothing."""
        tags = {Rule(tag, (ANY_WORD,)) for tag in labels.tags}
        phrases = {Rule(label, (label,)) for label in set(labels.phrases) - set(self.phrase_labels)}
        return self | Grammar(frozenset(tags | phrases))

    def missing_rules(self, tree: TreeLike) -> list[Rule]:
        """The rules and tags of the tree that this grammar lacks, from the root down."""
        return [rule for rule in dict.fromkeys(map(Rule.of, as_tree(tree).nodes())) if rule not in self.rules]

    def check_limits(self, source: str | None = None) -> None:
        limits.RULES.check(len(self.rules), source)
        limits.LABELS.check(len(self.labels), source)


def _binary_rules(rule: Rule) -> Iterator[Rule]:
    parent, helper = escape_label(rule.parent), helper_label(rule.parent)
    children = tuple(map(escape_label, rule.children))
    for child in children[:-2]:
        yield Rule(parent, (child, helper))
        parent = helper
    yield Rule(parent, children[-2:])
