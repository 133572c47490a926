"""How likely a rule is, judged by a grammar. Every rule keeps some chance, so these only order the search.

Costs are in units of log-likelihood. A label is its index in the grammar's labels, and one index more ends a rule.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from dtk_core.decoding.residual.fitting import Numbers
from dtk_core.trees.grammar_reading import builtin_rule_counts
from dtk_core.trees.grammars.grammar import Grammar

Context = tuple[int, ...]

_USUAL_PHRASES = 16
_DOUBT = 2.0
"""How many unseen continuations a context is assumed to have for each that was seen."""
_SURPRISE = 0.01
"""The chance that any label at all comes next."""
_CACHED_NUMBERS = 2**20


class _Chain:
    """The next label after a context, from all of the context, its two ends, its last label, and none of it."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._counts: dict[tuple[int, Context], Counter[int]] = defaultdict(Counter)
        self._remembered = lru_cache(_CACHED_NUMBERS // size)(self._costs)

    def costs(self, context: Context) -> Numbers:
        # All unseen contexts with the same two ends have the same answer.
        return self._remembered(context if (3, context) in self._counts else (context[0], -1, context[-1]))

    def count(self, opening: int, labels: Sequence[int], weight: float) -> None:
        for length, label in enumerate(labels):
            for key in self._keys((opening, *labels[:length])):
                self._counts[key][label] += weight  # type: ignore[assignment]

    def _keys(self, context: Context) -> list[tuple[int, Context]]:
        return [(0, ()), (1, context[1:][-1:]), (2, (context[0], *context[1:][-1:])), (3, context)]

    def _costs(self, context: Context) -> Numbers:
        chances = np.full(self._size, 1 / self._size)
        for key in self._keys(context):
            if counts := self._counts.get(key):
                chances *= _DOUBT * len(counts)
                chances[list(counts)] += list(counts.values())
                chances /= chances.sum()
        return -np.log((1 - _SURPRISE) * chances + _SURPRISE / self._size)


class RuleHints:
    def __init__(self, grammar: Grammar) -> None:
        index = {label: number for number, label in enumerate(grammar.labels)}
        self._end = len(index)
        self._forward, self._backward = _Chain(self._end + 1), _Chain(self._end + 1)
        self.heads_phrases = np.isin(grammar.labels, grammar.phrase_labels or grammar.labels)
        as_parent = np.where(self.heads_phrases, 1.0, 0.01)
        as_child = np.ones(self._end)
        english = builtin_rule_counts()
        for rule in grammar.phrase_rules:
            # A grammar of labels alone holds rules that say nothing, such as NP → NP or det → X.
            if rule.children not in ((rule.parent,), ("X",)) and all(child in index for child in rule.children):
                children, weight = [index[child] for child in rule.children], 1 + english.get(rule, 0)
                self._forward.count(0, [*children, self._end], weight)
                self._backward.count(index[rule.parent], [*reversed(children), self._end], weight)
                as_parent[index[rule.parent]] += weight
                as_child[children] += weight
        self.parent_costs: Numbers = -np.log(np.minimum(1, _USUAL_PHRASES * as_parent / as_parent.sum()))
        """Of there being a phrase with each label."""
        self.child_costs: Numbers = -np.log(as_child / as_child.sum())

    def after(self, first_children: Context) -> Numbers:
        """The cost of each label as the next child, under any parent."""
        return self._forward.costs((0, *first_children))

    def before(self, parent: int, last_children: Context) -> Numbers:
        """The cost of each label as the child before these."""
        return self._backward.costs((parent, *reversed(last_children)))

    def cost(self, parent: int, children: Context) -> float:
        """Of the rule, given its parent."""
        steps = (self.before(parent, children[place + 1 :])[label] for place, label in enumerate(children))
        return float(sum(steps) + self.before(parent, children)[self._end])


class FlatHints(RuleHints):
    """For a wide rule that no grammar foresees: any of a few labels may come next, and most likely the same again."""

    def __init__(self, hints: RuleHints, label_count: int) -> None:
        self._end, self.heads_phrases, self.parent_costs = hints._end, hints.heads_phrases, hints.parent_costs
        self._any = np.full(self._end + 1, math.log(2 * label_count))
        self.child_costs = self._any[:-1]

    def after(self, first_children: Context) -> Numbers:
        costs = self._any.copy()
        costs[list(first_children[-1:])] = math.log(2)
        return costs

    def before(self, parent: int, last_children: Context) -> Numbers:
        return self.after(last_children[:1])


rule_hints = lru_cache(maxsize=2)(RuleHints)
