"""A visitor's own table: uploaded or pasted, with a question wherever it can be read in more than one way."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from dtk_core.base.errors import DtkError, InputError
from dtk_core.base.limits import Limit
from dtk_core.base.tables.reading import AmbiguityError, Layout
from pages.shell.links import leave_out_of_link
from pages.shell.safe_text import as_sentence, literal, show_error
from pages.shell.slots import InputSlot, Slot
from pages.widgets.uploads import file_input
from pages.work import slow

UPLOADED_BYTES = Limit(10 * 2**20, "bytes in a table on this page")
_HEADERS = {None: "Work it out", True: "Names the columns", False: "Is data"}

Data = TypeVar("Data")


class Upload(NamedTuple):
    name: str
    data: bytes


@dataclass
class _Reading:
    """How one table is being read."""

    digest: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    header: bool | None = None
    outcomes: dict[object, Any] = field(default_factory=dict)


_READING = Slot("table reading", _Reading())
_ANSWERS = InputSlot[dict[str, Any]]("table answers", {})


def upload_input(key: str, label: str, help: str) -> Upload | None:
    for file in file_input(key, label, help=help, max_upload_size=UPLOADED_BYTES.most // 2**20):
        leave_out_of_link(f"The uploaded table {file.name} is not in the link: send its file too.")
        return Upload(file.name, file.data)
    return None


def read_asking(key: str, upload: Upload, reader: Callable[..., Data], **options: Any) -> Data | None:
    """What `reader` makes of the file, or None while a question or a fault is on show."""
    digest = hashlib.sha256(upload.name.encode() + upload.data).hexdigest()[:16]
    if _READING.of(key).get().digest != digest:
        earlier = _ANSWERS.of(key).get()
        _READING.of(key).set(_Reading(**earlier) if earlier.get("digest") == digest else _Reading(digest))
    memory = _READING.of(key).get()
    answers: dict[str, str] = {}
    while True:
        outcome = _read(memory, upload, reader, {**options, **answers})
        if not isinstance(outcome, AmbiguityError):
            break
        answer = _ask(f"{key}-{digest}", outcome, memory.answers)
        if answer is None:
            return None
        answers[outcome.option] = answer
    _ANSWERS.of(key).set({"digest": digest, "answers": memory.answers, "header": memory.header})
    if isinstance(outcome, DtkError):
        show_error(outcome)
        return None
    return outcome


def header_choice(key: str) -> None:
    """Overrules the guess about the first row of the table that `read_asking` last read under this key."""
    memory = _READING.of(key).get()
    widget = f"{key}-{memory.digest}-header"

    def choose() -> None:
        memory.header = next(header for header, title in _HEADERS.items() if title == st.session_state[widget])

    st.selectbox(
        "The first row", list(_HEADERS.values()), list(_HEADERS).index(memory.header), key=widget, width=220,
        on_change=choose,
    )  # fmt: skip


def _ask(key: str, question: AmbiguityError, answers: dict[str, str]) -> str | None:
    values = list(question.choices)
    given = answers.get(question.option)
    answer = st.radio(
        literal(as_sentence(question.cause)),
        values,
        values.index(given) if given in values else None,
        format_func=lambda value: literal(question.choices[value]),
        key=f"{key}-{question.option}",
        horizontal=True,
    )
    if answer is not None:
        answers[question.option] = answer
    return answer


def _read(memory: _Reading, upload: Upload, reader: Callable[..., Any], options: dict[str, Any]) -> Any:
    outcomes, request = memory.outcomes, (memory.header, *options.items())
    if request not in outcomes:
        if len(outcomes) > 6:
            outcomes.clear()
        layout = Layout(sheet=options.pop("sheet", None), header=memory.header)
        try:
            UPLOADED_BYTES.check(len(upload.data), upload.name)
            outcomes[request] = slow.run(reader, upload.data, upload.name, layout, **options)
        except InputError as error:
            outcomes[request] = error.with_traceback(None)
    return outcomes[request]
