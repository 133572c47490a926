"""Text with tabs, semicolons, bars or commas, cut into rows of cells.

The `csv` module lets one stray quote swallow the lines after it, and sentences are full of stray quotes. Here a quote
counts only where it wraps a whole cell and the row then fits the table.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dtk_core.base import limits

COLUMNS = limits.Limit(200, "columns in one table")
DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
"""Least likely inside a sentence first."""
_SAMPLE_CHARACTERS = 200_000
_QUOTED = r'"((?:[^"]|""){0,20000}+)"'
_DECLARATION = re.compile(r'"?sep=(.)"?[\t;,]*\n', re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]
    delimiter: str = ""


def split_rows(text: str, source: str, delimiter: str | None = None) -> list[Row]:
    """The rows that are not blank, each with the line it starts on."""
    if declared := _DECLARATION.match(text):
        delimiter, text = delimiter or declared[1], text[declared.end() - 1 :]
    text = text.rstrip("\x1a")
    splitter = _Splitter(delimiter or _likely_delimiter(text[:_SAMPLE_CHARACTERS]), text, source)
    rows: list[Row] = []
    for row in splitter.rows():
        rows.append(row)
        limits.ROWS.check(len(rows), source, row.line)
    return rows


def _likely_delimiter(sample: str) -> str:
    unquoted = re.sub(rf"(?<![^\n;,|]) ?{_QUOTED} ?(?![^\n;,|])", "x", sample)

    def agreeing_lines(delimiter: str) -> int:
        lines = (sample if delimiter == "\t" else unquoted).split("\n")
        counts = Counter(line.count(delimiter) for line in lines if delimiter in line)
        return max(counts.values(), default=0)

    support = {delimiter: agreeing_lines(delimiter) for delimiter in DELIMITERS.values()}
    return next(delimiter for delimiter, lines in support.items() if lines >= 0.7 * max(support.values()))


class _Splitter:
    def __init__(self, delimiter: str, text: str, source: str) -> None:
        self.delimiter, self.text, self.source = delimiter, text, source
        mark = re.escape(delimiter)
        self.quoted = re.compile(rf" *+{_QUOTED} *+(?={mark}|\n|\Z)")
        self.bare = re.compile(rf"[^{mark}\n]*")
        lines = [line for line in text[:_SAMPLE_CHARACTERS].split("\n") if delimiter in line]
        self.quotes_are_text = delimiter == "\t" and self._mostly_stray(lines)
        widths = Counter(len(self._cells(line, 0)[0]) for line in lines)
        self.width = max(widths, key=lambda width: (widths[width], width), default=1)

    def rows(self) -> Iterator[Row]:
        position, line = 0, 1
        while position < len(self.text):
            line_end = self._line_end(position)
            cells, end = self._cells(self.text, position, line)
            plain = self.text[position:line_end].split(self.delimiter, COLUMNS.most - 1)
            is_misread = len(plain) == self.width != len(cells)
            if is_misread or (len(plain) >= self.width and self._swallows_a_row(line_end, end)):
                cells, end = plain, line_end
            if any(cell.strip() for cell in cells):
                yield Row(line, tuple(cells), self.delimiter)
            line += self.text.count("\n", position, end) + 1
            position = end + 1

    def _cells(self, text: str, position: int, line: int | None = None) -> tuple[list[str], int]:
        cells: list[str] = []
        while True:
            if not self.quotes_are_text and (match := self.quoted.match(text, position)):
                cells.append(match[1].replace('""', '"'))
            else:
                match = self.bare.match(text, position)
                assert match
                cells.append(match[0])
            COLUMNS.check(len(cells), self.source, line)
            if not text.startswith(self.delimiter, match.end()):
                return cells, match.end()
            position = match.end() + 1

    def _line_end(self, position: int) -> int:
        end = self.text.find("\n", position)
        return len(self.text) if end < 0 else end

    def _swallows_a_row(self, line_end: int, end: int) -> bool:
        """Whether the further lines that a quoted cell takes in are whole rows themselves."""
        further = [line for line in self.text[line_end:end].split("\n") if line.strip()]
        return bool(further) and all(line.count(self.delimiter) >= self.width - 1 for line in further)

    def _mostly_stray(self, lines: list[str]) -> bool:
        """A file whose writer left most quotes bare did not use them for wrapping cells either."""
        whole_rows = Counter(line.count(self.delimiter) for line in lines)
        if len(whole_rows) > 1 and '""' in self.text[:_SAMPLE_CHARACTERS]:
            return False
        cells = [cell for line in lines for cell in line.split(self.delimiter) if '"' in cell]
        odd = sum(cell.count('"') % 2 for cell in cells)
        wrapped = sum(bool(self.quoted.fullmatch(cell)) for cell in cells)
        return len(cells) - odd > 2 * wrapped
