"""Reads word vectors: word2vec text and binary, GloVe, fastText .vec and KeLP, gzipped or not.

Files are streamed into one float32 matrix that grows in place, so loading takes little more memory than the result.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import numpy as np

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.limits import Limit
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.wording import counted
from dtk_core.language.spaces.interface import TableSpace
from dtk_core.language.spaces.streams import Source, open_source

DIMENSION = Limit(8_192, "numbers in one word vector")
VECTOR_WORDS = Limit(5_000_000, "words in one vector file")
VECTOR_NUMBERS = Limit(1_500_000_000, "numbers in one vector file")
KEY_BYTES = Limit(1_000, "bytes in one word")

_OTHER_FILES = {
    (793_712_314).to_bytes(4, "little"): "is a fastText .bin model, not a list of vectors; use its .vec file instead",
    b"PK\x03\x04": "is a zip archive; unpack it and use the vector file inside",
    b"\x93NUMPY": "is a NumPy array, which has no words; save the vectors in word2vec's format",
    **dict.fromkeys(
        (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"),
        "is a Python pickle, such as a gensim model; export it with save_word2vec_format",
    ),
}
_HEADER = re.compile(rb"\s*(\d{1,18})\s+(\d{1,18})(?:\s+0\s+0)?\s*")
_KELP_ROW = re.compile(rb"([^\t]+)\t[^\t]*\t[^\t]*\t([^\t]+,[^\t]+)")
_NUMBER = re.compile(rb"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?|(?i:nan|inf))")
_FRACTION = re.compile(rb"-?\d+\.\d{3,}(?:[eE][-+]?\d+)?|-?0\.\d+")
_NOT_IN_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_BLOCK_NUMBERS = 200_000

Block = tuple[list[bytes], np.ndarray]
Line = tuple[int, bytes]


def read_space(
    source: str | Path | bytes | BinaryIO,
    name: str | None = None,
    progress: Progress = ignore_progress,
    *,
    words: Limit = VECTOR_WORDS,
    numbers: Limit = VECTOR_NUMBERS,
) -> TableSpace:
    """The word space in a file (`-` is standard input), in bytes or in a binary stream. `progress` counts bytes."""
    with open_source(source, name, progress, most_bytes=30 * numbers.most) as file:
        for magic, cause in _OTHER_FILES.items():
            if file.head.startswith(magic):
                raise InputError(cause, file.name)
        first, _, rest = file.head.partition(b"\n")
        header = _HEADER.fullmatch(first)
        promised: int | None
        if header and _is_binary(rest, int(header[2])):
            file.read(len(first) + 1)
            promised, blocks = int(header[1]), _binary_blocks(file, _checked_dimension(int(header[2]), file.name))
        else:
            promised, blocks = _text_blocks(_as_text(file))
        keys, matrix = _gather(blocks, file.name, words, numbers)
    space = TableSpace(keys, matrix, file.name)
    space.notices = tuple(Notice(text, file.name) for text in _remarks(space, promised))
    return space


def _as_text(file: Source) -> Source:
    try:
        return file.as_utf8()
    except InputError as error:
        cause = "is a binary file, but lacks word2vec's first line: the word count and size"
        raise InputError(cause, file.name) from error


def _is_binary(body: bytes, dimension: int) -> bool:
    """Whether raw floats, and not digits, follow the first word."""
    line = body.lstrip().partition(b"\n")[0].strip()
    if _KELP_ROW.fullmatch(line) or (not _NOT_IN_TEXT.search(line) and _count_numbers(line) >= dimension):
        return False
    floats = body.partition(b" ")[2][: 4 * dimension]
    return bool(_NOT_IN_TEXT.search(body)) or (len(floats) == 4 * dimension and not floats.isascii())


def _checked_dimension(dimension: int, name: str) -> int:
    DIMENSION.check(dimension, name)
    if dimension < 1:
        raise InputError("the first line says that the vectors have no numbers", name, 1)
    return dimension


def _binary_blocks(file: Source, dimension: int) -> Iterator[Block]:
    size = 4 * dimension
    pending = b""
    count = 0
    while chunk := file.read(2**20):
        pending += chunk
        keys, rows, start = [], [], 0
        while 0 <= (gap := pending.find(b" ", start)) < len(pending) - size:
            keys.append(pending[start:gap].strip())
            start = gap + 1 + size
            rows.append(pending[gap + 1 : start])
        pending = pending[start:]
        KEY_BYTES.check(max([len(pending) - size - 2, *map(len, keys)]), file.name)
        matrix = np.frombuffer(b"".join(rows), "<f4").reshape(-1, dimension)
        if len(broken := np.flatnonzero(~np.isfinite(matrix).all(axis=1))):
            raise InputError(f"vector {count + broken[0] + 1:,} holds a value that is not a finite number", file.name)
        count += len(keys)
        yield keys, matrix
    if pending.strip():
        raise InputError(f"is cut short or damaged in vector {count + 1:,}", file.name)


def _text_blocks(file: Source) -> tuple[int | None, Iterator[Block]]:
    """The word count that the header promises, if there is a header, and the rows."""
    lines = ((number, line) for number, raw in enumerate(file.lines(), 1) if (line := raw.strip()))
    opening = list(islice(lines, 25))
    if opening and (header := _HEADER.fullmatch(opening[0][1])):
        promised, dimension, opening = int(header[1]), int(header[2]), opening[1:]
    else:
        # A word such as "route 66" ends in a number, so no single line can be trusted to show the size.
        sizes = Counter(size for _, line in opening if (size := _count_numbers(line)))
        if opening and not sizes:
            raise InputError(_expected_row(opening[0][1]), file.name, opening[0][0])
        promised, dimension = None, min(sizes, key=lambda size: (-sizes[size], size), default=1)
    return promised, _parse_lines(chain(opening, lines), _checked_dimension(dimension, file.name), file.name)


def _count_numbers(line: bytes) -> int:
    fields = _with_spaces(line).split()[1:]
    return next((count for count, field in enumerate(reversed(fields)) if not _NUMBER.fullmatch(field)), len(fields))


def _with_spaces(line: bytes) -> bytes:
    """A KeLP row, or any row with tabs, as a GloVe row."""
    if b"\t" not in line:
        return line
    kelp = _KELP_ROW.fullmatch(line)
    return kelp[1] + b" " + kelp[2].replace(b",", b" ") if kelp else line.replace(b"\t", b" ")


def _parse_lines(lines: Iterator[Line], dimension: int, name: str) -> Iterator[Block]:
    while block := list(islice(lines, min(2_000, _BLOCK_NUMBERS // dimension))):
        keys, texts = zip(*(_split_row(line, dimension, name, number) for number, line in block), strict=True)
        matrix = _parse_numbers(texts, dimension)
        if matrix is None:
            number, text = next(
                (number, text)
                for (number, _), text in zip(block, texts, strict=True)
                if _parse_numbers([text], dimension) is None
            )
            wrong = next((field for field in text.split() if _parse_numbers([field], 1) is None), text)
            raise InputError(f"{_quoted(wrong)} is not a finite number{_comma_hint(wrong)}", name, number)
        yield list(keys), matrix


def _split_row(line: bytes, dimension: int, name: str, number: int) -> tuple[bytes, bytes]:
    line = _with_spaces(line)
    if line.count(b" ") == dimension and b"  " not in line:
        key, _, text = line.partition(b" ")
    else:
        key, *fields = line.rsplit(None, dimension)
        if len(fields) < dimension or (len(parts := key.split()) > 1 and _FRACTION.fullmatch(parts[-1])):
            found = _count_numbers(line)
            cause = f"expected a word and {counted(dimension, 'number')}, but found {found:,}"
            cause = cause if found else _expected_row(line)
            raise InputError(cause, name, number)
        text = b" ".join(fields)
    KEY_BYTES.check(len(key), name, number)
    return key, text


def _parse_numbers(texts: Iterable[bytes], dimension: int) -> np.ndarray | None:
    rows = [text.decode("latin-1") for text in texts]
    try:
        matrix = np.loadtxt(rows, np.float32, comments=None, delimiter=" ", ndmin=2)
    except ValueError:
        return None
    return matrix if matrix.shape == (len(rows), dimension) and np.isfinite(matrix).all() else None


def _expected_row(line: bytes) -> str:
    return f"expected a word and then its numbers, with spaces between, but found {_quoted(line)}{_comma_hint(line)}"


def _comma_hint(text: bytes) -> str:
    return "; write decimals with a point, and no commas between numbers" if re.search(rb"\d,-?\d", text) else ""


def _quoted(text: bytes) -> str:
    return repr(text.decode("utf-8", "replace")[:40]) + ("…" if len(text) > 40 else "")


def _gather(blocks: Iterable[Block], name: str, words: Limit, numbers: Limit) -> tuple[list[str], np.ndarray]:
    keys: list[str] = []
    matrix = np.empty(0, np.float32)
    filled = 0
    for block_keys, rows in blocks:
        words.check(len(keys) + len(block_keys), name)
        numbers.check(filled + rows.size, name)
        if filled + rows.size > matrix.size:
            # Reallocating remaps the pages where it can; joining blocks at the end would hold everything twice.
            matrix.resize(int(1.1 * (filled + rows.size)), refcheck=False)
        matrix[filled : filled + rows.size] = rows.ravel()
        filled += rows.size
        keys.extend(key.decode("utf-8", "replace") for key in block_keys)
    if not keys:
        raise InputError("holds no word vectors", name)
    matrix.resize((len(keys), filled // len(keys)), refcheck=False)
    matrix.flags.writeable = False
    return keys, matrix


def _remarks(space: TableSpace, promised: int | None) -> Iterator[str]:
    rows = len(space.keys)
    if promised is not None and promised != rows:
        yield f"the first line promises {counted(promised, 'word')}, but the file holds {rows:,}"
    if len(space) < rows:
        yield f"rows that repeat an earlier word are ignored: {rows - len(space):,}"
    if garbled := sum("\ufffd" in key for key in space.keys):
        yield f"words that are not valid UTF-8 cannot be looked up: {garbled:,}"
    if zeros := int(np.count_nonzero(~space.matrix.any(axis=1))):
        yield f"words whose vector is all zeros count as unknown: {zeros:,}"
