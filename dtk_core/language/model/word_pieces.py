"""BERT's uncased WordPiece, applied to one token at a time so that each token knows its own pieces."""

import string
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dtk_core.language.tokens import plain_form, was_split

MOST_PIECES = 12
"""A longer token, usually an address, keeps its first and last pieces."""
_LONGEST_WORD = 100


class Spelling(NamedTuple):
    """A word's pieces, and which of them each of its tokens has."""

    pieces: list[int]
    shares: list[slice]


class WordPieces:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = {piece: number for number, piece in enumerate(vocabulary)}
        self.start, self.end, self.unknown = (self._ids[name] for name in ("[CLS]", "[SEP]", "[UNK]"))

    def split(self, token: str) -> list[int]:
        """The numbers of a token's pieces; there is always at least one."""
        if token.isascii() and token.isalnum() and token.lower() in self._ids:
            return [self._ids[token.lower()]]
        pieces = [piece for part in _parts(plain_form(token)) for piece in self._longest_first(part)]
        if len(pieces) > MOST_PIECES:
            pieces[MOST_PIECES - 3 : -3] = []
        return pieces or [self.unknown]

    def apart(self, tokens: Sequence[str]) -> Iterator[Spelling]:
        """Each token as a word of its own."""
        return (Spelling(self.split(token), [slice(None)]) for token in tokens)

    def as_written(self, tokens: Sequence[str]) -> Iterator[Spelling]:
        """With contractions whole again, as the model learned them: don ' t, and not do n ' t."""
        words: list[list[str]] = []
        for token in tokens:
            if words and len(words[-1]) == 1 and was_split(words[-1][0], token):
                words[-1].append(token)
            else:
                words.append([token])
        for word in words:
            yield from self.apart(word) if len(word) == 1 else [self._contraction(*map(plain_form, word))]

    def _contraction(self, stem: str, ending: str) -> Spelling:
        """The ending gets the apostrophe and the t, or else the last piece, which may be the stem's too."""
        pieces = self.split(stem + ending)
        cut = max(0, len(pieces) - 1 - ending.count("'"))
        return Spelling(pieces, [slice(max(1, cut)), slice(cut, None)])

    def _longest_first(self, word: str) -> list[int]:
        pieces: list[int] = []
        while 0 < len(word) <= _LONGEST_WORD:
            prefix = "##" if pieces else ""
            length = next((n for n in range(len(word), 0, -1) if prefix + word[:n] in self._ids), 0)
            if not length:
                break
            pieces.append(self._ids[prefix + word[:length]])
            word = word[length:]
        return [self.unknown] if word else pieces


def _parts(token: str) -> list[str]:
    return "".join(_spaced(unicodedata.normalize("NFD", token.lower()))).split()


def _spaced(text: str) -> Iterator[str]:
    """Without accents and control codes, and with punctuation and ideographs set apart."""
    for character in text:
        category = unicodedata.category(character)
        if character in string.punctuation or category[0] == "P" or "\u3400" <= character <= "\u9fff":
            yield f" {character} "
        elif character.isspace() or (category != "Mn" and category[0] != "C"):
            yield character
