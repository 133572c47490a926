"""A treebank sweep's curves and tables, beside the paper's where it has any."""

from collections.abc import Sequence

import streamlit as st

from dtk_core.experiments.reconstruction import paper
from dtk_core.experiments.reconstruction.axes import AXES, LENGTH, LENGTH_BAND
from dtk_core.experiments.reconstruction.plan import Plan
from dtk_core.experiments.reconstruction.results import Evaluation
from dtk_core.experiments.reconstruction.summary import MEASURES
from dtk_core.experiments.reconstruction.sweeps import Spot, paper_spots, sweep_spots
from dtk_core.experiments.reconstruction.tables import varying_settings
from dtk_core.render.plots.reconstruction import sweep_curves, value_title
from dtk_core.store.runs import StoredRun
from dtk_core.trees.grammars.grammar import Grammar
from pages.shell.parameters import DECODER_TITLES
from pages.shell.safe_text import show_table
from pages.shell.slots import InputSlot
from pages.shell.state import choice_param
from pages.views.errors.failures import focus_on
from pages.views.runs.opened import OpenRun
from pages.views.runs.picking import pick
from pages.widgets import controls
from pages.widgets.figures import is_dark, show_plot
from pages.widgets.host import open_page

MEASURE = choice_param("measure", tuple(MEASURES), "exact", "Measure")
_FIXED_AT = InputSlot("curves at", 2.0)
_PAPERS_AXES = ("d", "p")


def show_results(run: StoredRun, wanted: tuple[str, str]) -> None:
    setups = run.head.setups
    findings = [OpenRun(run, index).findings for index in range(len(setups))]
    plan = Plan(tuple(findings[0].sentences), Grammar(frozenset()), setups)
    varied = varying_settings(setups)
    axes = _axes_shown(wanted, [name for name in AXES if name in varied])
    if axes != wanted:
        st.caption(f"This sweep does not vary the {AXES[wanted[0]].label}. Press “Run the sweep” for one that does.")
    with (row := st.container(horizontal=True, vertical_alignment="bottom", gap="medium")):
        measure = controls.choice(MEASURE, MEASURES)
    ours = sweep_spots(Evaluation(plan, [dict(each.results) for each in findings]), measure, axes)
    if not ours:
        return
    papers = paper_spots(measure, axes)
    titles = {value: value_title(axes[1], value) for value in sorted({spot.place[1] for spot in ours})}
    with row:
        at = pick(st.segmented_control, f"At {AXES[axes[1]].label}", _FIXED_AT.of(axes[1]), titles, required=True)
    curves = [[spot for spot in spots if spot.place[1] == at] for spots in (ours, papers)]
    figure = sweep_curves(curves[0], curves[1], axes[0], MEASURES[measure], DECODER_TITLES, is_dark())
    event = show_plot(figure, "sweep-curves", on_select="rerun", selection_mode="points")
    for clicked in event.selection.points[:1]:
        if 0 <= (place_in_curves := clicked.get("customdata", -1)) < len(curves[0]):
            _open_failures(run, curves[0][place_in_curves], axes)
    others = set(varied) - {"decoder", "lexicalized", *axes}
    aside = f" Only the first {' and '.join(sorted(others))} is shown; the CSV has every run." if others else ""
    beside = (
        f"The paper's figures were {paper.CONDITIONS}. The sentences and the grammar differ, so this is no replication."
    )
    st.caption(
        f"Bars and brackets are 95% confidence intervals. {beside * bool(papers)} "
        f"Click a point for its failures; the Errors page lists them all.{aside}"
    )
    _show_tables(ours, papers, measure, axes)


def show_papers_tables() -> None:
    with st.expander("The paper's Tables 1 to 5"):
        st.caption(f"Ferrone, Zanzotto and Carreras; {paper.CONDITIONS}.")
        for measure in ("exact", "precision", "recall"):
            _show_tables([], paper_spots(measure, _PAPERS_AXES), measure, _PAPERS_AXES)


def _axes_shown(wanted: tuple[str, str], varied: Sequence[str]) -> tuple[str, str]:
    """A past or imported sweep may vary other things than the form now does."""
    others = [name for name in varied if name not in wanted]
    if not others or wanted[0] in (*varied, LENGTH):
        return wanted
    return others[0], next(name for name in (*varied, *wanted) if name != others[0])


def _open_failures(run: StoredRun, spot: Spot, axes: tuple[str, str]) -> None:
    longest = int(spot.place[axes.index(LENGTH)]) if LENGTH in axes else 0
    focus_on(OpenRun(run, spot.run or 0), longest and longest - LENGTH_BAND + 1, longest)
    open_page("errors")


def _show_tables(ours: Sequence[Spot], papers: Sequence[Spot], measure: str, axes: tuple[str, str]) -> None:
    """A table for each decoder, lexicalised and not: of our figures with the paper's beside them, or of the paper's."""
    printed = {spot[:3]: spot.value for spot in papers}
    with st.container(horizontal=True, gap="large"):
        for decoder, lexicalized in dict.fromkeys(spot[:2] for spot in ours or papers):
            own = {spot.place: spot for spot in ours or papers if spot[:2] == (decoder, lexicalized)}
            number, columns = papers and paper.table_number(decoder, measure), sorted({place[1] for place in own})
            is_beside = bool(ours and number)
            header = [AXES[axes[0]].symbol]
            for column in columns:
                header += [f"{AXES[axes[1]].symbol} = {value_title(axes[1], column)}", *["paper"] * is_beside]
            rows = []
            for row in sorted({place[0] for place in own}):
                rows.append([value_title(axes[0], row)])
                for column in columns:
                    theirs = printed.get((decoder, lexicalized, (row, column)))
                    rows[-1] += [_cell(own.get((row, column))), *[f"{theirs:.1%}" if theirs else "–"] * is_beside]
            words = "lexicalised" if lexicalized else "unlexicalised"
            with st.container(width="content", gap="xxsmall"):
                source = f" (the paper's Table {number})" if number else ""
                st.markdown(f"**{DECODER_TITLES[decoder]}, {words}**  \n{MEASURES[measure]}{source}")
                show_table(header, rows)


def _cell(spot: Spot | None) -> str:
    if spot is None:
        return "–"
    return f"{spot.value:.1%}" + (
        " ({:.0f}–{:.0f})".format(*(100 * end for end in spot.interval)) if spot.interval else ""
    )
