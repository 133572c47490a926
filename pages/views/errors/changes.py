"""Systems side by side: where the open run is better or worse than the baseline, and whether by more than chance."""

import streamlit as st

from dtk_core.base.wording import counted
from dtk_core.experiments.review.table import signed
from dtk_core.experiments.systems.comparison import SystemComparison
from dtk_core.experiments.systems.tables import gap_text, p_text
from pages.shell.safe_text import errors_shown, literal
from pages.views.errors.review import Pile, review
from pages.views.errors.systems import OTHERS, candidates, choose_others, compared_runs, comparison_of
from pages.views.runs.opened import OpenRun, leave_if_closed


@st.fragment
def show(run: OpenRun) -> None:
    leave_if_closed(run)
    others = candidates(run)
    if not others:
        st.info("Make another run under “New run”. This tab then shows where it is better, and where it is worse.")
        return
    with errors_shown():
        if OTHERS.get() != [] and not compared_runs(run)[:-1]:
            OTHERS.set([next(iter(others))])
        row = st.container(horizontal=True, vertical_alignment="center", key="errors-filters")
        with row:
            runs = choose_others(run)
        if len(runs) == 1:
            st.info("Choose a run to compare this one with.")
            return
        comparison = comparison_of(runs)
        row.markdown(_summary(comparison), width="stretch")
        review("changes", run, comparison, _piles(comparison))


def _summary(comparison: SystemComparison) -> str:
    first, last = comparison.rates[0], comparison.rates[-1]
    gap, title = comparison.differences[-1][first.main], first.main_title
    before, after = (f"{100 * rates.value(first.main):.1f}" for rates in (first, last))
    p = p_text(gap.p) if gap.p < 0.001 else f"= {p_text(gap.p)}"
    shared = f" On the {counted(len(first.counts['exact']), 'shared sentence')}." * (
        comparison.unshared > 0 and not comparison.is_recounted
    )
    change = literal(f"{title} {before} ({comparison.labels[0]}) → {after} ({comparison.labels[-1]})")
    return f"**{change}**: {gap_text(gap)}, p {p} in a paired test of {title}.{shared}"


def _piles(comparison: SystemComparison) -> list[Pile]:
    """After the three groups come the kinds of error, each with its part of the difference."""
    (better, worse, same, _), title = comparison.changes, comparison.rates[0].main_title
    exact = {at for at in same if all(system.results[at].exact for system in comparison.systems)}
    piles = [
        Pile(f"Better in {title}: {comparison.labels[-1]}", better),
        Pile(f"Worse in {title}: {comparison.labels[-1]}", worse),
        Pile(f"The same in {title}", [*(at for at in same if at not in exact), *sorted(exact)]),
    ]
    return piles + [Pile(it.kind, it.sentences, remark=str(signed(it.gain))) for it in comparison.gains_by_kind]
