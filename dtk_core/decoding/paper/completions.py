"""For an incomplete item of CYK+, the best rule that could still complete it."""

import math
from typing import NamedTuple

import numpy as np

from dtk_core.decoding.paper.chart import Chart
from dtk_core.decoding.paper.rule_index import Symbols
from dtk_core.trees.grammars.grammar import ANY_WORD, Rule


class Completion(NamedTuple):
    rule: Rule
    rule_score: float | None
    """⟨DTF(rule), t⟩; None for a rule with bare words, which has no vector until those are known."""
    strength: float
    """The paper's score_rule: the rule's score over λ^(nodes/2). The filter passes it above 1/p."""


class Completions:
    """Scores a rule only once an item could begin it and its other tags are in the word cells that follow."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._continuations = chart.rules.endings.continuations
        self._can_start = np.ascontiguousarray(_where_endings_can_start(chart).T)
        self._scored: dict[int, Completion] = {}
        self._strengths: dict[int, float] = {}
        self._best: dict[tuple[Symbols, int], Completion | None] = {}

    def best(self, symbols: Symbols, end: int) -> Completion | None:
        """For trees with these symbols that end at word `end`; None where no rule could complete them."""
        if symbols not in self._continuations:
            return None
        if (key := (symbols, end)) not in self._best:
            rules, endings = self._continuations[symbols]
            self._best[key] = self._strongest(rules[self._can_start[end][endings]].tolist())
        return self._best[key]

    def _strongest(self, rules: list[int]) -> Completion | None:
        strengths = self._strengths
        for number in [number for number in rules if number not in strengths]:
            self._scored[number] = completion = self._score(self._chart.rules.rules[number])
            strengths[number] = completion.strength
        return self._scored[max(rules, key=strengths.__getitem__)] if rules else None

    def _score(self, rule: Rule) -> Completion:
        lam = self._chart.lam
        if ANY_WORD in rule.children:
            return Completion(rule, None, 1 / math.sqrt(lam))
        score = self._chart.rule_score(*rule)
        return Completion(rule, score, score / max(lam ** ((len(rule.children) + 1) / 2), 1e-30))


def _where_endings_can_start(chart: Chart) -> np.ndarray:
    """A row for each ending and a column for each position, the end of the sentence included."""
    index, length = chart.rules, len(chart.terminals)
    endings = index.endings
    numbers = {symbol: number for number, symbol in enumerate(endings.symbols)}
    over_word = np.zeros((len(numbers), length), bool)
    for position, best in enumerate(chart.best_tags):
        symbols = (ANY_WORD, *(index.tags[tag] for tag in best))
        over_word[[numbers[symbol] for symbol in symbols if symbol in numbers], position] = True
    is_phrase = np.array([symbol in index.phrase_labels for symbol in endings.symbols], bool)

    can_start = np.zeros((endings.count, length + 1), bool)
    can_start[0] = True
    for ending, first, rest in endings.levels[:length]:
        rest_next = can_start[rest, 1:]
        rest_later = np.logical_or.accumulate(rest_next[:, ::-1], axis=1)[:, ::-1]
        can_start[ending, :-1] = (over_word[first] & rest_next) | (is_phrase[first, None] & rest_later)
    return can_start
