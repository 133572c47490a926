"""A table as people save it (TSV, CSV, JSON or xlsx; a title or none; a header or none), as named columns of text."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dtk_core.base import limits
from dtk_core.base.errors import InputError, Notice
from dtk_core.base.tables.csv_export import without_guard
from dtk_core.base.tables.delimited import DELIMITERS, Row, split_rows
from dtk_core.base.tables.json_tables import is_json, json_rows
from dtk_core.base.tables.workbooks import is_workbook, read_sheets
from dtk_core.base.text import decode_text, decompress

_NUMBER = re.compile(r"[-+]?(?:\d{1,30}(?:[.,]\d{0,30})?|[.,]\d{1,30})(?:[eE][-+]?\d{1,2})?")
_NO_NUMBER = frozenset({"", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "none", "null"})
_SENTENCE_END = re.compile(r"""[.!?。]["'”’)]*$""")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))
_HEADER_DEPTH = 12
"""How many rows of title may stand above a header."""


class AmbiguityError(InputError):
    """The table can be read in several ways. Reading again with `option` set to one of `choices` settles it."""

    def __init__(self, cause: str, source: str, option: str, choices: dict[str, str]) -> None:
        super().__init__(cause, source)
        self.option = option
        self.choices = choices
        """Each value for the option, with a description."""


@dataclass(frozen=True)
class Layout:
    """What is otherwise worked out from the file."""

    sheet: str | None = None
    delimiter: str | None = None
    """A name from `DELIMITERS`."""
    header: bool | None = None


@dataclass(frozen=True)
class Column:
    number: int
    """Its place in the file, from 1."""
    name: str
    cells: tuple[str, ...]

    @cached_property
    def is_numeric(self) -> bool:
        return _mostly_numbers(self.cells)

    @cached_property
    def mean_words(self) -> float:
        return _mean_words(self.cells)

    @property
    def counts_rows(self) -> bool:
        """Whether it runs 1, 2, 3, … for longer than scores would."""
        values = [read_number(cell) for cell in self.cells if cell]
        first = values[0] if values else None
        return len(values) > 6 and first is not None and values == [first + step for step in range(len(values))]

    @property
    def whole_numbers(self) -> list[int] | None:
        """Its values, if none is written with a fraction."""
        given = [cell for cell in self.cells if not stands_for_no_number(cell)]
        return list(map(int, given)) if all(re.fullmatch(r"[0-9]{1,30}", cell) for cell in given) else None

    def is_named(self, names: re.Pattern[str]) -> bool:
        return bool((key := _name_key(self.name)) and names.fullmatch(key))

    def describe(self) -> str:
        example = next((cell for cell in self.cells if cell), "")
        return f"column {self.number} ({shorten(self.name or example)})"


@dataclass(frozen=True)
class Table:
    source: str
    columns: tuple[Column, ...]
    lines: tuple[int, ...]
    notices: tuple[Notice, ...]

    def column(self, wanted: str | int) -> Column:
        """The column with this number or header."""
        key = str(wanted).strip().casefold()
        found = [column for column in self.columns if str(column.number) == key]
        found = found or [column for column in self.columns if key and column.name.casefold() == key]
        if len(found) != 1:
            have = ", ".join(column.describe() for column in self.columns)
            raise InputError(
                f"has {'several columns' if found else 'no column'} {wanted!r}; it has {have}", self.source
            )
        return found[0]

    def ask(self, question: str, option: str, columns: Sequence[Column]) -> AmbiguityError:
        return AmbiguityError(question, self.source, option, {str(one.number): one.describe() for one in columns})


