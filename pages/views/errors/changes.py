"""Two runs side by side: what a change fixed, and what it broke."""

import streamlit as st

from dtk_core.experiments.reconstruction.breakdown import compare_results
from dtk_core.experiments.reconstruction.summary import MEASURES, Summary
from pages.shell.safe_text import errors_shown, show_table
from pages.shell.slots import InputSlot
from pages.views.errors.review import Pile, review
from pages.views.runs.opened import OpenRun, leave_if_closed, open_runs
from pages.views.runs.picking import pick

OTHER = InputSlot("run to compare with", "")


@st.fragment
def show(run: OpenRun) -> None:
    leave_if_closed(run)
    others = {key: other for key, other in open_runs().items() if key != run.key}
    if not others:
        st.info("Make another run under “New run”. This tab then shows what the change fixed, and what it broke.")
        return
    with errors_shown():
        row = st.container(horizontal=True, vertical_alignment="center")
        with row:
            st.markdown("Compared with", width="content")
            titles = {key: other.title for key, other in others.items()}
            other = others[pick(st.selectbox, "Compared with the run", OTHER, titles, label_visibility="collapsed")]
        then, now = other.findings, run.findings
        changes = compare_results(then.sentences, then.results, now.sentences, now.results)
        shared = changes.fixed + changes.broken + changes.still_failing + changes.still_exact
        if not shared:
            st.info("These two runs have no sentence in common.")
            return
        before, after = Summary(then.results[at] for at, _ in shared), Summary(now.results[at] for _, at in shared)
        chance = "under 0.1%" if changes.chance < 0.001 else f"{changes.chance:.1%}"
        unshared = f" {changes.unshared:,} sentences are in only one of the runs." if changes.unshared else ""
        with row, st.popover(f"Exact: from {before.rate('exact'):.1%} to {after.rate('exact'):.1%}"):
            show_table([f"On {len(shared):,} shared sentences", "That run", "This run"], _rows(before, after))
            st.caption(f"Two equally good runs would differ this much {chance} of the time (McNemar's test).{unshared}")
        piles = [
            Pile("Fixed, shown as they failed", other, [at for at, _ in changes.fixed]),
            Pile("Broke", run, [at for _, at in changes.broken]),
            Pile("Still failing", run, [at for _, at in changes.still_failing]),
        ]
        review("changes", [pile for pile in piles if pile.failed] or piles, {})


def _rows(before: Summary, after: Summary) -> list[tuple[object, ...]]:
    rates = [(title, f"{before.rate(name):.1%}", f"{after.rate(name):.1%}") for name, title in MEASURES.items()]
    causes = [(it.description, before.causes[it], after.causes[it]) for it in before.causes | after.causes]
    errors = [(it.description, before.errors[it], after.errors[it]) for it in before.errors | after.errors]
    return [*rates, *causes, *errors]
