"""Handing a run on: a read-only link that can be withdrawn, a report, and files."""

import streamlit as st

from dtk_core.experiments.systems.comparison import SystemComparison
from dtk_core.render.documents.error_report import error_report
from dtk_core.store.notes import notes_of
from dtk_core.store.runs import add_run, runs_of
from dtk_core.store.shares import WITHDRAWN, Share, open_share, share, shares_of, withdraw
from pages.shell.browser_key import the_store
from pages.shell.keeping import workspace
from pages.shell.links import page_address
from pages.shell.safe_text import as_sentence, errors_shown, literal
from pages.shell.state import text_param
from pages.views.errors.figures import headline, unscored_of
from pages.views.errors.systems import sampling
from pages.views.runs import files
from pages.views.runs.opened import ON_SHOW, OpenRun, leave_if_closed
from pages.views.runs.titles import provenance

SHARED = text_param("shared")
_WHO_SEES_WHAT = "Whoever has the link can read {}, with your tags and notes as they change, and can alter nothing."


def shared_run() -> OpenRun | None:
    found = open_share(the_store(), SHARED.get())
    run = OpenRun(found.run, found.setup, found) if found else None
    with st.container(horizontal=True, vertical_alignment="center", key="errors-head"):
        if run and found:
            st.markdown(f"**Shared with you, to read:** {literal(run.title)}", width="stretch")
            if found.sentence is None:
                headline(run)
            else:
                st.caption(literal(provenance(run.stored)), width="content")
        else:
            st.warning(as_sentence(WITHDRAWN))
        st.button("Your own runs", on_click=SHARED.set, args=("",))
    return run


def show(run: OpenRun) -> None:
    links, exports = st.columns(2, gap="large")
    with links, errors_shown():
        st.markdown("**A read-only link**")
        st.caption(_WHO_SEES_WHAT.format("this run") + " To share one sentence, use Share beside it.")
        shares = [each for each in shares_of(run.stored) if each.setup == run.index]
        if all(each.sentence is not None for each in shares) and st.button("Share this run", icon=":material/link:"):
            _share(run, None)
            st.rerun()
        for each in shares:
            _show_link(each, "The whole run" if each.sentence is None else f"Sentence {each.sentence + 1:,}")
    with exports:
        st.markdown("**Files**")
        own, findings, how_sampled = workspace(), run.findings, sampling()
        unscored = unscored_of([run])
        about = [f"DTK Explorer. {provenance(run.stored)}.", *run.stored.head.notices]

        def report() -> str:
            alone = SystemComparison.of([run.title], [findings])
            return error_report(run.title, about, alone, notes_of(own), how_sampled, unscored)

        files.download("Report for a colleague", report, "report.html", "text/html", type="primary")
        st.caption("One HTML file with the figures, the trees and your notes. It opens anywhere, with no network.")
        files.export_buttons(run.stored)
        files.show_command(run.stored)


@st.dialog("Share this sentence")
def sentence_dialog(run: OpenRun, index: int) -> None:
    leave_if_closed(run)
    st.caption(_WHO_SEES_WHAT.format("this one sentence"))
    run = _own_copy(run) or run
    with errors_shown():
        if made := next((each for each in shares_of(run.stored) if each[2:] == (run.index, index)), None):
            _show_link(made, f"Sentence {index + 1:,}")
        elif st.button("Make the link", type="primary", icon=":material/link:"):
            _share(run, index)
            st.rerun(scope="fragment")


def _share(run: OpenRun, sentence: int | None) -> None:
    if run.stored.origin == "example":
        # A link has to belong to someone's run, and the example is nobody's.
        run = _own_copy(run) or OpenRun(
            add_run(workspace(), run.stored.evaluation(), f"Your copy. {run.title}", "file")
        )
        ON_SHOW.set(run.key)
    share(run.stored, run.index, sentence)


def _own_copy(run: OpenRun) -> OpenRun | None:
    copies = (each for each in runs_of(workspace()) if each.title == f"Your copy. {run.title}")
    return next(map(OpenRun, copies), None) if run.stored.origin == "example" else None


def _show_link(shared: Share, title: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(title, width="stretch")
        st.button("Withdraw", key=f"withdraw-{shared.token}", on_click=withdraw, args=(shared,))
    st.code(f"{page_address()}?{SHARED.name}={shared.token}", language=None, wrap_lines=True)
