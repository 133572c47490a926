"""A grammar's random sentences of a chosen length: CKY's recurrence with any word allowed, read from the top."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import prod
from random import Random

from dtk_core.charts.normal_form import NormalRule
from dtk_core.charts.parses import normal_form
from dtk_core.trees.grammars.cfg import CFG, Production


class Sampler:
    """Trees are drawn by their probability. Without probabilities, a label's rules are equally likely."""

    def __init__(self, grammar: CFG, longest: int) -> None:
        self.grammar, self.rules = grammar, normal_form(grammar)
        self._rivals = Counter(rule.parent for rule in grammar.productions)
        self._mass: list[dict[str, float]] = [{}]
        """By length and label: the weight of all its trees."""
        self._options: dict[tuple[str, int], list[tuple[NormalRule, int, float]]] = defaultdict(list)
        for length in range(1, longest + 1):
            mass: dict[str, float] = defaultdict(float)
            for rule, split, weight in self._ways(length):
                for top, chains in self.rules.chains_over(rule.parent).items():
                    if whole := weight * sum(prod(map(self._weight, chain.rules)) for chain in chains):
                        mass[top] += whole
                        self._options[top, length].append((rule, split, whole))
            self._mass.append(mass)

    @property
    def lengths(self) -> list[int]:
        """Those that the grammar has a sentence of."""
        return [length for length, mass in enumerate(self._mass) if self.grammar.start in mass]

    def sentence(self, length: int, random: Random) -> tuple[str, ...]:
        words, pending = [], [(self.grammar.start, length)]
        while pending:
            label, width = pending.pop()
            options = self._options[label, width]
            ((rule, split, _),) = random.choices(options, [weight for _, _, weight in options])
            if width == 1:
                words.append(rule.children[0])
            else:
                pending += [(rule.children[1], width - split), (rule.children[0], split)]
        return tuple(words)

    def _ways(self, length: int) -> Iterator[tuple[NormalRule, int, float]]:
        for label, rules in list(self.rules.rules_for.items()):
            for rule in rules:
                own = 1.0 if label in self.rules.stands_for else self._weight(rule.origin)
                if len(rule.children) == length == 1:
                    yield rule, 0, own
                for split in range(1, length) if len(rule.children) == 2 else ():
                    left, right = self._mass[split], self._mass[length - split]
                    yield rule, split, own * left.get(rule.children[0], 0) * right.get(rule.children[1], 0)

    def _weight(self, rule: Production) -> float:
        return 1 / self._rivals[rule.parent] if rule.probability is None else float(rule.probability)
