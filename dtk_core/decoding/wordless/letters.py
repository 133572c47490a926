"""How likely each byte of a word is after the one before. Any UTF-8 keeps some chance, so this only orders the search.

A state is the last byte where that is ASCII. Otherwise it is the last character's first byte, with how many bytes of
that character are still to come.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from dtk_core.decoding.vocabulary import builtin_vocabulary
from dtk_core.encoding.spelling import BYTES, END, spelling_of

_ASCII = 128
_FOLLOWING = slice(0x80, 0xC0)
_LEADING = range(0xC2, 0xF5)
START = _ASCII + 4 * len(_LEADING)
_WORDS_COUNTED = 20_000
_DIGITS = list(b"0123456789")
_CAPITALS = slice(ord("A"), ord("Z") + 1)


class Letters(NamedTuple):
    """Each has a row for a state and a column for the next byte."""

    costs: np.ndarray
    """−log of the byte's chance."""
    states: np.ndarray
    """The state after it."""


@cache
def letters() -> Letters:
    chances, states = np.zeros((START + 1, BYTES)), np.zeros((START + 1, BYTES), np.int16)
    states[:, :_ASCII] = np.arange(_ASCII)
    chances[[*range(_ASCII), START]] = _english()
    for number, lead in enumerate(_LEADING):
        whole = _ASCII + 4 * number
        states[:, lead] = whole + 1 + (lead >= 0xE0) + (lead >= 0xF0)
        for lacking in (1, 2, 3):
            chances[whole + lacking, _FOLLOWING] = 1
            states[whole + lacking, _FOLLOWING] = whole + lacking - 1
        # A word mostly stays in its script, whose characters begin with the same byte or the next.
        chances[whole] = 0.3 * chances[START] + _anything()
        chances[whole, [each for each in (lead - 1, lead + 1) if each in _LEADING]] += 0.4
        chances[whole, [lead, END]] += 1, 0.6
    with np.errstate(divide="ignore"):
        return Letters(-np.log(chances / chances.sum(axis=1, keepdims=True)).astype(np.float32), states)


def _english() -> np.ndarray:
    """A row for each ASCII byte, and a last for the start of a word."""
    words = builtin_vocabulary().words[:_WORDS_COUNTED]
    text = np.frombuffer(bytes([END]).join([b"", *(spelling_of(w) for w in words if w.isascii()), b""]), np.uint8)
    counts = np.zeros((_ASCII + 1, BYTES))
    np.add.at(counts, (np.minimum(text[:-1], _ASCII), text[1:]), 1)
    chances = (counts + 30 * counts.sum(axis=0) / counts.sum()) / (counts.sum(axis=1, keepdims=True) + 30)
    # What a list lacks is mostly names, abbreviations, numbers and words with hyphens.
    chances[_ASCII, _CAPITALS] += 0.03
    chances[_CAPITALS, _CAPITALS] += 0.006
    chances[np.ix_([*_DIGITS, *b".,:/-", _ASCII], _DIGITS)] += 0.03
    chances[np.ix_(_DIGITS, list(b".,"))] += 0.15
    chances[:, list(b"-.")] += 0.015
    chances += 0.08 * _anything()
    chances[_ASCII, END] = 0
    return chances / chances.sum(axis=1, keepdims=True)


def _anything() -> np.ndarray:
    chances = np.zeros(BYTES)
    chances[:_ASCII], chances[ord("!") : _ASCII - 1], chances[_LEADING] = 1e-4, 1, 1
    return chances / chances.sum()
