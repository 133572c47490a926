"""Formats that hold trees in columns. Their brackets and words would read as nonsense, so they are refused by name."""

import re

from dtk_core.base.errors import InputError

_ROW = r"(?:\t\S++){5}\t(?:\d++|_)(?:\t\S*+){1,30}|(?: ++[^\s(]++){5} ++(?:\d++|_) ++[\w:]++(?: ++\S++){2} *+"
_FORMATS = {
    "CoNLL-U, which holds dependency trees": re.compile(
        rf"^1(?:{_ROW})(?:\n2(?:-\d++)?[ \t]|\n1\.1\t|\n\n|\n?\Z)", re.MULTILINE
    ),
    "CoNLL-2012, which spreads each tree over a column": re.compile(
        r"^(?:\S++[ \t]++){2,6}(?:\([A-Z]++)++\*\)*+(?:[ \t].*+)?\n(?:\S++[ \t]++){2,6}(?:\([A-Z]++)*+\*\)*+\s",
        re.MULTILINE,
    ),
}


class OtherFormat(InputError):
    """The text is in a known format that is not read here."""


def refuse_other_formats(text: str, source: str | None, wanted: str) -> None:
    """`wanted` says what would be read, as in "bracketed trees"."""
    for name, pattern in _FORMATS.items():
        if pattern.search(text, 0, 20_000):
            raise OtherFormat(f"this is {name}, and not {wanted}", source)
