"""The words that a vector may hold, for a decoder that is not told the sentence."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources

from dtk_core.base.errors import InputError, WrongType
from dtk_core.base.limits import Limit
from dtk_core.trees.reading import looks_like_tree, scan_trees
from dtk_core.trees.tree import escape_brackets

VOCABULARY_WORDS = Limit(200_000, "words in one vocabulary")
BUILTIN_VOCABULARY_NAME = "the built-in English vocabulary"
GAP = "‹?›"
"""Stands in a decoded tree for a word or a phrase that was not found."""


@dataclass(frozen=True, repr=False)
class Vocabulary:
    """Words as trees spell them, capitals included. In a long list, the first are searched most closely."""

    words: tuple[str, ...]

    def __init__(self, words: Iterable[str]) -> None:
        listed = tuple(words)
        if isinstance(words, str) or not all(isinstance(word, str) and word for word in listed):
            raise InputError("a vocabulary is a list of words; read_vocabulary reads one from a file's text")
        object.__setattr__(self, "words", tuple(dict.fromkeys(listed)))
        if not self.words:
            raise InputError("a vocabulary needs at least one word")
        VOCABULARY_WORDS.check(len(self.words))

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self.words):,} words>"

    def __reduce__(self) -> tuple[type[Vocabulary], tuple[tuple[str, ...]]]:
        return Vocabulary, (self.words,)

    def __contains__(self, word: str) -> bool:
        return word in self._known

    @property
    def text(self) -> str:
        return "".join(f"{word}\n" for word in self.words)

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.words)


def read_vocabulary(text: str, source: str | None = None) -> Vocabulary:
    """From a treebank or a word a line. What follows a word on its line, such as a count, must be numbers."""
    if not isinstance(text, str):
        raise WrongType.of(text, "a vocabulary's text (Vocabulary takes a list of words)")
    lines = [(number, line.split()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    crowded = next((number for number, fields in lines if not all(map(_is_number, fields[1:]))), None)
    if crowded and looks_like_tree(text):
        words = [word for sentence in _sentences_of_trees(text, source) for word in sentence]
    elif crowded:
        raise InputError("a vocabulary has one word a line, or is a treebank, and this line has more", source, crowded)
    else:
        words = [spelling for _, fields in lines for spelling in (fields[0], escape_brackets(fields[0]))]
    try:
        return Vocabulary(words)
    except InputError as error:
        raise type(error)(error.cause, source) from error


def read_sentences(text: str, source: str | None = None) -> list[tuple[str, ...]]:
    """The words of a treebank's trees, or of a sentence a line with spaces between its words."""
    if looks_like_tree(text):
        return _sentences_of_trees(text, source)
    return [tuple(escape_brackets(line).split()) for line in text.split("\n") if line.strip()]


@cache
def builtin_vocabulary() -> Vocabulary:
    """English word forms, the commonest first. tools/build_vocabulary.py makes the file."""
    return Vocabulary(builtin_tag_counts())


@cache
def builtin_tag_counts() -> Mapping[str, str]:
    """Each built-in word with its tags in a corpus, as in `NN 12 VB 3`; for most words there are none."""
    lines = resources.files("dtk_core").joinpath("data", "english-words.txt").read_text("utf-8").splitlines()
    return dict(line.partition("\t")[::2] for line in lines if not line.startswith("# "))


def _sentences_of_trees(text: str, source: str | None) -> list[tuple[str, ...]]:
    scan = scan_trees(text, source)
    if scan.errors:
        raise scan.errors[0]
    return [tree.words for tree in scan.trees]


def _is_number(field: str) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True
