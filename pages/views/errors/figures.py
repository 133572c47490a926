"""A run's figures: a line above every tab, and the tables and plots, each to save."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from dtk_core.experiments.review.table import Table
from dtk_core.experiments.systems.tables import unscored_table
from dtk_core.render.documents.error_figures import Section, figure_files, sections, table_latex, zipped
from dtk_core.scenes.blocks import Picture
from pages.shell.safe_text import literal, show_notices, show_table
from pages.views.errors.review_state import sentence_on_show
from pages.views.errors.systems import choose_others, comparison_of, sampling
from pages.views.runs import files
from pages.views.runs.opened import OpenRun
from pages.views.runs.titles import provenance
from pages.widgets.blocks import show_blocks
from pages.work import slow

_UNSCORED_LISTED = 200


def headline(run: OpenRun) -> None:
    rates, sources = run.findings.overall, run.stored.head.sources
    exact, sentences = rates.totals("exact")
    figures = f"<b>{sentences - exact:,} of {sentences:,} wrong</b> · {rates.main_title} {rates.value(rates.main):.1%}"
    if sources and sources.unscored:
        figures += f" · {len(sources.unscored):,} {'split differently' if sources.aligned else 'not scored'}"
    if run.stored.done < run.stored.planned:
        figures = "<b>Not finished</b>"
    st.html(
        f'<div class="dtk-headline">{figures}<small>{escape(provenance(run.stored))}</small></div>', width="content"
    )


def unscored_of(runs: Sequence[OpenRun]) -> Table:
    sources = filter(None, (run.stored.head.sources for run in runs))
    return unscored_table([(pair.place, pair.reason) for each in sources for pair in each.unscored])


def show(run: OpenRun) -> None:
    row = st.container(horizontal=True, vertical_alignment="center")
    with row:
        runs = choose_others(run)
    comparison, notes, how_sampled = comparison_of(runs), run.all_notes, sampling()
    index = sentence_on_show(run, "changes" if runs[1:] else "failures")
    index = index if index in comparison.systems[0].results else None
    with row:
        files.download(
            "All for a paper", lambda: zipped(figure_files(comparison, notes, how_sampled, index)), "errors.zip",
            "application/zip", type="primary",
            help="Every table and plot as SVG, CSV and LaTeX, the trees of the sentence that you last moved to, "
            "and page.tex, which shows them all.",
        )  # fmt: skip
    for section in slow.run(sections, comparison, notes, how_sampled):
        _show_section(section)
    show_notices(dict.fromkeys(notice for each in runs for notice in each.stored.head.notices))
    if (unscored := unscored_of(runs)).rows:
        st.markdown(f"**{unscored.title}**")
        show_table(unscored.header, unscored.rows[:_UNSCORED_LISTED])
        if len(unscored.rows) > _UNSCORED_LISTED:
            st.caption(f"These are the first {_UNSCORED_LISTED}. The report, under “Share and export”, lists all.")


def _show_section(section: Section) -> None:
    table, plot, needs_table = section

    def save(label: str, suffix: str, kind: str, data: str | bytes) -> None:
        files.download(label, lambda: data, table.name + suffix, kind, type="tertiary", key=f"{table.name}{suffix}")

    with st.container(border=True, gap="xsmall", key=f"errors-section-{table.name}"):
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            st.markdown(f"**{literal(table.title)}**", width="stretch")
            if plot:
                save("SVG", ".svg", "image/svg+xml", plot.figure.svg)
            save("CSV", ".csv", "text/csv", table.csv)
            save("LaTeX", ".tex", "application/x-tex", table_latex(table))
        with st.container(horizontal=True, gap="medium"):
            if plot:
                with st.container(width=plot.figure.width):
                    show_blocks([Picture(plot.figure, f"errors-plot-{table.name}", saveable=False)])
            if needs_table:
                with st.container(width="content"):
                    show_table(table.header, table.rows)
        if table.caption:
            st.caption(literal(table.caption))
