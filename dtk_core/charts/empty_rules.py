"""A chart has no cell without words. So each rule is written out in every way that its children can be empty."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import compress, product
from math import prod
from typing import NamedTuple

from dtk_core.base.limits import Limit
from dtk_core.trees.grammars.cfg import CFG, EMPTY, Production
from dtk_core.trees.tree import Tree

WRITTEN_OUT = Limit(200_000, "symbols from writing out one grammar's empty rules")
Chances = Mapping[tuple[str, tuple[str, ...]], float]
"""The probability of each label's having these children."""


class _Empty(NamedTuple):
    """A tree without words, in which no label stands under itself."""

    tree: Tree
    probability: Decimal
    labels: frozenset[str]


class EmptyRules:
    def __init__(self, grammar: CFG) -> None:
        self._written = 0
        self.can_repeat = False
        """Whether a label can be empty inside itself, and so in endless ways."""
        self.productions = grammar.productions
        if grammar.has_empty_rules:
            self._trees = self._empty_trees(grammar.productions)
            others = (rule for rule in grammar.productions if rule.children != (EMPTY,))
            self.productions = tuple(shorter for rule in others for shorter in self._shortened(rule))

    def _empty_trees(self, rules: Sequence[Production]) -> dict[str, list[_Empty]]:
        found: dict[str, dict[Tree, _Empty]] = {}
        wordless = [rule for rule in rules if all(child == EMPTY or not child.is_word for child in rule.children)]
        has_grown = True
        while has_grown:
            has_grown = False
            for rule in wordless:
                slots = [list(found.get(child.text, {}).values()) for child in rule.children if child != EMPTY]
                self._count(slots)
                for parts in product(*slots):
                    labels = frozenset[str]().union(*(part.labels for part in parts))
                    tree = Tree(rule.parent, [part.tree for part in parts] or [EMPTY.text])
                    self.can_repeat |= rule.parent in labels
                    if rule.parent not in labels and tree not in found.setdefault(rule.parent, {}):
                        found[rule.parent][tree] = _Empty(tree, _product(rule, parts), labels | {rule.parent})
                        has_grown = True
        return {label: list(trees.values()) for label, trees in found.items()}

    def _shortened(self, rule: Production) -> Iterable[Production]:
        slots = [[None, *(() if child.is_word else self._trees.get(child.text, ()))] for child in rule.children]
        self._count(slots)
        for chosen in product(*slots):
            if children := tuple(child for child, gap in zip(rule.children, chosen, strict=True) if gap is None):
                gaps = tuple((place, gap.tree) for place, gap in enumerate(chosen) if gap)
                probability = None if rule.probability is None else _product(rule, filter(None, chosen))
                yield Production(rule.parent, children, probability, gaps)

    def _count(self, slots: Sequence[Sequence[object]]) -> None:
        self._written += 1 + len(slots) * prod(map(len, slots))
        WRITTEN_OUT.check(self._written)


def with_empty_children_left_out(rules: Chances, empty: Mapping[str, float]) -> Chances:
    """For a search that needs only the likeliest way. `empty` has the probabilities of the rules A → ε."""
    best, has_grown = dict(empty), bool(empty)
    while has_grown:
        has_grown = False
        for (label, children), chance in rules.items():
            if (whole := chance * prod(best.get(child, 0.0) for child in children)) > best.get(label, 0.0):
                best[label], has_grown = whole, True
    if best:
        WRITTEN_OUT.check(sum(len(children) << sum(child in best for child in children) for _, children in rules))
    shortened: dict[tuple[str, tuple[str, ...]], float] = {}
    for (label, children), chance in rules.items():
        for gaps in product(*((False, True) if child in best else (False,) for child in children)):
            kept = tuple(child for child, is_gap in zip(children, gaps, strict=True) if not is_gap)
            whole = chance * prod(best[child] for child in compress(children, gaps))
            if kept and whole > shortened.get((label, kept), 0.0):
                shortened[label, kept] = whole
    return shortened


def with_gaps(rule: Production, children: Sequence[Tree | str]) -> Tree:
    """The rule's node, with its empty children put back."""
    whole = list(children)
    for place, tree in rule.gaps:
        whole.insert(place, tree)
    return Tree(rule.parent, whole)


def without_gaps(tree: Tree, grammar: CFG) -> Tree:
    """Only the nodes that cover words, as a chart has them."""
    if not grammar.has_empty_rules:
        return tree

    def prune(node: Tree, parts: list[Tree | str | None]) -> Tree | None:
        return Tree(node.label, kept) if (kept := [part for part in parts if part]) else None

    pruned = tree.fold(lambda word: None if word == EMPTY.text else word, prune)
    return pruned if isinstance(pruned, Tree) else tree


def _product(rule: Production, parts: Iterable[_Empty]) -> Decimal:
    return prod(
        (part.probability for part in parts), start=Decimal(1) if rule.probability is None else rule.probability
    )
