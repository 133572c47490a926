"""Saving, opening and repeating an evaluation."""

import streamlit as st

from dtk_core.base.csv_export import csv_bytes
from dtk_core.base.errors import DtkError
from dtk_core.base.limits import Limit
from dtk_core.base.text import decode_text
from dtk_core.experiments.reconstruction.command_line import command_line
from dtk_core.experiments.reconstruction.results import Evaluation
from dtk_core.experiments.reconstruction.saved import evaluation_text, read_evaluation
from dtk_core.experiments.reconstruction.summary import Summary
from dtk_core.experiments.reconstruction.tables import sentence_table, summary_table
from pages.shell.safe_text import show_error, show_notices
from pages.shell.slots import Slot
from pages.views.runs.shelf import KEPT_EVALUATIONS, resume_run, shelf
from pages.work import slow

SAVED_CHARACTERS = Limit(30_000_000, "characters in a saved run for the app")
_OPENING_ERROR = Slot[DtkError | None]("opening error", None)


def open_button() -> None:
    with st.popover("Open", icon=":material/folder_open:"):
        label = "A run saved here, or by `dtk evaluate -o run.json`"
        st.file_uploader(label, key="run-open", on_change=_open_upload, width=360)


def show_opening_error() -> None:
    if error := _OPENING_ERROR.take():
        show_error(error)


def save_panel(evaluation: Evaluation) -> None:
    own_shelf = shelf()

    def run_file() -> bytes:
        return evaluation_text(own_shelf.with_notes(evaluation)).encode("utf-8", "replace")

    def sentences_file() -> bytes:
        noted = own_shelf.with_notes(evaluation)
        return csv_bytes(*sentence_table(noted.plan, noted.result_at, noted.notes))

    def summary_file() -> bytes:
        summaries = [Summary(list(run.values())) for run in evaluation.runs]
        return csv_bytes(*summary_table(evaluation.plan.setups, summaries))

    with st.container(horizontal=True):
        for label, data, name, kind in (
            ("Save the run with its notes", run_file, "run.json", "application/json"),
            ("Sentences as CSV", sentences_file, "sentences.csv", "text/csv"),
            ("Figures as CSV", summary_file, "figures.csv", "text/csv"),
        ):
            st.download_button(label, data, name, kind, on_click="ignore", icon=":material/download:")
    st.caption(f"Your last {KEPT_EVALUATIONS} runs and your notes are kept until you close or reload this tab.")
    st.markdown("This command repeats it, on all cores:")
    st.code(command_line(evaluation.plan) + " -o run.json", language=None, wrap_lines=True)


def show_omissions(evaluation: Evaluation, job: slow.Job | None) -> None:
    """Every tree that the figures leave out is accounted for here."""
    show_notices(evaluation.plan.notices)
    left = evaluation.plan.size - evaluation.done
    if left and not (job and job.running) and st.button(f"Decode the remaining {left:,}", icon=":material/resume:"):
        resume_run(evaluation)
        st.rerun()


def _open_upload() -> None:
    if upload := st.session_state["run-open"]:
        try:
            file = slow.run(decode_text, upload.getvalue(), upload.name)
            SAVED_CHARACTERS.check(len(file.text), file.name)
            shelf().add(slow.run(read_evaluation, file.text, file.name), is_sweep=True)
        except DtkError as error:
            _OPENING_ERROR.set(error)
