"""Files and uploads as bytes, and as text."""

import gzip
import io
import math
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from dtk_core.base import limits
from dtk_core.base.errors import InputError, LimitError, Notice

STANDARD_INPUT = "-"
GZIP_MAGIC = b"\x1f\x8b"
_ENCODINGS = {"utf_32": 0, "utf_16": 1, "utf_8": 2, "cp1252": 3, "latin_1": 4, "utf_16_le": 5, "utf_16_be": 5}
"""What is read, by preference. Going by looks alone, the library takes the UTF-8 of "→ ," for Windows-1252."""


@dataclass(frozen=True)
class TextFile:
    name: str
    text: str
    notices: tuple[Notice, ...] = ()


def source_name(path: str | Path) -> str:
    return "standard input" if str(path) == STANDARD_INPUT else str(path)


def read_bytes(path: str | Path, limit: limits.Limit = limits.FILE_BYTES) -> bytes:
    """A file's bytes, or standard input's for `-`."""
    try:
        if str(path) == STANDARD_INPUT:
            return _read_within(sys.stdin.buffer, limit, source_name(path))
        with Path(path).open("rb") as file:
            return _read_within(file, limit, source_name(path))
    except OSError as error:
        raise InputError(f"cannot be read: {(error.strerror or str(error)).lower()}", source_name(path)) from error


def read_text(path: str | Path, limit: limits.Limit = limits.FILE_BYTES) -> TextFile:
    return decode_text(read_bytes(path, limit), source_name(path), limit)


def decompress(data: bytes, name: str) -> bytes:
    """The contents of gzip data; anything else is returned as it is."""
    if not data.startswith(GZIP_MAGIC):
        return data
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            return _read_within(file, limits.DECOMPRESSED_BYTES, name)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError("the gzip data is damaged or cut short", name) from error


def decode_text(data: bytes, name: str, limit: limits.Limit = limits.FILE_BYTES) -> TextFile:
    """Text with `\\n` line ends, from a file's or an upload's bytes."""
    limit.check(len(data), name)
    match = text_match(decompress(data, name), name)
    is_western = match.encoding in ("cp1252", "latin_1")
    notices = (Notice("is not UTF-8, so it was read as Latin-1", name),) if is_western else ()
    return TextFile(name, str(match).replace("\r\n", "\n").replace("\r", "\n"), notices)


def text_match(data: bytes, name: str) -> charset_normalizer.CharsetMatch:
    """The bytes' encoding and text. Trees and tables are no prose, so no reading is dropped for looking messy."""
    is_wide = data.count(0) > len(data) // 20  # One stray NUL must not turn a text into UTF-16's Chinese.
    possible = [encoding for encoding in _ENCODINGS if is_wide or not encoding.startswith("utf_16_")]
    matches = charset_normalizer.from_bytes(data, cp_isolation=possible, threshold=math.inf, preemptive_behaviour=False)
    texts = [match for match in matches if "\0" not in str(match)]
    if not texts:
        raise InputError("is a binary file, not text", name)
    return min(texts, key=lambda match: _ENCODINGS[match.encoding])


def _read_within(file: BinaryIO | gzip.GzipFile, limit: limits.Limit, name: str) -> bytes:
    chunks: list[bytes] = []
    size = 0
    while chunk := file.read(2**20):
        size += len(chunk)
        if size > limit.most:
            raise LimitError(f"too many {limit.unit}: the limit is {limit.most:,}", name)
        chunks.append(chunk)
    return b"".join(chunks)
