"""Textbook parsing for a typed sentence, and its readings set against a vector."""

import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from dtk_core.base.errors import WrongType
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.charts.lexicon import with_unknown_words
from dtk_core.charts.parses import Parses
from dtk_core.charts.readings import Reading
from dtk_core.decoding.verification import distance
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.language.tokens import tokenize
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.grammars.cfg_reading import as_cfg
from dtk_core.trees.tree import Tree, escape_brackets


class Rival(NamedTuple):
    """A reading, by its place in the grammar's ranking from 1."""

    rank: int
    tree: Tree
    probability: Decimal | None
    distance: float


def cky(
    sentence: str | Sequence[str], grammar: CFG | str, start: str | None = None, progress: Progress = ignore_progress,
    *, unknown_words: bool = False,
) -> Parses:  # fmt: skip
    """The `count`, the `inside` probability and the `best(n)` parses of a text or a list of words.

    With `unknown_words`, a word that the grammar lacks gets the tags of its rare words that are spelt alike.
    """
    grammar = as_cfg(grammar).starting_at(start)
    words = words_for(sentence, grammar, unknown_words)
    return Parses(words, with_unknown_words(grammar, words) if unknown_words else grammar, progress)


def words_for(sentence: str | Sequence[str], grammar: CFG, unknown_words: bool = False) -> list[str]:
    """A text is split at spaces; what the lexicon then lacks is split further, as “man.” is into “man” and “.”."""
    if not isinstance(sentence, str):
        given = list(sentence) if isinstance(sentence, Iterable) else [sentence]
        for odd in (word for word in given if not isinstance(word, str)):
            raise WrongType.of(odd, "a text, or a list of its words")
        return [_spelt(word) for word in given]
    words: list[str] = []
    for chunk in sentence.split():
        stop = [chunk[:-1], chunk[-1]] if chunk[-1] in ".,;:?!" else [chunk]
        tokens = tokenize(chunk)
        ways = [[chunk], stop, tokens] + [[*chunk]] * (not unknown_words)
        known = (way for way in ways if grammar.words.issuperset(map(_spelt, way)))
        words += map(_spelt, next(known, tokens))
    return words


def against_vector(readings: Sequence[Reading], encoded: EncodedTree) -> list[Rival]:
    """Each reading with its own vector's distance from the given one."""
    return [
        Rival(rank, tree, probability, distance(encoded.encoder.prepare(tree, encoded.binarized), encoded))
        for rank, (tree, probability) in enumerate(readings, 1)
    ]


def _spelt(word: str) -> str:
    return escape_brackets(unicodedata.normalize("NFC", word))
