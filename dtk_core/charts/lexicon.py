"""A treebank's words with their tags, and a guess at the tags of words that it lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

import numpy as np

from dtk_core.trees.grammars.cfg import CFG, Production
from dtk_core.trees.grammars.rule_expansion import Symbol

_RARE = 3
"""Words seen at most so often stand for those that were never seen."""
_ENDING = 4
_BACKOFF = 3.0
"""How many words' worth of weight a shorter ending has beside a longer one."""
_GUESS = 0.4
"""How many occurrences' worth of weight the guess from its spelling has beside a word's own tags."""
_OTHER_CASE = 0.7
_LEAST_SHARE = 0.02
"""A tag gets a rule for an unknown word if it is at least this likely beside the word's likeliest tag."""
_SAME_MARKS: tuple[tuple[str, ...], ...] = (
    ("``", "“", '"'),
    ("''", "”", '"'),
    ("`", "‘"),
    ("--", "—", "–"),
    ("...", "…"),
)
"""Treebanks spell these in different ways."""


class Lexicon:
    def __init__(self, counts: Mapping[tuple[str, str], float]) -> None:
        """Takes how often each tag stands over each word."""
        self.tags = sorted({tag for tag, _ in counts})
        place = {tag: index for index, tag in enumerate(self.tags)}
        self.totals = np.zeros(len(self.tags))
        self._words: dict[str, dict[int, float]] = defaultdict(dict)
        for (tag, word), count in counts.items():
            self._words[word][place[tag]] = count
            self.totals[place[tag]] += count
        self._spellings: dict[str, Counter[int]] = defaultdict(Counter)
        for word, tags in self._words.items():
            if sum(tags.values()) <= _RARE:
                for spelling in _spellings(word):
                    self._spellings[spelling].update(tags)

    def probabilities(self, word: str, is_first: bool = False) -> np.ndarray:
        """P(word | tag) for each of `tags`, by Bayes' rule. None is 0, and a new word counts as if seen once."""
        guess = np.full(len(self.tags), 1 / max(len(self.tags), 1))
        for spelling in _spellings(word):
            guess = self._mixed(self._spellings.get(spelling, {}), guess, _BACKOFF)
        own = self._words.get(word) or self._spelt_otherwise(word)
        if (is_first or not own) and (lower := self._words.get(word.lower())):
            # A capital says nothing at the start of a sentence. Elsewhere it says more than the lower case does.
            share = _OTHER_CASE if is_first or word.isupper() else 1 - _OTHER_CASE
            guess = share * self._mixed(lower, guess, _GUESS) + (1 - share) * guess
        return self._mixed(own, guess, _GUESS) * (sum(own.values()) or 1) / self.totals

    def _spelt_otherwise(self, word: str) -> Mapping[int, float]:
        """The tags of the same mark in another spelling. A straight quote says least, as it opens and closes."""
        groups = [group for group in _SAME_MARKS if word in group] or [(word.replace("’", "'"),)]
        known = (next((self._words[each] for each in group if each in self._words), {}) for group in groups)
        return {tag: count for tags in known for tag, count in tags.items()}

    @staticmethod
    def _mixed(counts: Mapping[int, float], prior: np.ndarray, weight: float) -> np.ndarray:
        mixed = weight * prior
        mixed[list(counts)] += list(counts.values())
        return mixed / mixed.sum()


def with_unknown_words(grammar: CFG, words: Iterable[str]) -> CFG:
    """With rules for the likely tags of each word that the grammar lacks. The other rules keep their probabilities."""
    totals = grammar.label_counts or Counter(rule.parent for rule in grammar.productions)
    counts = {
        (rule.parent, rule.children[0].text): float((rule.probability or 0) * totals[rule.parent]) or 1.0
        for rule in grammar.productions
        if len(rule.children) == 1 and rule.children[0].is_word and rule.children[0].text in grammar.words
    }
    lexicon, added = Lexicon(counts), []
    for word in dict.fromkeys(word for word in words if counts and word not in grammar.words):
        shares = lexicon.probabilities(word) * lexicon.totals
        for tag, share in zip(lexicon.tags, shares.tolist(), strict=True):
            if share >= _LEAST_SHARE * shares.max():
                probability = Decimal(f"{share / totals[tag]:.3g}") if grammar.has_probabilities else None
                added.append(Production(tag, (Symbol(word, True),), probability))
    return replace(grammar, productions=(*grammar.productions, *added)) if added else grammar


def _spellings(word: str) -> Iterator[str]:
    """Ever narrower classes: all words, those of this shape, and those that also end in its last few letters."""
    yield ""
    letters = "A" if word.isupper() else "C" if word[:1].isupper() else "a" if any(map(str.isalpha, word)) else "."
    shape = letters + "9" * any(map(str.isdigit, word)) + "-" * ("-" in word)
    yield shape
    for length in range(1, min(_ENDING, len(word) - 2) + 1):
        yield f"{shape} {word[-length:].lower()}"
