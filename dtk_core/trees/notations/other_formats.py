"""Formats that hold trees in columns. Where something else is wanted, they are refused by name."""

import re
from collections.abc import Callable

from dtk_core.base.errors import InputError
from dtk_core.trees.dependencies.conllu_text import is_conllu

_CONLL_2012 = re.compile(
    r"^(?![(\[])(?:\S++[ \t]++){2,6}(?:\([A-Z]++)++\*\)*+(?:[ \t].*+)?\n(?:\S++[ \t]++){2,6}(?:\([A-Z]++)*+\*\)*+\s",
    re.MULTILINE,
)
_FORMATS: dict[str, Callable[[str], object]] = {
    "CoNLL-U, which holds dependency trees": is_conllu,
    "CoNLL-2012, which spreads each tree over a column": _CONLL_2012.search,
}


class OtherFormat(InputError):
    """The text is in a known format that is not read here."""


def refuse_other_formats(text: str, source: str | None, wanted: str) -> None:
    """`wanted` says what would be read, as in "bracketed trees"."""
    for name, is_it in _FORMATS.items():
        if is_it(text[:20_000]):
            raise OtherFormat(f"this is {name}, and not {wanted}", source)
