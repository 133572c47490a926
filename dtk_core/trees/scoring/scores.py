"""Exact match and labelled precision, recall and F1.

A bracket is a phrase's label with the words it covers. The root counts, punctuation counts as words, and tags are not
brackets; a bracket that occurs twice counts twice. Exact match asks for the whole tree, tags included. Over many
sentences the counts are summed before dividing, and a sentence with no tree adds its gold brackets and finds none.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields
from operator import attrgetter

from dtk_core.trees.tree import Tree


@dataclass(frozen=True)
class Score:
    """Counts over any number of sentences: add scores up with `+`, or `sum(scores, Score())`. Rates are 0 to 1."""

    sentences: int = 0
    exact_sentences: int = 0
    gold_brackets: int = 0
    found_brackets: int = 0
    matched_brackets: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(*(mine + theirs for mine, theirs in zip(_counts(self), _counts(other), strict=True)))

    @staticmethod
    def total(scores: Iterable["Score"]) -> "Score":
        """Their sum, without a new score at each step."""
        return Score(*map(sum, zip(*map(_counts, scores), strict=True)))

    @property
    def counts(self) -> tuple[int, ...]:
        return _counts(self)

    @property
    def exact(self) -> float:
        return self.exact_sentences / self.sentences if self.sentences else 0.0

    @property
    def precision(self) -> float:
        return self._share(self.matched_brackets, self.found_brackets)

    @property
    def recall(self) -> float:
        return self._share(self.matched_brackets, self.gold_brackets)

    @property
    def f1(self) -> float:
        return self._share(2 * self.matched_brackets, self.gold_brackets + self.found_brackets)

    def _share(self, part: int, whole: int) -> float:
        # A lone tagged word has no brackets, so there the rate is that of exact match.
        return part / whole if whole else self.exact


_counts = attrgetter(*(each.name for each in fields(Score)))


def brackets(tree: Tree) -> Counter[tuple[str, int, int]]:
    return Counter((node.label, start, end) for node, start, end in tree.spans() if not node.is_preterminal)


def score_brackets(gold: Tree, found: Tree | None) -> Score:
    wanted = brackets(gold)
    given = brackets(found) if found else Counter()
    return Score(1, int(gold == found), wanted.total(), given.total(), (wanted & given).total())