def read_table(data: bytes, source: str, names: re.Pattern[str], layout: Layout | None = None) -> Table:
    """`names` matches the headers that the caller expects, in lower case and without spaces or punctuation."""
    layout = layout or Layout()
    rows, notices, has_keys = _read_rows(data, source, layout)
    rows = [row._replace(cells=tuple(map(_tidy, row.cells))) for row in rows]
    rows = [row for row in rows if _filled(row) and not all(re.fullmatch(r"(:?-{3,}:?)?", cell) for cell in row.cells)]
    if not rows:
        raise InputError("is empty", source)
    if max(map(_filled, rows)) < 2:
        cause = "has only one column; separate the columns with tabs, commas or semicolons"
        raise InputError(cause, source, rows[0].line)
    if has_keys:
        layout = replace(layout, header=True)
    start, header = (1, rows[0]) if has_keys else _find_start(rows, names, layout.header)
    notices += [Notice(f"skipped as a title: {_quote(row)}", source, row.line) for row in rows[: start - bool(header)]]
    if header and not _names_known(header, names) and layout.header is None:
        notices.append(Notice(f"taken as the header: {_quote(header)}", source, header.line))
    body = [row for row in rows[start:] if not header or row.cells != header.cells]
    if not body:
        raise InputError("has a header, but no rows under it", source)
    if not is_workbook(data):
        body, remarks = _without_extra_cells(body, header, source)
        notices += remarks
    columns = [
        Column(index + 1, _cell(header, index) if header else "", tuple(_cell(row, index) for row in body))
        for index in range(max(len(row.cells) for row in body))
    ]
    filled = tuple(column for column in columns if any(column.cells))
    return Table(source, filled, tuple(row.line for row in body), tuple(notices))


