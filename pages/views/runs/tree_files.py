"""Uploaded treebanks and grammars, read and checked before a run starts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.limits import Limit
from dtk_core.base.text import TextFile, decode_text
from dtk_core.base.wording import counted
from dtk_core.experiments.parser_errors.pairing import with_failures, words_of
from dtk_core.experiments.systems.comparison import SYSTEMS
from dtk_core.store.exchange import is_saved_run
from dtk_core.trees.grammar_reading import scan_grammar
from dtk_core.trees.notations.scanning import PlacedTree
from dtk_core.trees.reading import Finding, Tally
from dtk_core.trees.treebanks import find_in_file
from pages.shell.links import leave_out_of_link
from pages.shell.safe_text import literal, show_error, show_notices
from pages.widgets.uploads import Upload, file_input, read_uploads
from pages.work import slow

UPLOADED_TREES = Limit(10_000, "trees for the app", "`dtk evaluate` and `dtk errors` take more")
UPLOADED_CHARACTERS = Limit(10_000_000, "characters of trees or rules for the app", "`dtk evaluate` takes more")


@dataclass(frozen=True)
class CheckedFiles:
    files: tuple[TextFile, ...] = ()
    contents: str = ""
    notices: tuple[object, ...] = ()
    errors: tuple[DtkError, ...] = ()
    systems: tuple[tuple[TextFile, ...], ...] = ()
    """Of predicted trees: the files, by the system that they belong to."""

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
    """A file that repeats most sentences of those before it is another system's, and any other continues theirs."""
    systems: list[list[TextFile]] = []
    seen: set[tuple[str, ...]] | None = None
    checked = []
    for file in files:
        sentences = None
        if not is_saved_run(file.text):
            findings = list(with_failures(findings_in([file], True)))
            checked.append(_counted((file,), findings))
            sentences = {words_of(each.tree) for each in findings if isinstance(each, PlacedTree)} - {()}
        if seen is None or sentences is None or 2 * len(sentences & seen) > min(len(sentences), len(seen)):
            systems.append([file])
            seen = sentences
        else:
            systems[-1].append(file)
            seen |= sentences
    SYSTEMS.check(len(systems))
    names = "; ".join(" + ".join(file.name for file in system) for system in systems)
    contents = checked[0].contents if len(files) == len(checked) == 1 else f"{counted(len(systems), 'system')}: {names}"
    notices, errors = chain(*(each.notices for each in checked)), chain(*(each.errors for each in checked))
    has_trees = len(checked) < len(files) or any(each.files for each in checked)
    return CheckedFiles(files * has_trees, contents, tuple(notices), tuple(errors), tuple(map(tuple, systems)))


def check_grammar(files: tuple[TextFile, ...]) -> CheckedFiles:
    scans = [scan_grammar(file.text, file.name) for file in files]
    rules = {rule for scan in scans for rule in scan.grammar.rules}
    notices, errors = chain(*(scan.notices for scan in scans)), chain(*(scan.errors for scan in scans))
    return CheckedFiles(files if rules else (), counted(len(rules), "rule"), tuple(notices), tuple(errors))


def _read(check: Check, *uploads: Upload) -> CheckedFiles:
    files: list[TextFile] = []
    for upload in uploads:
        files.append(decode_text(upload.data, upload.name))
        UPLOADED_CHARACTERS.check(sum(len(file.text) for file in files), upload.name)
    return check(tuple(files))


def _counted(files: tuple[TextFile, ...], findings: Iterable[Finding]) -> CheckedFiles:
    tally = Tally(UPLOADED_TREES)
    count = sum(1 for _ in tally.trees_of(findings))
    contents = counted(count, "tree") + (f"; {tally.cleaning}" if tally.cleaning else "")
    return CheckedFiles(files if count else (), contents, tally.notices, tuple(tally.errors))
