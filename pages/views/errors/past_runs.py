"""A visitor's runs, to open, rename, compare and delete; and how their work is kept."""

from collections.abc import Callable

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.wording import counted
from dtk_core.store.database import EXPIRY_DAYS
from dtk_core.store.exchange import work_text
from dtk_core.store.notes import notes_of
from dtk_core.store.runs import TITLE_CHARACTERS, StoredRun, runs_of
from pages.shell.browser_key import browser_key
from pages.shell.keeping import why_unsaved, workspace
from pages.shell.safe_text import as_sentence, literal
from pages.shell.state import visit
from pages.views.errors.addresses import VIEW
from pages.views.errors.review_actions import delete_all_notes
from pages.views.errors.systems import OTHERS
from pages.views.runs import files
from pages.views.runs.opened import ON_SHOW, OpenRun
from pages.views.runs.starting import is_under_way
from pages.views.runs.titles import provenance
from pages.views.runs.treebank import take_trees_from_open_run
from pages.work import slow
from pages.work.stored_runs import job_name

_RUNS_LISTED = 10


def show(on_show: OpenRun) -> None:
    own = workspace()
    runs = runs_of(own)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(_how_it_is_kept(), width="stretch")
        files.import_button(lambda: VIEW.set("failures"))
        files.download("Export everything", lambda: work_text(own), "dtk-work.json", "application/json")
        if noted := len(notes_of(own)):
            with st.popover("Delete all notes"):
                st.caption(f"This erases your error tags and notes on {counted(noted, 'sentence')}, in every run.")
                st.button("Delete them", on_click=_told(delete_all_notes), type="primary")
    if not runs:
        st.info("Your runs will be listed here. Start one under “New run”, or import a file.")
    first = 0
    if len(runs) > _RUNS_LISTED:
        starts = range(0, len(runs), _RUNS_LISTED)
        first = st.selectbox("Runs", starts, format_func=lambda at: f"From number {at + 1} of {len(runs)}", width=240)
    for run in runs[first : first + _RUNS_LISTED]:
        _show_run(run, is_on_show=run.id == on_show.stored.id)


def _how_it_is_kept() -> str:
    own = workspace()
    if why := why_unsaved():
        return literal(f"{as_sentence(why)} Export your work, or it will be lost.")
    ending = (
        f"Clearing its cookies locks you out of them, and they are deleted {EXPIRY_DAYS} days after your last visit."
        if own.expires
        else "For another browser, or after clearing cookies, `dtk work --to FOLDER` saves them as a file to import."
    )
    return (
        "Runs, uploads, tags and notes are kept as they happen, for this browser alone. "
        f"They take {own.bytes_used / 1e6:,.1f} of your {own.quota / 1e6:,.0f} MB. {ending}"
    )


def storage_warning() -> None:
    if browser_key() is None:
        st.caption(
            ":orange[⚠] This browser sent no cookie, so your work ends with this tab. Export it under Past runs."
        )
    elif workspace().store.is_temporary:
        st.caption(
            ":orange[⚠] The data folder is temporary, and the system may clear it. Export your work under Past runs."
        )


def _show_run(run: StoredRun, is_on_show: bool) -> None:
    name_key = f"run-name-{run.id}"

    def rename() -> None:
        run.rename(" ".join(st.session_state[name_key].split()) or run.title)

    def open_it() -> None:
        ON_SHOW.set(OpenRun(run).key)
        take_trees_from_open_run()
        VIEW.set("failures")

    def compare() -> None:
        OTHERS.set([OpenRun(run).key])
        VIEW.set("changes")

    def delete() -> None:
        if job := slow.current_job(job_name(run)):
            job.cancel()
        run.delete()

    with st.container(border=True, gap="xxsmall", key=f"past-run-{run.id}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text_input(
                "The run's name", run.title, TITLE_CHARACTERS.most, name_key, on_change=_told(rename),
                label_visibility="collapsed", icon=":material/edit:",
            )  # fmt: skip
            st.button("Open", key=f"open-{run.id}", on_click=open_it)
            st.button(
                "Compare", key=f"compare-{run.id}", on_click=compare, disabled=is_on_show, help="With the open run"
            )
            with st.popover("Delete"):
                st.caption("Its results and its shared links go. Your tags and notes stay with their trees.")
                st.button("Delete this run", key=f"delete-{run.id}", on_click=_told(delete), type="primary")
        state = "running" if is_under_way(run) else "stopped"
        unfinished = f" ({state}, {run.planned - run.done:,} to go)" * (run.done < run.planned)
        settings = f" in {len(run.head.setups):,} settings" * (len(run.head.setups) > 1)
        st.caption(literal(f"{run.failed:,} of {run.done:,} wrong{settings}{unfinished}. {provenance(run)}."))


def _told(change: Callable[[], None]) -> Callable[[], None]:
    """A callback has no place on the page for an error, so the frame shows it."""

    def attempt() -> None:
        try:
            change()
        except DtkError as error:
            visit().complaints.append(as_sentence(error))

    return attempt