def read_number(cell: str) -> float | None:
    """The value of 3.5, 3,5, 3.5e0 or 35%; None for anything else."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'").removesuffix("%").strip()
    value = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan
    return value if math.isfinite(value) else None


def stands_for_no_number(cell: str) -> bool:
    return cell.casefold() in _NO_NUMBER


def shorten(text: str, most: int = 40) -> str:
    return f'"{text}"' if len(text) <= most else f'"{text[: most - 1]}…"'


def _read_rows(data: bytes, source: str, layout: Layout) -> tuple[list[Row], list[Notice], bool]:
    """The rows, notices, and whether the format itself says that the first row names the columns."""
    limits.FILE_BYTES.check(len(data), source)
    data = decompress(data, source)
    if is_workbook(data):
        return _choose_sheet(read_sheets(data, source), source, layout.sheet), [], False
    if layout.delimiter is not None and layout.delimiter not in DELIMITERS:
        raise InputError(f"the delimiter must be one of {', '.join(DELIMITERS)}, not {layout.delimiter!r}")
    file = decode_text(data, source)
    if layout.delimiter is None and is_json(file.text):
        rows, has_keys = json_rows(file.text, source)
        return rows, list(file.notices), has_keys
    return split_rows(file.text, source, DELIMITERS.get(layout.delimiter or "")), list(file.notices), False


def _choose_sheet(sheets: dict[str, list[Row]], source: str, wanted: str | None) -> list[Row]:
    if wanted is not None:
        if wanted not in sheets:
            raise InputError(f"has no sheet {wanted!r}; it has {', '.join(map(shorten, sheets))}", source)
        return sheets[wanted]
    tables = {name: rows for name, rows in sheets.items() if any(_filled(row) > 1 for row in rows)}
    if len(tables) > 1:
        choices = {name: f"{shorten(name)} ({len(rows):,} rows)" for name, rows in tables.items()}
        raise AmbiguityError("which sheet holds the table?", source, "sheet", choices)
    return max((tables or sheets).values(), key=len, default=[])


def _find_start(rows: list[Row], names: re.Pattern[str], has_header: bool | None) -> tuple[int, Row | None]:
    """The index of the first row of data, and the header above it."""
    if has_header is not False:
        for index, row in enumerate(rows[:_HEADER_DEPTH]):
            if _names_known(row, names):
                return index + 1, row
    first = _count_titles(rows)
    if has_header is None:
        has_header = _looks_like_header(rows[first], rows[first + 1 : first + 200])
    return (first + 1, rows[first]) if has_header else (first, None)


def _count_titles(rows: list[Row]) -> int:
    """A title fills one cell, or fewer than the rows below do and is no sentence beside a sentence."""
    usual = Counter(_filled(row) for row in rows if _filled(row) > 1).most_common(1)[0][0]
    for index, row in enumerate(rows):
        sentences = sum(len(cell.split()) > 2 for cell in row.cells)
        if _filled(row) >= usual or sentences > 1:
            return index
    return 0


def _names_known(row: Row, names: re.Pattern[str]) -> bool:
    known = sum(bool(names.fullmatch(_name_key(cell))) for cell in row.cells if cell)
    return known >= 2 and not any(read_number(cell) is not None or cell.endswith((".", "!")) for cell in row.cells)


def _looks_like_header(row: Row, below: list[Row]) -> bool:
    columns = [(cell, [_cell(other, index) for other in below]) for index, cell in enumerate(row.cells)]
    if not below or any(len(cell.split()) > 5 or cell.endswith((".", "!", "?")) for cell in row.cells):
        return False
    over_numbers = [cell for cell, cells in columns if _mostly_numbers(cells)]
    if any(read_number(cell) is None and not stands_for_no_number(cell) for cell in over_numbers):
        return True
    if [cell for cell in row.cells if cell] in (["0", "1"], ["0", "1", "2"]):  # pandas, for columns without names
        return True
    if any(read_number(cell) is not None for cell in over_numbers):
        return False
    over_text = [(cell, cells) for cell, cells in columns if _mean_words(cells) >= 3]
    recurs = any(cell and cell in cells for cell, cells in columns)
    return bool(over_text) and not recurs and all(len(cell.split()) <= 2 for cell, _ in over_text)


def _without_extra_cells(body: list[Row], header: Row | None, source: str) -> tuple[list[Row], list[Notice]]:
    """A row with cells too many ends in a note, or has a delimiter inside a cell and the rest in the wrong columns."""
    if len({len(row.cells) for row in [*body, *([header] if header else [])]}) == 1:
        return body, []
    widths = Counter(_extent(row) for row in body if _filled(row) > 1)
    usual = max(widths, key=lambda width: (widths[width], -width), default=0)
    allowed = _extent(header) if header else usual
    longer = [row for row in body if _extent(row) > allowed]
    fitting = [row for row in body[:1000] if _extent(row) <= allowed]
    columns = [Column(index + 1, "", tuple(_cell(row, index) for row in fitting)) for index in range(allowed)]
    for row in longer:
        if not _ends_in_a_note(row, columns):
            cause = f"has {_extent(row)} cells where {'the header has' if header else 'other rows have'} {allowed}"
            raise InputError(f"{cause}; put double quotes around a cell that holds the delimiter", source, row.line)
    remark = f"the cells after column {allowed} were ignored, in {len(longer):,} of {len(body):,} rows from this one on"
    notices = [Notice(remark, source, row.line) for row in longer[:1]]
    return [row._replace(cells=row.cells[:allowed]) for row in body], notices


def _ends_in_a_note(row: Row, columns: Sequence[Column]) -> bool:
    """Whether numbers and whole sentences stand where other rows have them. Tabs seldom stray into a sentence."""
    pairs = list(zip(row.cells, columns, strict=False))
    if any(column.is_numeric and read_number(cell) is None and " " in cell for cell, column in pairs):
        return False
    sentences = [cell for cell, column in pairs if column.mean_words > 2]
    extra = [cell for cell in row.cells[len(columns) :] if cell]
    has_sentence = any(_SENTENCE_END.search(cell) for cell in extra)
    if row.delimiter == "\t" and (len(extra) > 1 or re.fullmatch(r"\S*\w[./_]\w\S*", extra[0])):
        return True
    return not has_sentence and bool(sentences) and all(map(_SENTENCE_END.search, sentences))


def _mostly_numbers(cells: Sequence[str]) -> bool:
    given = [cell for cell in cells[:1000] if not stands_for_no_number(cell)]
    return bool(given) and 2 * sum(read_number(cell) is not None for cell in given) >= len(given)


def _mean_words(cells: Sequence[str]) -> float:
    counts = [len(cell.split()) for cell in cells[:1000] if cell]
    return sum(counts) / max(1, len(counts))


def _tidy(cell: str) -> str:
    return without_guard(" ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split()))


def _name_key(name: str) -> str:
    return "number" if name == "#" else re.sub(r"\([^()]*\)|[\W_]", "", name.casefold())


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _extent(row: Row) -> int:
    return max(index for index, cell in enumerate(row.cells, 1) if cell)


def _quote(row: Row) -> str:
    return shorten(", ".join(cell for cell in row.cells if cell), 60)
