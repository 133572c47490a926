"""Errors and notices as blocks, with users' text shown as that text."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from dtk_core.base.errors import DtkError, InputError
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Html, Text, caption

_NOTICES_SHOWN = 8
_CONTEXT_CHARACTERS = 160


def as_sentence(message: object) -> str:
    text = str(message)
    # A file's name or a label at the start keeps its spelling.
    if re.match(r"[a-z]+ ", text):
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) else text + "."


def error_blocks(error: DtkError, text: str | None = None) -> Iterator[Text | Html]:
    """Given the text that the error is about, also points at its place there."""
    yield Text(literal(as_sentence(error)), "error")
    if text and isinstance(error, InputError) and error.line:
        yield Html(_marked_place(text, error.line, error.column))


def notice_blocks(notices: Iterable[object]) -> Iterator[Text]:
    lines = list(dict.fromkeys(literal(as_sentence(notice)) for notice in notices))
    if len(lines) > _NOTICES_SHOWN:
        lines[_NOTICES_SHOWN:] = [f"And {len(lines) - _NOTICES_SHOWN:,} more."]
    if lines:
        yield caption("  \n".join(lines))


def _marked_place(text: str, line: int, column: int | None) -> str:
    lines = text.split("\n")
    index = min(line, len(lines)) - 1
    start, end = (column - 1, column) if column else (0, _CONTEXT_CHARACTERS)
    before = "\n".join([*lines[max(0, index - 1) : index], lines[index][:start]])[-_CONTEXT_CHARACTERS:]
    after = "\n".join([lines[index][end:], *lines[index + 1 : index + 2]])[:_CONTEXT_CHARACTERS]
    marked = escape(lines[index][start:end] or " ")
    return f'<div class="dtk-place">{escape(before)}<mark>{marked}</mark>{escape(after)}</div>'
