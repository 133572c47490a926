"""Uploaded treebanks and grammars, read and checked before a run starts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.limits import Limit
from dtk_core.base.text import TextFile, decode_text
from dtk_core.experiments.parser_errors.pairing import with_failures
from dtk_core.trees.grammar_reading import scan_grammar
from dtk_core.trees.reading import Finding, Tally
from dtk_core.trees.treebanks import find_in_file
from pages.shell.links import leave_out_of_link
from pages.shell.safe_text import literal, show_error, show_notices
from pages.widgets.uploads import Upload, file_input, read_uploads
from pages.work import slow

UPLOADED_TREES = Limit(10_000, "trees for the app (`dtk evaluate` and `dtk errors` take more)")
UPLOADED_CHARACTERS = Limit(10_000_000, "characters of trees or rules for the app (`dtk evaluate` takes more)")


@dataclass(frozen=True)
class CheckedFiles:
    files: tuple[TextFile, ...] = ()
    contents: str = ""
    notices: tuple[object, ...] = ()
    errors: tuple[DtkError, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(file.name for file in self.files)


Check = Callable[[tuple[TextFile, ...]], CheckedFiles]


def files_input(name: str, label: str, check: Check) -> CheckedFiles:
    key = f"run-upload-{name}"
    leave_out_of_link("Uploaded files are not in the link: send them too.")
    if not file_input(key, label, many=True, label_visibility="collapsed"):
        return CheckedFiles()
    checked = read_uploads(key, _read, check)
    if isinstance(checked, DtkError):
        checked = CheckedFiles(errors=(checked,))
    if checked.files:
        st.caption(literal(f"Read: {checked.contents}."))
    if checked.errors:
        first = checked.errors[0]
        show_error(first, next((it.text for it in checked.files if it.name == getattr(first, "source", "")), None))
    show_notices([*checked.errors[1:], *checked.notices])
    return checked


def findings_in(files: Iterable[TextFile], clean: bool) -> Iterator[Finding]:
    for finding in chain.from_iterable(find_in_file(file, clean) for file in files):
        slow.give_way()
        yield finding


def check_trees(files: tuple[TextFile, ...]) -> CheckedFiles:
    return _counted(files, findings_in(files, True))


def check_predictions(files: tuple[TextFile, ...]) -> CheckedFiles:
    return _counted(files, with_failures(findings_in(files, True)))


def check_grammar(files: tuple[TextFile, ...]) -> CheckedFiles:
    scans = [scan_grammar(file.text, file.name) for file in files]
    rules = {rule for scan in scans for rule in scan.grammar.rules}
    notices, errors = chain(*(scan.notices for scan in scans)), chain(*(scan.errors for scan in scans))
    return CheckedFiles(files if rules else (), f"{len(rules):,} rules", tuple(notices), tuple(errors))


def _read(check: Check, *uploads: Upload) -> CheckedFiles:
    files: list[TextFile] = []
    for upload in uploads:
        files.append(decode_text(upload.data, upload.name))
        UPLOADED_CHARACTERS.check(sum(len(file.text) for file in files), upload.name)
    return check(tuple(files))


def _counted(files: tuple[TextFile, ...], findings: Iterable[Finding]) -> CheckedFiles:
    tally = Tally(UPLOADED_TREES)
    count = sum(1 for _ in tally.trees_of(findings))
    contents = f"{count:,} tree{'s' * (count != 1)}" + (f"; {tally.cleaning}" if tally.cleaning else "")
    return CheckedFiles(files if count else (), contents, tally.notices, tuple(tally.errors))
