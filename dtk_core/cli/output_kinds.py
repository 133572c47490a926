"""What the commands write: each kind of output, the suffixes that suit it, and how a file of it is recognised.

A file is recognised by what it holds, and not by a mark, so the files of earlier releases count too.
"""

import gzip
import mmap
import re
import zipfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

_OPENING_BYTES = 2**20
Test = Callable[[Path], object]


@dataclass(frozen=True)
class OutputKind:
    """In a parameter's `Annotated`, it says that the parameter names a file to write."""

    description: str
    """Completes "this is not …"."""
    suffixes: tuple[str, ...]
    test: Test
    is_text: bool = True

    def is_in(self, path: Path) -> bool:
        try:
            return bool(self.test(path))
        except (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
            return False

    def only_as(self, *suffixes: str) -> "OutputKind":
        """Where a flag has chosen one of the kind's formats."""
        return replace(self, suffixes=suffixes, is_text=".npy" not in suffixes)


def _opening(path: Path, opener: Callable = open) -> str:
    with opener(path, "rb") as file:
        return file.read(_OPENING_BYTES).decode("utf-8-sig", "replace")


def _starts(*patterns: str) -> Test:
    return lambda path: re.match("|".join(patterns), _opening(path), re.S)


def _holds(path: Path, pattern: bytes) -> bool:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as contents:
        return bool(re.search(pattern, contents))


def _document(name: str) -> str:
    return rf'\s*\{{\s*"format"\s*:\s*"{name}"'


def _table(description: str, header: str) -> OutputKind:
    return OutputKind(description, (".csv",), _starts(header))


def _is_saved_vectors(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive, archive.open("header.npy") as header:
        return b'"dtk-vectors"' in header.read(1024)


def _is_parser_run_without_notes(path: Path) -> bool:
    """Notes come from the app, so the command would not write them again."""
    return bool(_starts(_document("dtk-parser-errors"))(path)) and not _holds(path, rb'"note"\s*:\s*\{')


def _are_printed_as(numbers: Sequence[str], form: str) -> bool:
    return bool(numbers) and all(format(float(number), form) == number for number in numbers)


def _is_kernel_matrix(path: Path) -> bool:
    """A kernel has no negative value, which tells its matrix from an array of vectors."""
    import numpy as np

    opening = _opening(path)
    if opening.startswith("NUMPY", 1):
        matrix = np.load(path, mmap_mode="r")
        return matrix.ndim == 2 and matrix.dtype == np.float64 and matrix.min() >= 0
    if re.match(r"\S+ 0:1 1:\d", opening):
        return True
    numbers = re.split("[\t\n]", opening)[:-1]
    return _are_printed_as(numbers, ".9g") and min(map(float, numbers)) >= 0


def _is_word_space(path: Path) -> bool:
    """Other tools write word2vec's text too, but they round its numbers in other ways."""
    header, *rows = _opening(path, gzip.open if path.suffix.lower() == ".gz" else open).split("\n")[:-1]
    numbers = [number for row in rows for number in row.split(" ")[1:]]
    return bool(re.fullmatch(r"\d+ \d+", header)) and _are_printed_as(numbers, ".6g")


def _sheet(description: str, html_heading_end: str, latex_heading_end: str) -> OutputKind:
    """Only the sheet asks for a name."""
    html = rf"{_PAGE}\n<style>[^<]*</style>\n<article>\n<header><h1>[^\n]*</h1>{html_heading_end}"
    latex = r"\\documentclass\[11pt,\w+paper\]\{article\}.*\\newenvironment\{together\}.*\\begin\{document\}\n"
    heading = rf"\{{\\Large\\bfseries [^\n]*\}}\\quad [^\\\n]*{latex_heading_end}"
    return OutputKind(description, (".html", ".htm", ".tex"), _starts(html, latex + heading))


_PAGE = r'<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport"[^>]*><title>[^<]*</title>'
_FONTS = r"\\usepackage\[T1\]\{fontenc\}"
_PACKAGE = r"\\usepackage(\[linguistics\]\{forest\}|\{tikz-dependency\}|\{tikz,adjustbox\})\n"
_SETTINGS = "decoder,[^\n]*"

BACKUP = OutputKind("a backup of the app's work", (".json",), _starts(_document("dtk-work"), "SQLite format 3\0"))
VECTORS = OutputKind("a file of vectors from dtk encode", (".npz",), _is_saved_vectors, is_text=False)
RUN = OutputKind("a run from dtk evaluate", (".json",), _starts(_document("dtk-evaluation")))
JOURNAL = OutputKind("the journal of an interrupted run", (".journal",), _starts(_document("dtk-evaluation-journal")))
PARSER_RUN = OutputKind("a run from dtk errors with no notes", (".json",), _is_parser_run_without_notes)
PARSES = OutputKind("a file of parses", (".json",), lambda path: _holds(path, rb'"format"\s*:\s*"dtk-parses"'))
REPORT = OutputKind("a report of errors", (".html", ".htm"), _starts(rf"{_PAGE}<style>[^<]*</style>\n<h1>.*>Figures<"))
SENTENCE_TABLE = _table("a table of a run's sentences", f"{_SETTINGS},number,source,line,sentence,words,exact,")
PAIR_SCORES = _table("a table of scores from dtk sts", "file,line,sentence1,sentence2,gold,")
CORRELATIONS = _table("a summary from dtk sts", "file,method,pearson,pearson_low,")
PREDICTIONS = _table("a table of predictions from dtk classify", r"line,sentence,gold,[^,\n]+ c=")
ACCURACIES = _table("a summary from dtk classify", "method,c,accuracy,class,precision,")
MARKS = _table("a table of marks from dtk mark", r"student,q1 \w+,")
KERNEL_MATRIX = OutputKind("a matrix from dtk gram", (".npy", ".libsvm", ".svm", ".tsv"), _is_kernel_matrix)
WORD_SPACE = OutputKind("a word space from dtk wordspace", (".vec", ".txt", ".gz"), _is_word_space)
SHEET = _sheet("a sheet from dtk worksheet", "<span>Name: ", r"\\hfill\\mbox\{Name: ")
ANSWER_KEY = _sheet("an answer key from dtk worksheet", "</header>", r"\\par\n")
ERROR_FIGURE = OutputKind(
    "a figure from dtk errors",
    (".svg", ".tex", ".csv"),
    _starts(
        r"(%|<!--) An error analysis\.",
        r"(system,rate|Kind of error|Length,Sentences|[Ee]rror tag|Cause|Gold|Label,Gold|Relation,Gold),",
    ),
)
DRAWING = OutputKind(
    "a drawing from dtk draw",
    (".svg", ".tex"),
    _starts(
        r'<svg xmlns="http://www.w3.org/2000/svg" [^>]* role="img" aria-label="[^"]*"><rect class="paper" ',
        rf"% {_FONTS} {_PACKAGE}",
        rf"\\documentclass\[[^]]*\]\{{(standalone|beamer)\}}\n{_FONTS}\n\\usepackage\{{lmodern\}}\n{_PACKAGE}",
    ),
)
