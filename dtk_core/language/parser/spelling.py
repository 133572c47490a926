"""What the parser sees of a token besides its meaning: its shape and its ending. The language model ignores case."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from dtk_core.language.tokens import plain_form

BUCKETS = 4_096
FEATURES = 3
EDGE = 0
"""The feature of the places before the first token and after the last."""

_FIXED_TAGS = {
    **dict.fromkeys(["``", "“", "„", "«", "‘", "`"], "``"),
    **dict.fromkeys(["''", "”", "»"], "''"),
    **dict.fromkeys(["(", "[", "{", "-LRB-", "-LSB-", "-LCB-"], "-LRB-"),
    **dict.fromkeys([")", "]", "}", "-RRB-", "-RSB-", "-RCB-"], "-RRB-"),
    **dict.fromkeys(["$", "£", "€", "¥"], "$"),
    ",": ",",
    ";": ":",
}


def fixed_tags(tokens: Sequence[str]) -> list[str | None]:
    """The tag of each token whose spelling settles it. Straight quotes open and close in turn."""
    tags: list[str | None] = []
    quoting = False
    for position, token in enumerate(tokens, 1):
        tag = _FIXED_TAGS.get(token)
        if token == '"':
            tag = "''" if quoting or position == len(tokens) else "``"
        if tag and plain_form(token) == '"':
            quoting = tag == "``"
        tags.append(tag)
    return tags


def spelling_features(tokens: Sequence[str]) -> np.ndarray:
    """Hashed features, with a row for each edge of the sentence: (tokens + 2, FEATURES)."""
    edge = (EDGE,) * FEATURES
    return np.array([edge, *map(_hashed_features, tokens, fixed_tags(tokens)), edge], np.int64)


@lru_cache(maxsize=4_096)
def _hashed_features(token: str, fixed_tag: str | None) -> tuple[int, ...]:
    form = fixed_tag or plain_form(token)
    features = (f"shape {_shape(form)}", f"two {form[-2:].lower()}", f"three {form[-3:].lower()}")
    return tuple(1 + zlib.crc32(text.encode(errors="replace")) % (BUCKETS - 1) for text in features)


def _shape(form: str) -> str:
    """McCoy's gives XxXx'x."""
    kinds = "".join("X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in form[:40])
    return re.sub(r"(.)\1+", r"\1", kinds)[:5]
