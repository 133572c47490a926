"""The line of a value in a TOML text, which `tomllib` does not keep."""

import re
import tomllib
from bisect import bisect_left
from contextlib import suppress
from typing import Any

KeyPath = tuple[str | int, ...]


def line_of(text: str, path: KeyPath, line_in_value: int | None = None) -> int:
    """From 1. For a path that is not there, the line of as much of it as is."""
    lines = text.split("\n")
    while not _holds(tomllib.loads(text), path):
        path, line_in_value = path[:-1], None
    if not path:
        return 1
    # The statement that brings the value ends the shortest beginning of the text that holds it.
    end = bisect_left(range(len(lines) + 1), True, key=lambda count: _holds(_whole_part(lines, count)[1], path))
    start = _whole_part(lines, end - 1)[0]
    key = re.compile(rf"""(^|[\s{{,."']){re.escape(str(path[-1]))}["']?\s*=""")
    found = next((number for number in range(start, end) if key.search(lines[number])), start)
    if line_in_value:
        found = min(found + line_in_value - 1 + lines[found].rstrip().endswith(('"""', "'''")), end - 1)
    return found + 1


def _whole_part(lines: list[str], count: int) -> tuple[int, dict[str, Any]]:
    """How many of the first lines are whole statements, and what those say."""
    for kept in range(count, 0, -1):
        with suppress(tomllib.TOMLDecodeError):
            return kept, tomllib.loads("\n".join(lines[:kept]))
    return 0, {}


def _holds(document: Any, path: KeyPath) -> bool:
    try:
        for key in path:
            document = document[key]
    except (LookupError, TypeError):
        return False
    return True
