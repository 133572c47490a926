"""Files that a visitor uploads. They are kept with the other inputs until they are removed."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.serving import upload_megabytes
from dtk_core.scenes.host import Host, Upload
from dtk_core.scenes.parameter import files_name
from dtk_core.store.sqlite_file import StoreError
from pages.shell.keeping import noting_refusal, workspace
from pages.shell.safe_text import as_sentence, literal
from pages.shell.slots import Slot
from pages.shell.state import set_values, visit
from pages.work import slow

Reading = TypeVar("Reading")

__all__ = ["Upload", "file_data", "file_drop", "file_input", "kept_file", "read_once", "read_uploads", "uploaded"]
_FILES_LISTED = 4
_NOT_STORED = Slot[dict[str, bytes]]("files that the store refused", {})
_TIMES_USED = Slot("uploader's uses", 0)
_READING = Slot[tuple[object, Any] | None]("reading of files", None)


def file_data(digest: str) -> bytes | None:
    return _NOT_STORED.get().get(digest, None) or workspace().file(digest)


def uploaded(name: str) -> tuple[Upload, ...]:
    listed = json.loads(visit().texts.get(files_name(name)) or "[]")
    return tuple(Upload(file, digest, file_data) for file, digest in listed)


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
    options.setdefault("max_upload_size", upload_megabytes())
    key = f"{name}-{uses.get()}" if uses.get() else name

    def changed() -> None:
        if files := st.session_state.get(key):
            uses.set(uses.get() + 1)
            files, most = files if many else [files], options["max_upload_size"]
            if large := next((file for file in files if file.size > most * 2**20), None):
                visit().complaints.append(f"{large.name} was not taken: a file may have up to {most} MB.")
            else:
                take([(file.name, file.getvalue()) for file in files])

    st.file_uploader(label, accept_multiple_files=many, key=key, on_change=changed, **options)


def kept_file(file_name: str, data: bytes) -> str:
    """The value that puts a file into an input."""
    return _listed([_stored(file_name, data)])


def read_uploads(name: str, reader: Callable[..., Reading], *options: object) -> Reading | DtkError:
    """`reader(*options, *files)`, or its error."""
    return read_once(name, reader, *options, *uploaded(name))


def read_once(name: str, reader: Callable[..., Reading], *request: object) -> Reading | DtkError:
    """In the visitor's turn. It runs again only for other files or options."""
    slot = _READING.of(name)
    held = slot.get()
    if held is None or held[0] != request:
        slot.clear()
        held = request, slow.run(Host().read_files, name, reader, *request)
        slot.set(held)
    return held[1]


def _listed(files: Sequence[Upload]) -> str:
    return json.dumps([[each.name, each.digest] for each in files]) if files else ""


def _stored(file_name: str, data: bytes) -> Upload:
    try:
        return Upload(file_name, workspace().add_file(data), file_data)
    except StoreError as error:
        visit().complaints.append(f"{file_name} will be gone after a reload. {as_sentence(error)}")
        digest = hashlib.sha256(data).hexdigest()
        _NOT_STORED.get()[digest] = data
        return Upload(file_name, digest, file_data)


def _hold(name: str, files: Sequence[Upload]) -> None:
    dropped = {each.digest for each in uploaded(name)} - {each.digest for each in files}
    set_values({files_name(name): _listed(files)})
    _READING.of(name).clear()
    for digest in dropped:
        _NOT_STORED.get().pop(digest, None)
        with noting_refusal():
            workspace().remove_file(digest)
