"""Importing, exporting and repeating a run."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

import streamlit as st

from dtk_core.base.errors import DtkError, LimitError
from dtk_core.base.tables.csv_export import csv_bytes
from dtk_core.base.text import decode_text
from dtk_core.base.wording import counted
from dtk_core.experiments.reconstruction.command_line import command_line
from dtk_core.experiments.reconstruction.plan import Plan
from dtk_core.experiments.reconstruction.results import Evaluation
from dtk_core.experiments.reconstruction.summary import Summary
from dtk_core.experiments.reconstruction.tables import parser_table, sentence_table, summary_table
from dtk_core.store.exchange import EXPORT_BYTES, import_text, run_text, with_notes
from dtk_core.store.notes import notes_of
from dtk_core.store.runs import StoredRun
from dtk_core.trees.grammars.grammar import Grammar
from pages.shell.keeping import workspace
from pages.shell.safe_text import show_error
from pages.shell.slots import Slot
from pages.views.runs.opened import ON_SHOW, SWEEP_ON_SHOW, OpenRun
from pages.views.runs.treebank import take_trees_from_open_run
from pages.widgets.uploads import file_drop
from pages.work import slow
from pages.work.stored_runs import carry_on

_IMPORT_ERROR = Slot[DtkError | None]("import error", None)


def import_button(on_import: Callable[[], None] = lambda: None) -> None:
    def take(files: Sequence[tuple[str, bytes]]) -> None:
        try:
            _import(*files[0])
            on_import()
        except DtkError as error:
            _IMPORT_ERROR.set(error)

    with st.popover("Import", icon=":material/upload:"), st.container(key="run-import"):
        label = "A file exported here, or saved by `dtk evaluate -o` or `dtk errors -o`"
        file_drop("run-open", label, take, width=360, max_upload_size=st.get_option("server.maxUploadSize"))


def show_import_error() -> None:
    if error := _IMPORT_ERROR.take():
        show_error(error)


def download(label: str, make: Callable[[], str | bytes], name: str, kind: str, **options: object) -> None:
    """`make` runs at the click, on a thread that knows no visitor."""

    def data() -> bytes:
        made = slow.run(make)
        return made.encode("utf-8", "replace") if isinstance(made, str) else made

    st.download_button(label, data, name, kind, on_click="ignore", icon=":material/download:", **options)  # type: ignore[arg-type]


def export_buttons(run: StoredRun) -> None:
    own = workspace()

    def sentences_file() -> bytes:
        noted = with_notes(run, notes_of(own))
        if isinstance(noted, Evaluation):
            return csv_bytes(*sentence_table(noted.plan, noted.result_at, noted.notes))
        return csv_bytes(*parser_table(noted.sentences, noted.results, noted.notes))

    def summary_file() -> bytes:
        summaries = [Summary(run.results(index).values()) for index in range(len(run.head.setups))]
        return csv_bytes(*summary_table(run.head.setups, summaries, run.planned // len(summaries)))

    with st.container(horizontal=True):
        name = f"{_stem(run.title)}.json"
        download("The run with its notes", lambda: run_text(with_notes(run, notes_of(own))), name, "application/json")
        download("Sentences as CSV", sentences_file, "sentences.csv", "text/csv")
        if run.head.setups:
            download("Figures as CSV", summary_file, "figures.csv", "text/csv")
    elsewhere = len(notes_of(own).keys() - {sentence.text for sentence in OpenRun(run).findings.sentences})
    if elsewhere:
        st.caption(
            f"Your notes on {counted(elsewhere, 'other sentence')} are not in these files. "
            "“Export everything”, under Past runs on the Errors page, has them."
        )


def _stem(title: str) -> str:
    """`dtk errors` calls a system after its file, so "cased.mrg against gold.mrg" is saved as "cased"."""
    return re.sub(r"\W+", "-", re.sub(r"(\.\w+)? against .*", "", title))[:40].strip("-") or "run"


def show_command(run: StoredRun) -> None:
    if run.head.selection:
        st.markdown("This command repeats it, on all cores:")
        plan = Plan((), Grammar(frozenset()), run.head.setups, run.head.selection)
        st.code(command_line(plan) + " -o run.json", language=None, wrap_lines=True)


def _import(name: str, data: bytes) -> None:
    file = slow.run(decode_text, data, name, EXPORT_BYTES)
    runs = slow.run(import_text, workspace(), file.text, file.name)
    for run in runs[-1:]:
        ON_SHOW.set(OpenRun(run).key)
        take_trees_from_open_run()
        if run.head.setups:
            SWEEP_ON_SHOW.set(run.id)
    # A parser's file holds the trees alone. Past the limit on runs at once, the rest offer to go on when opened.
    with suppress(LimitError):
        for run in reversed(runs):
            if run.head.sources and run.done < run.planned:
                carry_on(run)
