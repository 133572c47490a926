"""A grammar's phrase rules, arranged for the questions that a chart asks."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from dtk_core.base.memo import SizedCache
from dtk_core.trees.grammars.grammar import ANY_WORD, Grammar

Symbols = tuple[str, ...]


class RuleIndex:
    def __init__(self, grammar: Grammar) -> None:
        self.rules = grammar.phrase_rules
        self.tags = grammar.tags
        self.phrase_labels = frozenset(grammar.phrase_labels)
        self.has_bare_words = any(ANY_WORD in rule.children for rule in self.rules)
        parents: dict[Symbols, list[str]] = defaultdict(list)
        for rule in self.rules:
            parents[rule.children].append(rule.parent)
        self.parents: Mapping[Symbols, list[str]] = dict(parents)
        """The parents that each sequence of children may have."""

    @cached_property
    def endings(self) -> "Endings":
        return Endings(self)


class Endings:
    """Every final stretch of a rule's children, numbered so that many can be tested at once. 0 is the empty one."""

    def __init__(self, index: RuleIndex) -> None:
        self.symbols = sorted({symbol for rule in index.rules for symbol in rule.children})
        symbol_numbers = {symbol: number for number, symbol in enumerate(self.symbols)}
        numbers: dict[tuple[int, int], int] = {}
        by_length: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        continuations: dict[Symbols, list[tuple[int, int]]] = defaultdict(list)
        for rule_number, rule in enumerate(index.rules):
            ending = 0
            for dot in reversed(range(1, len(rule.children))):
                key = symbol_numbers[rule.children[dot]], ending
                if key not in numbers:
                    numbers[key] = len(numbers) + 1
                    by_length[len(rule.children) - dot].append((numbers[key], *key))
                ending = numbers[key]
                continuations[rule.children[:dot]].append((rule_number, ending))
        self.count = len(numbers) + 1
        self.levels = [np.array(by_length[length]).T for length in sorted(by_length)]
        """Shortest first: the endings of one length, their first symbols, and the endings that follow those."""
        self.continuations = {prefix: tuple(np.array(rows).T.copy()) for prefix, rows in continuations.items()}
        """For each α, the rules A → α β and the endings β."""


_INDEXED_RULES = 160_000
_indexes = SizedCache(_INDEXED_RULES)


def rule_index(grammar: Grammar) -> RuleIndex:
    """Remembered, with room for a class in which each visitor has added rules to the built-in grammar."""
    index = _indexes.get(grammar.rules)
    if index is None:
        index = RuleIndex(grammar)
        _indexes.put(grammar.rules, index, min(len(grammar.rules) + 1000, _INDEXED_RULES))
    return index
