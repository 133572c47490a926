"""Whether a typed sentence is the one that a tree stands over, word by word."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from dtk_core.base import limits
from dtk_core.trees.tree import Tree

_SPELLINGS = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "``": '"', "''": '"',
    "“": '"', "”": '"', "‘": "'", "’": "'", "`": "'", "\\/": "/", "\\*": "*", "…": "...", "—": "--", "–": "--",
}  # fmt: skip
_SPELLING = re.compile("|".join(map(re.escape, _SPELLINGS)))
_PIECE = re.compile(r"\w+(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|\w+|\S", re.IGNORECASE)


@dataclass(frozen=True)
class WordPair:
    """A word that only one side has stands beside None."""

    typed: str | None
    in_tree: str | None
    same: bool


@dataclass(frozen=True)
class SentenceMatch:
    pairs: tuple[WordPair, ...]

    @property
    def agrees(self) -> bool:
        return all(pair.same for pair in self.pairs)


def match_sentence(sentence: str, tree: Tree) -> SentenceMatch:
    """Spacing and the treebank's spelling of quotes and brackets do not count: "don't." agrees with `do n't .`"""
    words = tree.words
    spelt = ["".join(plain_spelling(word).split()) for word in words]
    if "".join(plain_spelling(sentence).split()) == "".join(spelt):
        return SentenceMatch(tuple(WordPair(plain, word, True) for plain, word in zip(spelt, words, strict=True)))
    chunks = plain_spelling(sentence).split()
    limits.WORDS.check(len(chunks))
    typed = [token for chunk in chunks for token in _tokens(chunk, set(spelt))]
    pairs: list[WordPair] = []
    for step, typed_from, typed_to, tree_from, tree_to in SequenceMatcher(None, typed, spelt, False).get_opcodes():
        both = zip_longest(typed[typed_from:typed_to], words[tree_from:tree_to])
        pairs += [WordPair(one, other, step == "equal") for one, other in both]
    return SentenceMatch(tuple(pairs))


def plain_spelling(text: str) -> str:
    return _SPELLING.sub(lambda match: _SPELLINGS[match[0]], unicodedata.normalize("NFC", text))


def _tokens(chunk: str, known: set[str]) -> list[str]:
    """Splits off punctuation and clitics, except where the tree has the pieces as one word."""
    pieces = _PIECE.findall(chunk) if len(chunk) <= 200 else [chunk]
    tokens: list[str] = []
    while pieces:
        taken = next((count for count in range(len(pieces), 1, -1) if "".join(pieces[:count]) in known), 1)
        tokens.append("".join(pieces[:taken]))
        del pieces[:taken]
    return tokens
