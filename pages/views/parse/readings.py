"""A sentence's readings: which one is on show, how it differs from another, and the list of the best."""

from html import escape
from typing import Any

import streamlit as st

from dtk_core.base.settings import Setting
from dtk_core.charts.cky_trace import count_text
from dtk_core.charts.readings import Reading, parting
from dtk_core.render.trees.comparison import rival_looks
from dtk_core.trees.cfg import Production, probability_text
from pages.shell.safe_text import literal, show_table
from pages.shell.state import Param, number_param
from pages.widgets import controls
from pages.widgets.tree_view import show_tree
from pages.work.parsing_runs import READINGS_LISTED, Parsed

READING = number_param("reading", Setting("reading", "reading", 1, 1, READINGS_LISTED, ""))
AGAINST = number_param("against", Setting("beside reading", "beside reading", 2, 1, READINGS_LISTED, ""))
_MOST_BUTTONS = 5


def chosen_ranks(done: Parsed) -> tuple[int, int | None]:
    """From 1: the reading on show, and another to set beside it."""
    ranks = range(1, len(done.readings) + 1)
    first = READING.get() if READING.get() in ranks else 1
    others = [rank for rank in (AGAINST.get(), *ranks[:2]) if rank in ranks and rank != first]
    return first, others[0] if others else None


def show_verdict(done: Parsed) -> None:
    parses = done.parses
    if done.failure:
        mark, text = '<span class="dtk-mark bad">✗ No parse</span>', done.failure.explanation
    else:
        mark = f'<span class="dtk-mark good">✓ {count_text(parses.count)} parse{"s" * (parses.count > 1)}</span>'
        rank, _ = chosen_ranks(done)
        probability = done.readings[rank - 1].probability
        text = (
            ""
            if probability is None or parses.inside is None
            else (
                f"Reading {rank} has probability {probability_text(probability)}. "
                f"Inside probability: {probability_text(parses.inside)}."
            )
        )
    st.html(f'<p class="dtk-verdict" role="status">{mark}<span>{escape(text)}</span></p>')


def rank_choice(param: Param[int], rank: int, done: Parsed, **options: Any) -> None:
    ranks = list(range(1, len(done.readings) + 1))
    arguments = controls.bound(param, lambda _: rank) | options
    if len(ranks) <= _MOST_BUTTONS:
        st.segmented_control(options=ranks, default=rank, required=True, **arguments)
    else:
        st.selectbox(options=ranks, index=rank - 1, width=90, **arguments)


def show_readings(done: Parsed) -> None:
    first, second = chosen_ranks(done)
    one = done.readings[first - 1]
    if second is None:
        show_tree(one.tree, "reading-first", title="The one reading")
        return
    other = done.readings[second - 1]
    fork, other_fork = parting(one.tree, other.tree), parting(other.tree, one.tree)
    assert fork and other_fork
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        if len(done.readings) > 2:
            rank_choice(AGAINST, second, done)
        words = " ".join(done.parses.words[fork.start : fork.end])
        rules = f"{Production.of(fork.node)} against {Production.of(other_fork.node)}"
        rules = (
            "the same rule, split in two ways" if Production.of(fork.node) == Production.of(other_fork.node) else rules
        )
        st.markdown(f"They part in cell **[{fork.start}, {fork.end}]**, over {literal(f'“{words}”: {rules}')}.")
    with st.container(horizontal=True, gap="medium", key="rival-readings"):
        for key, rank, (tree, _), rival, node in (
            ("first", first, one, other, fork),
            ("second", second, other, one, other_fork),
        ):
            with st.container():
                st.markdown(_title(rank, done.readings[rank - 1]), text_alignment="center")
                show_tree(tree, f"reading-{key}", rival_looks(tree, rival.tree, node), f"Reading {rank}")
    st.caption("◆ where they part  ·  ≠ a phrase that the other reading lacks", text_alignment="center")
    _show_list(done)


def _title(rank: int, reading: Reading) -> str:
    return f"**Reading {rank}**" + (
        "" if reading.probability is None else f" · {probability_text(reading.probability)}"
    )


def _show_list(done: Parsed) -> None:
    inside, listed = done.parses.inside, len(done.readings)
    if inside:
        rows = [
            [rank, probability_text(probability), f"{probability / inside:.1%}", tree]
            for rank, (tree, probability) in enumerate(done.readings, 1)
            if probability is not None
        ]
        show_table(["Reading", "Probability", "Share", "Tree"], rows)
    else:
        show_table(["Reading", "Tree"], [[rank, each.tree] for rank, each in enumerate(done.readings, 1)])
    if done.parses.count > listed:
        st.caption(f"The first {listed} of {count_text(done.parses.count)}. `dtk cky --best N` lists more.")
