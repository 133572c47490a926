"""Bytes to text: gzip, byte order marks, UTF-16 and Latin-1 are all recognised here."""

import codecs
import gzip
import io
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from dtk_core.base import limits
from dtk_core.base.errors import InputError, LimitError, Notice

STANDARD_INPUT = "-"
GZIP_MAGIC = b"\x1f\x8b"
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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


def read_text(path: str | Path) -> TextFile:
    return decode_text(read_bytes(path), source_name(path))


def decompress(data: bytes, name: str) -> bytes:
    """The contents of gzip data; anything else is returned as it is."""
    if not data.startswith(GZIP_MAGIC):
        return data
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            return _read_within(file, limits.DECOMPRESSED_BYTES, name)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError("the gzip data is damaged or cut short", name) from error


def decode_text(data: bytes, name: str) -> TextFile:
    """Text with `\\n` line ends, from a file's or an upload's bytes."""
    limits.FILE_BYTES.check(len(data), name)
    data = decompress(data, name)
    notices: tuple[Notice, ...] = ()
    encoding = _evident_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise InputError(f"is not valid {encoding.upper()} text, at byte {error.start:,}", name) from error
        text = _decode_western(data)
        notices = (Notice("is not UTF-8, so it was read as Latin-1", name),)
    if "\0" in text:
        raise InputError("is a binary file, not text", name)
    return TextFile(name, text.replace("\r\n", "\n").replace("\r", "\n"), notices)


def _read_within(file: BinaryIO | gzip.GzipFile, limit: limits.Limit, name: str) -> bytes:
    chunks: list[bytes] = []
    size = 0
    while chunk := file.read(2**20):
        size += len(chunk)
        if size > limit.most:
            raise LimitError(f"too many {limit.unit}: the limit is {limit.most:,}", name)
        chunks.append(chunk)
    return b"".join(chunks)


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows in its spaces and brackets, which put a zero in every other byte.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > len(data[:4096]) / 10 and min(even, odd) < max(even, odd) / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_western(data: bytes) -> str:
    # Windows-1252 is Latin-1 with curly quotes in place of unused control codes, but it leaves five bytes undefined.
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        return data.decode("latin-1")
