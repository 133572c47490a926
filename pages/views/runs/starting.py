"""Starting a run, and watching it."""

from collections.abc import Sequence

import streamlit as st

from dtk_core.decoding.setup import Setup
from dtk_core.experiments.reconstruction.results import Evaluation
from dtk_core.store.runs import AnyEvaluation, Origin, StoredRun, add_run, runs_of
from pages.shell.keeping import workspace
from pages.shell.safe_text import errors_shown
from pages.views.runs.opened import example
from pages.views.runs.titles import plan_title
from pages.views.runs.treebank import Source
from pages.widgets.job_panel import job_panel
from pages.work import slow
from pages.work.stored_runs import carry_on, check_plan, job_name


def start(evaluation: AnyEvaluation, title: str, origin: Origin = "run") -> StoredRun:
    run = add_run(workspace(), evaluation, title, origin)
    try:
        carry_on(run)
    except Exception:
        run.delete()
        raise
    return run


def start_decoding(source: Source, setups: Sequence[Setup], origin: Origin = "run") -> StoredRun:
    with st.spinner("Reading the trees"):
        plan = slow.run(source.plan, setups)
    check_plan(plan)
    return start(Evaluation(plan), plan_title(plan), origin)


def found_or_started(source: Source, setups: Sequence[Setup], origin: Origin = "run") -> tuple[StoredRun, int]:
    """For a link to our own sentences: a run that has these setups already, with the place of the first."""
    for run in (*runs_of(workspace()), example().stored):
        head = run.head
        if head.selection == source.selection and run.origin != "file":
            if origin == "run" and setups[0] in head.setups:
                return run, head.setups.index(setups[0])
            if head.setups == tuple(setups) and run.origin == origin:
                return run, 0
    return start_decoding(source, setups, origin), 0


def is_under_way(run: StoredRun) -> bool:
    job = slow.current_job(job_name(run))
    return job is not None and job.running


def progress_panel(run: StoredRun) -> None:
    """Its progress while it runs, and a way to go on where it has stopped short."""
    left = run.planned - run.done
    if left:
        job_panel(job_name(run))
    if left and not is_under_way(run) and st.button(f"Go on with the remaining {left:,}", icon=":material/resume:"):
        with errors_shown():
            carry_on(run)
            st.rerun()
