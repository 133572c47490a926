"""Errors: decode a treebank, and follow each failure to its cause."""

from dataclasses import replace

import streamlit as st

from dtk_core.encoding.settings import DIMENSION
from dtk_core.experiments.reconstruction.plan import SENTENCES
from dtk_core.experiments.reconstruction.results import Result
from dtk_core.experiments.reconstruction.summary import MEASURES, Summary
from pages.shell import parameters
from pages.shell.state import choice_param, number_param
from pages.views.runs import failures, files
from pages.views.runs.picking import pick, remember
from pages.views.runs.shelf import JOB, shelf, start_run
from pages.views.runs.treebank import UPLOADED_TREES, treebank_controls
from pages.widgets import controls
from pages.widgets.job_panel import job_panel
from pages.widgets.settings_panel import decoder_choice, more_settings, setting_control
from pages.work import slow

VIEWS = {"failures": "Failures", "changes": "Compare two runs", "files": "Save and repeat"}
VIEW = choice_param("errors_view", tuple(VIEWS), "failures")
HOW_MANY = number_param("run_limit", replace(SENTENCES, high=UPLOADED_TREES.most))
RUN_DIMENSION = number_param("run_d", DIMENSION, 1024)
"""Lower than elsewhere, so that the first run is quick and has failures of every kind."""
MEANINGS = {
    "exact": "The share of trees that came back whole, tags included.",
    "precision": "Of the brackets found, the share with the right label over the right words. Tags do not count.",
    "recall": "Of the original brackets, the share found. A sentence with no tree finds none.",
    "f1": "The harmonic mean of precision and recall.",
}


def main() -> None:
    set_up()
    job = job_panel(JOB)
    files.show_opening_error()
    own = shelf()
    if job and job.running and not (job.items and job.items[0].done):
        figures_so_far(job)
        return
    if not own.evaluations:
        return
    if own.chosen:
        remember("run", own.chosen)
        own.chosen = None
    run_id = pick(st.selectbox, "Results of the run", "run", own.run_titles(), label_visibility="collapsed")
    live = own.evaluations[run_id[0]]
    evaluation = own.with_notes(live)
    show_figures(list(evaluation.runs[run_id[1]].values()), len(evaluation.plan.sentences))
    files.show_omissions(live, job)
    view, place = controls.tabs(VIEW, VIEWS)
    with place:
        if view == "files":
            files.save_panel(live)
        elif evaluation.runs[run_id[1]]:
            (failures.show_failures if view == "failures" else failures.show_changes)(run_id, evaluation)


def set_up() -> None:
    st.markdown("**Why did it fail?** Decode a treebank, and follow each failure to the cell that lost it.")
    source = treebank_controls(HOW_MANY)
    with st.container(key="decode-settings", horizontal=True, vertical_alignment="center", gap="medium"):
        decoder_choice()
        setup = parameters.current_setup().but(d=controls.slider(RUN_DIMENSION))
        setting_control("p", setup)
        with st.container(horizontal=True, width="content", gap="xsmall"):
            more_settings(setup)
            files.open_button()
            is_asked = st.button("Run", type="primary", disabled=bool(source.obstacle), icon=":material/play_arrow:")
    is_first = slow.current_job(JOB) is None and not shelf().evaluations
    if source.obstacle:
        st.caption(source.obstacle)
    elif is_asked or (is_first and source.selection.sample == "bundled"):
        start_run(source, [setup])


@st.fragment(run_every=1)
def figures_so_far(job: slow.Job) -> None:
    st.caption("Each tree is packed into a vector and decoded again; each failure is then traced to its first cause.")
    if job.items and job.items[0].runs[0]:
        show_figures(list(job.items[0].runs[0].values()), len(job.items[0].plan.sentences))


def show_figures(results: list[Result], planned: int) -> None:
    summary = Summary(results)
    with st.container(horizontal=True, gap="medium", key="errors-figures"):
        decoded = f"of {len(results):,} decoded" + (f" out of {planned:,}" if len(results) < planned else "")
        st.metric("Failures", f"{summary.failures:,}", delta_description=decoded, width=190)
        for measure, title in MEASURES.items():
            interval = "{:.0%} to {:.0%}".format(*summary.interval(measure))
            meaning = f"{MEANINGS[measure]} Below it is its 95% confidence interval."
            st.metric(title, f"{summary.rate(measure):.1%}", delta_description=interval, help=meaning, width=150)


with st.container(gap="xsmall"):
    main()
