"""Users' text shown as that text, and errors shown as messages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Html, Table, Text, Verdict
from dtk_core.scenes.messages import as_sentence, error_blocks, notice_blocks

__all__ = ["as_sentence", "errors_shown", "literal", "show_error", "show_notices", "show_table", "show_text"]


def show_text(block: Text | Html | Table | Verdict) -> None:
    if not isinstance(block, Text):
        st.html(block.html)
    elif block.kind in ("plain", "caption"):
        options: dict[str, Any] = {"width": "content"} if block.narrow else {}
        show = st.caption if block.kind == "caption" else st.markdown
        show(
            block.markdown, help=block.meaning or None, text_alignment="center" if block.centred else "left", **options
        )
    else:
        alerts: dict[str, Any] = {"info": st.info, "warning": st.warning, "error": st.error, "verbatim": st.text}
        alerts[block.kind](block.markdown)


def show_error(error: DtkError, text: str | None = None) -> None:
    """Given the text that the error is about, also point at its place there."""
    for block in error_blocks(error, text):
        show_text(block)


@contextmanager
def errors_shown() -> Iterator[None]:
    """End the block with a message on a `DtkError`, and let the rest of the page go on."""
    try:
        yield
    except DtkError as error:
        show_error(error)


def show_notices(notices: Iterable[object]) -> None:
    for block in notice_blocks(notices):
        show_text(block)


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A small table of plain text. `st.table` would read its cells as Markdown, and load pandas."""
    st.html(Table(header, list(rows)).html)
