"""Errors: decoders' and parsers' trees against gold trees, and each failure followed to its cause."""

import streamlit as st

from pages.shell.safe_text import errors_shown, literal
from pages.shell.state import visit
from pages.views.errors import addresses, changes, failures, figures, new_run, past_runs, sharing
from pages.views.errors.addresses import VIEW, VIEWS
from pages.views.runs import files
from pages.views.runs.given_vectors import show_vector_notice
from pages.views.runs.opened import ON_SHOW, OpenRun, open_runs
from pages.views.runs.picking import pick
from pages.views.runs.starting import is_under_way, progress_panel
from pages.views.runs.treebank import take_trees_from_open_run
from pages.widgets import controls

RUN_VIEWS = {
    "failures": failures.show,
    "figures": figures.show,
    "changes": changes.show,
    "files": sharing.show,
}


def main() -> None:
    if sharing.SHARED.get():
        show_shared()
        return
    if visit().link is not None:
        with errors_shown():
            addresses.follow_link()
    runs = open_runs()
    with st.container(horizontal=True, vertical_alignment="center", key="errors-head"):
        if ON_SHOW.get() not in runs:
            ON_SHOW.set("example")
        titles = {key: run.title for key, run in runs.items()}
        run = runs[pick(st.selectbox, "Run", ON_SHOW, titles, take_trees_from_open_run, label_visibility="collapsed")]
        figures.headline(run)
    # Always there, so that what appears in it moves nothing in which the visitor is typing.
    with st.container(key="errors-progress"):
        files.show_import_error()
        progress_panel(run.stored)
        show_vector_notice(run)
        others = {each.stored.id: each.stored for each in runs.values() if each.stored.id != run.stored.id}
        if busy := [other.title for other in others.values() if other.is_running and is_under_way(other)]:
            st.caption(literal(f"Also running: {'; '.join(busy)}"))
    view, place = controls.tabs(VIEW, VIEWS)
    with place, errors_shown():
        if view == "new":
            new_run.show()
        elif view == "runs":
            past_runs.show(run)
        elif view == "files" or run.findings.results:
            RUN_VIEWS[view](run)
        else:
            st.caption("The results are stored as they come, and show here when the run ends. You can close this tab.")
    past_runs.storage_warning()
    addresses.describe_in_link(run)


def show_shared() -> None:
    run: OpenRun | None = sharing.shared_run()
    if run is None or run.share is None:
        return
    if run.share.sentence is not None:
        failures.show(run)
        return
    view, place = controls.tabs(VIEW, {name: VIEWS[name] for name in ("failures", "figures")})
    with place:
        RUN_VIEWS[view](run)


with st.container(gap="xsmall"):
    main()
