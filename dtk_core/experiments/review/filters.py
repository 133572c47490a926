"""Finding sentences in a run, and how often they fail beside the rest."""

import fnmatch
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dtk_core.base.limits import Limit
from dtk_core.experiments.reconstruction.plan import Sentence
from dtk_core.experiments.reconstruction.summary import wilson_interval
from dtk_core.experiments.review.notes import Note

SEARCH_CHARACTERS = Limit(300, "characters in a search")
_NUMBERS = re.compile(r"(#?)([0-9]{1,9})(?:-#?([0-9]{1,9}))?")


class FailureRate(NamedTuple):
    failed: int
    sentences: int

    def __str__(self) -> str:
        if not self.sentences:
            return "none"
        low, high = wilson_interval(self.failed, self.sentences)
        return f"{self.failed / self.sentences:.0%} of {self.sentences:,} ({low:.0%} to {high:.0%})"


@dataclass(frozen=True)
class Query:
    """What a sentence must be like. Empty parts ask nothing."""

    text: str = ""
    """Words that must all occur, in any case, with * for any letters; and numbers such as 12, #12 or #10-20."""
    shortest: int = 0
    longest: int = 0
    tag: str = ""

    def __bool__(self) -> bool:
        return bool(self.text.strip() or self.shortest or self.longest or self.tag)

    def select(self, sentences: Mapping[int, Sentence], notes: Mapping[int, Note]) -> set[int]:
        SEARCH_CHARACTERS.check(len(self.text))
        chosen = {
            index
            for index, sentence in sentences.items()
            if self.shortest <= sentence.width <= (self.longest or sentence.width)
            and (not self.tag or self.tag in notes.get(index, Note()).all_tags)
        }
        numbered: list[set[int]] = []
        for term in self.text.casefold().split():
            with_word = {index for index in chosen if _has_word(sentences[index], term)}
            if numbers := _NUMBERS.fullmatch(term):
                span = range(int(numbers[2]) - 1, int(numbers[3] or numbers[2]))
                numbered.append({index for index in chosen if index in span} | (set() if numbers[1] else with_word))
            else:
                chosen = with_word
        return chosen & set().union(*numbered) if numbered else chosen


def failure_rates(
    matches: Collection[int], failures: Collection[int], everything: Collection[int]
) -> tuple[FailureRate, FailureRate]:
    """Of the matches, and of the rest."""
    failed = sum(index in matches for index in failures)
    return FailureRate(failed, len(matches)), FailureRate(len(failures) - failed, len(everything) - len(matches))


def _has_word(sentence: Sentence, term: str) -> bool:
    words = sentence.wording.casefold().split()
    return bool(fnmatch.filter(words, term.replace("[", "[[]").replace("?", "[?]"))) if "*" in term else term in words
