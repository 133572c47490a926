"""JSON Lines, or a JSON list of records, as rows of text."""

import json
import re
from collections.abc import Iterator
from typing import Any

from dtk_core.base import limits
from dtk_core.base.errors import InputError
from dtk_core.base.tables.delimited import COLUMNS, Row

_OPENING = re.compile(r"""\s*+(?:\[\s*+)?(?:\{\s*+(?:"[^"\n]*+"|'[^'\n]*+')\s*+:|\[\s*+(?:"|[\d.]++\s*+,\s*+"))""")
_INK = re.compile(r"[^\s,\x1a]")
_DEEPEST = 3


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def json_rows(text: str, source: str) -> tuple[list[Row], bool]:
    """The rows, and whether the first holds the records' keys. A key inside another is named as in meta.score."""
    records = []
    has_keys = False
    for line, value in _values(text, source):
        records.append((line, dict(_fields(value))))
        limits.ROWS.check(len(records), source, line)
        has_keys = isinstance(value, dict)
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    COLUMNS.check(len(keys), source)
    rows = [Row(line, tuple(record.get(key, "") for key in keys)) for line, record in records]
    return ([Row(1, tuple(keys)), *rows], True) if has_keys else (rows, False)


def _values(text: str, source: str) -> Iterator[tuple[int, Any]]:
    """Each record with its line; in one document, with its place in the list."""
    decoder, position, line = json.JSONDecoder(), 0, 1
    while ink := _INK.search(text, position):
        start = ink.start()
        line += text.count("\n", position, start)
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"is not valid JSON: {error.msg.lower()}", source, error.lineno, error.colno) from error
        except (RecursionError, ValueError) as error:
            raise InputError("is JSON that is nested too deeply, or has too long a number", source, line) from error
        records = None if position or _INK.search(text, end) else _records_in(value)
        yield from enumerate(records, 1) if records else [(line, value)]
        line, position = line + text.count("\n", start, end), end


def _records_in(document: Any) -> list[Any] | None:
    """Of [{…}, …], {"data": [{…}, …]}, or pandas' {"column": {"0": …}, …} and {"column": […], …}."""
    if isinstance(document, list):
        return document if all(isinstance(item, dict | list) for item in document) else None
    if not isinstance(document, dict):
        return None
    lists = [value for value in document.values() if isinstance(value, list) and _records_in(value)]
    if len(lists) == 1:
        return lists[0]
    if not all(isinstance(value, dict | list) for value in document.values()):
        return None
    columns = {key: dict(enumerate(value)) if isinstance(value, list) else value for key, value in document.items()}
    if not all(str(place).isdigit() for column in columns.values() for place in column):  # Records by their ids.
        return list(document.values())
    places = dict.fromkeys(place for column in columns.values() for place in column)
    return [{key: column.get(place) for key, column in columns.items()} for place in places]


def _fields(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(value, list) and path and all(isinstance(item, str) and " " not in item for item in value):
        yield ".".join(path), _text(" ".join(value))  # A sentence's tokens.
    elif isinstance(value, dict | list) and len(path) < _DEEPEST:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _fields(item, (*path, str(key)))
    elif not isinstance(value, dict | list):
        yield ".".join(path), "" if value is None else _text(value) if isinstance(value, str) else json.dumps(value)


def _text(string: str) -> str:
    return string.encode("utf-8", "replace").decode()  # JSON can spell half a character.
