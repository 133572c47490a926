"""For an incomplete item of CYK+, the best rule that could still complete it."""

import math
from typing import NamedTuple

import numpy as np

from dtk_core.decoding.chart import Chart
from dtk_core.decoding.rule_index import Symbols
from dtk_core.trees.grammar import ANY_WORD, Rule


class Completion(NamedTuple):
    rule: Rule
    rule_score: float | None
    """⟨DTF(rule), t⟩; None for a rule with bare words, which has no vector until those are known."""
    strength: float
    """The paper's score_rule: the rule's score over λ^(nodes/2). The filter passes it above 1/p."""


class Completions:
    """Only rules that fit the sentence are scored: their tags must be in the word cells, in order and in reach."""

    def __init__(self, chart: Chart) -> None:
        self._rules = chart.rules.rules
        self._continuations = chart.rules.endings.continuations
        self._can_start = _where_endings_can_start(chart)
        self._scores: dict[int, float] = {}
        self._strengths = np.full(len(self._rules), -np.inf)
        self._best: dict[Symbols, list[Completion | None]] = {}
        for number in np.flatnonzero(self._can_start[chart.rules.endings.whole].any(axis=1)).tolist():
            parent, children = self._rules[number]
            if ANY_WORD in children:
                self._strengths[number] = 1 / math.sqrt(chart.lam)
            elif len(children) > 1:
                self._scores[number] = score = chart.scorer.rule_score(parent, children)
                self._strengths[number] = score / max(chart.lam ** ((len(children) + 1) / 2), 1e-30)

    def best(self, symbols: Symbols, end: int) -> Completion | None:
        """For trees with these symbols that end at word `end`; None where no rule could complete them."""
        if symbols not in self._best:
            if symbols not in self._continuations:
                return None
            self._best[symbols] = self._best_at_each_end(symbols)
        return self._best[symbols][end]

    def _best_at_each_end(self, symbols: Symbols) -> list[Completion | None]:
        rules, endings = self._continuations[symbols]
        strengths = np.where(self._can_start[endings], self._strengths[rules, None], -np.inf)
        winners = np.where(strengths.max(axis=0) > -np.inf, rules[strengths.argmax(axis=0)], -1).tolist()
        found = {
            number: Completion(self._rules[number], self._scores.get(number), float(self._strengths[number]))
            for number in set(winners) - {-1}
        }
        return [found.get(number) for number in winners]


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
