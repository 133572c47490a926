"""Files that may be too large to hold in memory, read piece by piece, through gzip where need be."""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from dtk_core.base.errors import InputError, LimitError
from dtk_core.base.limits import Limit
from dtk_core.base.progress import Progress
from dtk_core.base.text import GZIP_MAGIC, STANDARD_INPUT, source_name, text_match

LINE_BYTES = Limit(2**20, "bytes in one line")
_CHUNK = 2**18


class Source:
    """A stream of bytes whose beginning, `head`, can be looked at before it is read."""

    def __init__(self, read: Callable[[int], bytes], name: str) -> None:
        self.name = name
        self._read = read
        self.head = self._unread = read(_CHUNK)

    def read(self, size: int) -> bytes:
        data, self._unread = self._unread[:size], self._unread[size:]
        return data or self._read(size)

    def chunks(self) -> Iterator[bytes]:
        return iter(lambda: self.read(_CHUNK), b"")

    def lines(self, wrap: bool = False) -> Iterator[bytes]:
        """Lines with their ends, whichever system's they are. `wrap` breaks very long ones at a space."""
        pending = b""
        count = 0
        for chunk in self.chunks():
            *whole, pending = (pending + chunk).splitlines(keepends=True)
            yield from whole
            count += len(whole)
            if wrap and len(pending) > _CHUNK:
                line, _, pending = pending.rpartition(b" ")
                yield line
            LINE_BYTES.check(len(pending), self.name, count + 1)
        if pending:
            yield pending

    def as_utf8(self) -> "Source":
        """The rest of a text, with no byte order mark. Its beginning decides the encoding."""
        match = text_match(_whole_characters(self.head), self.name)
        if match.encoding == "utf_8":
            self.read(len(codecs.BOM_UTF8) * match.bom)
            return Source(self.read, self.name)
        pieces = codecs.iterdecode(self.chunks(), match.encoding, "replace")
        return Source(lambda size: next(pieces, "").encode("utf-8"), self.name)


@contextmanager
def open_source(
    source: str | Path | bytes | BinaryIO, name: str | None, progress: Progress, most_bytes: int | None = None
) -> Iterator[Source]:
    """The decompressed contents. `progress` counts the bytes of the file as it lies."""
    name = name or (source_name(source) if isinstance(source, str | Path) else "uploaded file")
    try:
        with ExitStack() as stack:
            if isinstance(source, str | Path):
                is_piped = str(source) == STANDARD_INPUT
                source = sys.stdin.buffer if is_piped else stack.enter_context(Path(source).open("rb"))
            raw = io.BytesIO(source) if isinstance(source, bytes) else source
            size = _remaining_size(raw)
            file = Source(_counted(raw.read, lambda done: progress(done, size)), name)
            if file.head.startswith(GZIP_MAGIC):
                unzipped = stack.enter_context(gzip.GzipFile(fileobj=file, mode="rb"))  # type: ignore[call-overload]
                file = Source(_counted(unzipped.read, lambda done: _check_size(done, most_bytes, name)), name)
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError("the gzip data is damaged or cut short", name) from error
    except OSError as error:
        raise InputError(f"cannot be read: {(error.strerror or str(error)).lower()}", name) from error


def _remaining_size(file: BinaryIO) -> int:
    if not file.seekable():
        return 0
    start = file.tell()
    return file.seek(0, io.SEEK_END) - file.seek(start)


def _check_size(size: int, most: int | None, name: str) -> None:
    if most is not None and size > most:
        raise LimitError(f"too many bytes after decompression: the limit is {most:,}", name)


def _counted(read: Callable[[int], bytes], report: Callable[[int], None]) -> Callable[[int], bytes]:
    done = 0

    def read_and_count(size: int) -> bytes:
        nonlocal done
        data = read(size)
        done += len(data)
        report(done)
        return data

    return read_and_count


def _whole_characters(head: bytes) -> bytes:
    """A full chunk may end inside a character. Before a space, at a multiple of four bytes, no encoding's does."""
    if len(head) < _CHUNK:
        return head
    return head[: next((end for end in range(len(head) - 4, 0, -4) if head[end] <= ord(" ")), None)]
