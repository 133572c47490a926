"""A visitor's own table: uploaded or pasted, with a question wherever it can be read in more than one way."""

import hashlib
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from dtk_core.base.errors import DtkError, InputError
from dtk_core.base.limits import Limit
from dtk_core.base.tables import AmbiguityError, Layout
from pages.shell.links import leave_out_of_link
from pages.shell.safe_text import as_sentence, literal, show_error
from pages.shell.state import kept
from pages.work.fairness import heavy_work

UPLOADED_BYTES = Limit(10 * 2**20, "bytes in a table on this page")
_HEADERS = {None: "Work it out", True: "Names the columns", False: "Is data"}

Data = TypeVar("Data")


class Upload(NamedTuple):
    name: str
    data: bytes


def upload_input(key: str, label: str, help: str) -> Upload | None:
    """The file stays with the visitor when they come back from another page, though the widget is empty then."""

    def take() -> None:
        file = st.session_state[key]
        kept()[key] = file and Upload(file.name, file.getvalue())

    file = st.file_uploader(label, key=key, help=help, on_change=take, max_upload_size=UPLOADED_BYTES.most // 2**20)
    upload: Upload | None = kept().get(key)
    if upload:
        leave_out_of_link(f"The uploaded table {upload.name} is not in the link: send its file too.")
    if upload and not file:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(literal(f"In use: {upload.name}"), width="content")
            st.button("Remove", key=f"remove-{key}", on_click=kept().pop, args=(key, None), type="tertiary")
    return upload


def read_asking(key: str, upload: Upload, reader: Callable[..., Data], **options: Any) -> Data | None:
    """What `reader` makes of the file, or None while a question or a fault is on show."""
    digest = hashlib.sha256(upload.name.encode() + upload.data).hexdigest()[:16]
    memory = kept().get(f"{key} reading")
    if not memory or memory["digest"] != digest:
        memory = kept()[f"{key} reading"] = {"digest": digest, "answers": {}, "outcomes": {}, "header": None}
    answers: dict[str, str] = {}
    while True:
        outcome = _read(memory, upload, reader, {**options, **answers})
        if not isinstance(outcome, AmbiguityError):
            break
        answer = _ask(f"{key}-{digest}", outcome, memory["answers"])
        if answer is None:
            return None
        answers[outcome.option] = answer
    if isinstance(outcome, DtkError):
        show_error(outcome)
        return None
    return outcome


def header_choice(key: str) -> None:
    """Overrules the guess about the first row of the table that `read_asking` last read under this key."""
    memory = kept()[f"{key} reading"]
    widget = f"{key}-{memory['digest']}-header"
    st.selectbox(
        "The first row", list(_HEADERS.values()), list(_HEADERS).index(memory["header"]), key=widget, width=220,
        on_change=lambda: memory.update(header={v: k for k, v in _HEADERS.items()}[st.session_state[widget]]),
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


def _read(memory: dict[str, Any], upload: Upload, reader: Callable[..., Any], options: dict[str, Any]) -> Any:
    outcomes, request = memory["outcomes"], (memory["header"], *options.items())
    if request not in outcomes:
        if len(outcomes) > 6:
            outcomes.clear()
        layout = Layout(sheet=options.pop("sheet", None), header=memory["header"])
        try:
            UPLOADED_BYTES.check(len(upload.data), upload.name)
            with heavy_work():
                outcomes[request] = reader(upload.data, upload.name, layout, **options)
        except InputError as error:
            outcomes[request] = error.with_traceback(None)
    return outcomes[request]
