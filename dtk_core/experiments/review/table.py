"""A table of figures, in the one form that the command, the page, the report, CSV and LaTeX all start from."""

from collections.abc import Sequence
from dataclasses import dataclass

from dtk_core.base.tables.aligned_text import aligned_text
from dtk_core.base.tables.csv_export import csv_bytes


@dataclass(frozen=True)
class Number:
    """Shown as its text, and saved as its value."""

    value: float | None
    text: str

    def __str__(self) -> str:
        return self.text


Cell = str | Number


@dataclass(frozen=True)
class Table:
    name: str
    """Of its files."""
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    data: Sequence[Sequence[object]] = ()
    """A header and rows for CSV, where a cell of the table holds more than one number."""
    unfinished: str = ""
    """What every export says of a run that has not ended."""

    @property
    def csv(self) -> bytes:
        values = [[cell.value if isinstance(cell, Number) else cell for cell in row] for row in self.rows]
        header, *rows = self.data or [self.header, *values]
        if self.unfinished:
            header, rows = [*header, "unfinished"], [[*row, self.unfinished] for row in rows]
        rounded = ([round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in rows)
        return csv_bytes([str(title) for title in header], rounded)

    def __str__(self) -> str:
        return "\n".join(filter(None, [aligned_text(self.header, self.rows), self.caption, self.unfinished]))


def count(value: int) -> Number:
    return Number(value, f"{value:,}")


def percent(rate: float | None) -> Number:
    return Number(None, "–") if rate is None else Number(100 * rate, f"{rate:.1%}")


def points(rate: float) -> Number:
    return Number(100 * rate, f"{100 * rate:.1f}")


def signed(gap: float) -> Number:
    """A difference in percentage points."""
    text = f"{100 * gap:+.1f}"
    return Number(100 * gap, "0.0" if float(text) == 0 else text.replace("-", "−"))
