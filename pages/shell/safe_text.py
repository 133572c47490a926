"""Users' text shown as that text, and errors shown as messages."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape

import streamlit as st

from dtk_core.base.errors import DtkError, InputError
from dtk_core.render.markdown import literal
from dtk_core.render.scenes.blocks import Table

_NOTICES_SHOWN = 8
_CONTEXT_CHARACTERS = 160


def as_sentence(message: object) -> str:
    text = str(message)
    # A file's name or a label at the start keeps its spelling.
    if re.match(r"[a-z]+ ", text):
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) else text + "."


def show_error(error: DtkError, text: str | None = None) -> None:
    """Given the text that the error is about, also point at its place there."""
    st.error(literal(as_sentence(error)))
    if text and isinstance(error, InputError) and error.line:
        st.html(_marked_place(text, error.line, error.column))


@contextmanager
def errors_shown() -> Iterator[None]:
    """End the block with a message on a `DtkError`, and let the rest of the page go on."""
    try:
        yield
    except DtkError as error:
        show_error(error)


def show_notices(notices: Iterable[object]) -> None:
    lines = list(dict.fromkeys(literal(as_sentence(notice)) for notice in notices))
    if len(lines) > _NOTICES_SHOWN:
        lines[_NOTICES_SHOWN:] = [f"And {len(lines) - _NOTICES_SHOWN:,} more."]
    if lines:
        st.caption("  \n".join(lines))


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A small table of plain text. `st.table` would read its cells as Markdown, and load pandas."""
    st.html(Table(header, list(rows)).html)


def _marked_place(text: str, line: int, column: int | None) -> str:
    lines = text.split("\n")
    index = min(line, len(lines)) - 1
    start, end = (column - 1, column) if column else (0, _CONTEXT_CHARACTERS)
    before = "\n".join([*lines[max(0, index - 1) : index], lines[index][:start]])[-_CONTEXT_CHARACTERS:]
    after = "\n".join([lines[index][end:], *lines[index + 1 : index + 2]])[:_CONTEXT_CHARACTERS]
    marked = escape(lines[index][start:end] or " ")
    return f'<div class="dtk-place">{escape(before)}<mark>{marked}</mark>{escape(after)}</div>'
