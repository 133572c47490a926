"""A run's figures: a line above every tab, and the tables."""

from html import escape

import streamlit as st

from dtk_core.experiments.review.figure_tables import breakdown_tables, measures_table
from pages.shell.safe_text import show_notices, show_table
from pages.views.runs.opened import OpenRun
from pages.views.runs.titles import provenance
from pages.work import slow

_UNSCORED_LISTED = 200


def headline(run: OpenRun) -> None:
    score, head = run.findings.score, run.stored.head
    figures = f"<b>{score.sentences - score.exact_sentences:,} of {score.sentences:,} wrong</b> · F1 {score.f1:.1%}"
    if head.sources and head.sources.unscored:
        figures += f" · {len(head.sources.unscored):,} not scored"
    if run.stored.done < run.stored.planned:
        figures = "<b>Not finished</b>"
    st.html(
        f'<div class="dtk-headline">{figures}<small>{escape(provenance(run.stored))}</small></div>', width="content"
    )


def show(run: OpenRun) -> None:
    findings, head = run.findings, run.stored.head
    *counts, by_length, by_label = slow.run(breakdown_tables, findings, run.notes)
    columns = (counts, [measures_table(findings), by_length], [by_label])
    with st.container(horizontal=True, gap="medium", key="errors-tables"):
        for tables in filter(None, columns):
            with st.container(width="content"):
                for table in tables:
                    show_table(*table)
    st.caption(
        "Exact match asks for the whole tree, tags included. Precision, recall and F1 count brackets: a label with the "
        "words that it covers. An error is one edit that repairs the tree, however many brackets that mends."
    )
    show_notices(head.notices)
    if unscored := head.sources and head.sources.unscored:
        st.markdown(f"**Not scored: {len(unscored):,}**")
        show_table(("Place", "Why"), [(each.place, each.reason) for each in unscored[:_UNSCORED_LISTED]])
        if len(unscored) > _UNSCORED_LISTED:
            st.caption(f"These are the first {_UNSCORED_LISTED}. The report, under “Share and export”, lists all.")
