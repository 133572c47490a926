"""What every word space offers, and the simplest one: a table in memory."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from dtk_core.base.errors import Notice
from dtk_core.language.lemmas import Lemma, lemmas
from dtk_core.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class WordVectors:
    """One float32 row of unit length for each word. An unknown word has a row of zeros and is named in `unknown`."""

    words: tuple[Lemma, ...]
    matrix: np.ndarray
    known: np.ndarray

    @staticmethod
    def from_rows(words: Sequence[tuple[str, str]], rows: np.ndarray) -> "WordVectors":
        lengths = np.linalg.norm(rows.astype(np.float64), axis=1)
        known = lengths > 0
        matrix = (rows / np.where(known, lengths, 1)[:, None]).astype(np.float32)
        return WordVectors(tuple(Lemma(*word) for word in words), matrix, known)

    @property
    def unknown(self) -> tuple[Lemma, ...]:
        """The words that have no vector, each once."""
        return tuple(dict.fromkeys(word for word, known in zip(self.words, self.known, strict=True) if not known))


class WordSpace(ABC):
    """Vectors for words given as (lemma, coarse part of speech). Safe to share between threads."""

    name: str
    dimension: int
    in_context: bool = False
    """Whether `sentence_vectors` gives a word different vectors in different sentences."""
    dimension_names: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()

    @abstractmethod
    def vectors(self, words: Sequence[tuple[str, str]]) -> WordVectors:
        """The vectors of words taken alone."""

    def sentence_vectors(self, tokens: Sequence[str], words: Sequence[tuple[str, str]]) -> WordVectors:
        """The vectors of one sentence's tokens; `words` holds the lemma of each."""
        return self.vectors_or_forms(words, tokens)

    def vectors_or_forms(self, words: Sequence[tuple[str, str]], forms: Sequence[str]) -> WordVectors:
        """`vectors`, except that a lemma with no vector takes that of the word as it was written."""
        found = self.vectors(words)
        lacking = np.flatnonzero(~found.known).tolist()
        if not lacking:
            return found
        rows = found.matrix.copy()
        rows[lacking] = self.vectors([(forms[place], words[place][1]) for place in lacking]).matrix
        return WordVectors(found.words, rows, np.any(rows, axis=1))

    def tree_vectors(self, tree: Tree) -> WordVectors:
        return self.sentence_vectors(tree.words, lemmas(tree))


class TableSpace(WordSpace):
    """A row for each key. A key is a word, or `lemma::pos`."""

    def __init__(
        self, keys: Sequence[str], matrix: np.ndarray, name: str = "word vectors", notices: Sequence[Notice] = ()
    ) -> None:
        if matrix.ndim != 2 or len(keys) != len(matrix):
            raise ValueError(f"{len(keys)} keys need a matrix with as many rows, not one of shape {matrix.shape}")
        self.keys = keys
        self.matrix = matrix
        self.name = name
        self.dimension = matrix.shape[1]
        self.notices = tuple(notices)
        # Backwards, so that the first of two equal keys wins.
        self._rows = {keys[row]: row for row in reversed(range(len(keys)))}

    @staticmethod
    def from_mapping(vectors: Mapping[str, Sequence[float]], name: str = "word vectors") -> "TableSpace":
        return TableSpace(list(vectors), np.array(list(vectors.values()), np.float32), name)

    def __len__(self) -> int:
        return len(self._rows)

    def row_of(self, key: str) -> int | None:
        """The row of exactly this key, with none of the other spellings that `vectors` tries."""
        return self._rows.get(key)

    def vectors(self, words: Sequence[tuple[str, str]]) -> WordVectors:
        rows = np.zeros((len(words), self.dimension), np.float32)
        for position, (lemma, pos) in enumerate(words):
            row = next((self._rows[key] for key in _spellings(lemma, pos) if key in self._rows), None)
            if row is not None:
                rows[position] = self.matrix[row]
        return WordVectors.from_rows(words, rows)


def _spellings(lemma: str, pos: str) -> Iterator[str]:
    for form in (lemma, lemma.lower(), lemma.capitalize(), lemma.upper(), lemma.replace(" ", "_")):
        if pos:
            yield f"{form}::{pos}"
            yield f"{form}::{pos.upper()}"
        yield form
    if not pos:
        yield from (f"{lemma.lower()}::{guess}" for guess in "nvjr")
