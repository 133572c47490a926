"""Files that a visitor uploads. They are kept with the other inputs until they are removed."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from dtk_core.base.errors import DtkError, InputError
from dtk_core.store.database import StoreError
from pages.shell.keeping import noting_refusal, workspace
from pages.shell.safe_text import as_sentence, literal
from pages.shell.slots import InputSlot, Slot
from pages.shell.state import visit
from pages.work import slow

Reading = TypeVar("Reading")

_FILES_LISTED = 4
_FILES = InputSlot[list[list[str]]]("files", [])
_NOT_STORED = Slot[dict[str, bytes]]("files that the store refused", {})
_TIMES_USED = Slot("uploader's uses", 0)
_READING = Slot[tuple[object, Any] | None]("reading of files", None)


@dataclass(frozen=True)
class Upload:
    name: str
    digest: str

    @property
    def data(self) -> bytes:
        data = _NOT_STORED.get().get(self.digest, None) or workspace().file(self.digest)
        if data is None:
            raise InputError("this file is no longer kept; upload it again", self.name)
        return data


def uploaded(name: str) -> tuple[Upload, ...]:
    return tuple(Upload(*each) for each in _FILES.of(name).get())


def file_input(
    name: str, label: str, many: bool = False, on_upload: Callable[[], None] = lambda: None, **options: Any
) -> tuple[Upload, ...]:
    """An uploader, and under it the files in use, each of which can be removed."""

    def take(files: Sequence[tuple[str, bytes]]) -> None:
        names = {file_name for file_name, _ in files}
        staying = [each for each in uploaded(name) if many and each.name not in names]
        _hold(name, [*staying, *(_stored(*file) for file in files)])
        on_upload()

    with st.container(key=f"files-{name}", gap="xxsmall"):
        file_drop(name, label, take, many, **options)
        files = uploaded(name)
        for group in [files] if len(files) > _FILES_LISTED else [(each,) for each in files]:
            title = group[0].name + f" and {len(group) - 1:,} more" * (len(group) > 1)
            rest = [each for each in files if each not in group]
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(literal(f"In use: {title}"), width="content")
                st.button("Remove", key=f"remove-{name}-{title}", on_click=_hold, args=(name, rest), type="tertiary")
    return files


def file_drop(
    name: str, label: str, take: Callable[[Sequence[tuple[str, bytes]]], None], many: bool = False, **options: Any
) -> None:
    """An uploader that hands each upload to `take` once, and is empty again afterwards."""
    uses = _TIMES_USED.of(name)
    key = f"{name}-{uses.get()}" if uses.get() else name

    def changed() -> None:
        if files := st.session_state.get(key):
            uses.set(uses.get() + 1)
            take([(file.name, file.getvalue()) for file in (files if many else [files])])

    st.file_uploader(label, accept_multiple_files=many, key=key, on_change=changed, **options)


def as_uploaded(name: str, file_name: str, data: bytes) -> dict[str, object]:
    """The values for `open_page` that put a file into the input of that name."""
    upload = _stored(file_name, data)
    return _FILES.of(name).as_values([[upload.name, upload.digest]])


def as_not_uploaded(name: str) -> dict[str, object]:
    """The values for a loan during which that input has no file."""
    return _FILES.of(name).as_values([])


def read_uploads(name: str, reader: Callable[..., Reading], *options: object) -> Reading | DtkError:
    """`reader(*options, *files)` in the visitor's turn, or its error. It runs again only for other files or options."""
    slot, request = _READING.of(name), (*options, *uploaded(name))
    held = slot.get()
    if held is None or held[0] != request:
        slot.clear()
        try:
            held = request, slow.run(reader, *request)
        except DtkError as error:
            # A copy, because the traceback of this one holds all that was read.
            held = request, type(error)(*error.args)
        slot.set(held)
    return held[1]


def _stored(file_name: str, data: bytes) -> Upload:
    try:
        return Upload(file_name, workspace().add_file(data))
    except StoreError as error:
        visit().complaints.append(f"{file_name} will be gone after a reload. {as_sentence(error)}")
        digest = hashlib.sha256(data).hexdigest()
        _NOT_STORED.get()[digest] = data
        return Upload(file_name, digest)


def _hold(name: str, files: Sequence[Upload]) -> None:
    dropped = {each.digest for each in uploaded(name)} - {each.digest for each in files}
    _FILES.of(name).set([[each.name, each.digest] for each in files])
    _READING.of(name).clear()
    for digest in dropped:
        _NOT_STORED.get().pop(digest, None)
        if visit().loan is None:
            with noting_refusal():
                workspace().remove_file(digest)
