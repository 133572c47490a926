"""The sheets of an xlsx workbook as rows of text."""

import io
import re
import warnings
import zipfile
from typing import Any

from dtk_core.base import limits
from dtk_core.base.errors import InputError
from dtk_core.base.tables.delimited import COLUMNS, Row

SHEETS = limits.Limit(50, "sheets in one workbook")
CELLS = limits.Limit(2_000_000, "cells in one workbook")
_ZIP_MAGIC = b"PK\x03\x04"
_OLD_OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"
_STRICT_NAMESPACES = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"http://purl.oclc.org/ooxml/officeDocument/": b"http://schemas.openxmlformats.org/officeDocument/2006/",
    b"http://purl.oclc.org/ooxml/drawingml/": b"http://schemas.openxmlformats.org/drawingml/2006/",
}
"""Strict Open XML differs in these, and openpyxl finds no sheet in it."""
_ESCAPED_SPACE = re.compile(r"_x00[01][0-9A-Fa-f]_")
"""Excel's spelling of a carriage return, or another control character, inside a cell."""


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP_MAGIC, _OLD_OFFICE_MAGIC))


def read_sheets(data: bytes, source: str) -> dict[str, list[Row]]:
    """Visible sheets by name, without their blank rows. A formula gives the value that was saved with it."""
    if data.startswith(_OLD_OFFICE_MAGIC):
        raise InputError("is an old .xls workbook, or has a password; save it as plain .xlsx or as CSV", source)
    import openpyxl

    try:
        _check_archive(data, source)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(_transitional(data), read_only=True, data_only=True)
            return _visible_sheets(book, source)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise InputError("the workbook is damaged or cut short", source) from error


def _check_archive(data: bytes, source: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.DECOMPRESSED_BYTES.check(sum(member.file_size for member in archive.infolist()), source)
        if not any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()):
            raise InputError("is a zip archive, but not an .xlsx workbook; save the table as .xlsx or as CSV", source)


def _transitional(data: bytes) -> io.BytesIO:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(b"purl.oclc.org" in archive.read(name) for name in archive.namelist() if name.endswith(".rels")):
            return io.BytesIO(data)
        with zipfile.ZipFile(rewritten := io.BytesIO(), "w") as copy:
            for name in archive.namelist():
                part = archive.read(name)
                for strict, usual in _STRICT_NAMESPACES.items():
                    part = part.replace(strict, usual)
                copy.writestr(name, part)
    return rewritten


def _visible_sheets(book: Any, source: str) -> dict[str, list[Row]]:
    SHEETS.check(len(book.worksheets), source)
    sheets: dict[str, list[Row]] = {}
    cells_seen = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some writers state a wrong size, which would cut the table short.
        rows = sheets[sheet.title] = []
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells_seen += max(1, len(values))
            CELLS.check(cells_seen, source)
            cells = ["" if value is None else _ESCAPED_SPACE.sub(" ", str(value)) for value in values]
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                rows.append(Row(line, tuple(cells)))
                COLUMNS.check(len(cells), source, line)
                limits.ROWS.check(len(rows), source, line)
    return sheets
