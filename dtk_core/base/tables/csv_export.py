"""CSV that a spreadsheet opens with the right accents, and in which text never runs as a formula."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from dtk_core.base.saving import write_whole

_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with a byte order mark. Pass numbers as numbers; None and NaN become empty cells."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return out.getvalue().encode("utf-8-sig", errors="replace")


def write_csv(path: str | Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with write_whole(path) as file:
        file.write(csv_bytes(header, rows))


def without_guard(cell: str) -> str:
    """A cell as it was before `csv_bytes` put an apostrophe in front of it."""
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell


def _needs_guard(text: str) -> bool:
    return text.lstrip("'").lstrip().startswith(_FORMULA_STARTS)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if _needs_guard(value) else value
    return "" if isinstance(value, float) and math.isnan(value) else value
