"""Two trees in one vector, added or blended."""

from itertools import groupby

import streamlit as st

from dtk_core.course.examples import SECOND_EXAMPLE
from dtk_core.course.parameters import MIXES, PAGE_BLEND
from dtk_core.decoding.attempt import Attempt
from dtk_core.experiments.mixing import Blended, blends, mixed
from dtk_core.render.scenes.decoding import Outcome, decoded, share_text
from dtk_core.trees.tree import Tree
from pages.shell.safe_text import errors_shown, show_table
from pages.shell.state import choice_param, number_param
from pages.views.decode.results import show_verdict
from pages.widgets import controls
from pages.widgets.tree_input import tree_input
from pages.widgets.tree_view import show_comparison
from pages.work import slow
from pages.work.decoding_runs import check_size

MIX = choice_param("mix", tuple(MIXES), "sum", "Put both into one vector")
SHARE = number_param("blend", PAGE_BLEND)
_BLEND_BUDGET = 0.15
"""No tree reproduces a blend, so a search would spend all it is given, at every stop."""
_READINGS = {0: "the first tree", 1: "the second tree", None: "neither tree"}


def two_trees_panel(attempt: Attempt) -> None:
    other = tree_input("_b", "A second sentence or tree, or another reading of the first", SECOND_EXAMPLE)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
        is_sum = controls.choice(MIX, MIXES) == "sum"
        if not is_sum:
            controls.slider(SHARE, width=420)
    with errors_shown():
        check_size(len(attempt.words) + other.width, attempt.encoder.d)
        if is_sum:
            _show_sum(attempt, other)
        else:
            _show_blends(attempt, other)


def _show_sum(attempt: Attempt, other: Tree) -> None:
    done = _sum(attempt, other)
    show_verdict(done)
    told = ", and the words of one sentence after the other's" * attempt.record.needs_words
    st.caption(f"The decoder gets the two vectors added up{told}. It is not told that there are two trees.")
    show_comparison(None, done.result.tree, "sum", done.result.pieces, is_sum=len(done.result.trees) > 1)


def _show_blends(attempt: Attempt, other: Tree) -> None:
    with st.spinner("Decoding each blend"):
        stops = _blends(attempt.but(budget=min(attempt.settings.budget, _BLEND_BUDGET)), other)
    shown = min(stops, key=lambda stop: abs(stop.share - SHARE.get()))
    runs = [(reading, [stop.share for stop in run]) for reading, run in groupby(stops, lambda stop: stop.reading)]
    ranges = (
        f"{_READINGS[reading]} " + (f"from {at[0]:g} to {at[-1]:g}" if at[1:] else f"at {at[0]:g}")
        for reading, at in runs
    )
    st.markdown(
        f"**At {shown.share:g}, {_READINGS[shown.reading]} comes back.** The decoder gives {', '.join(ranges)}."
    )
    if shown.result.decoder != attempt.decoder:
        st.caption(f"The two sentences differ, so this uses the {shown.result.decoder} decoder.")
    show_table(
        ["Blend", *(f"{stop.share:g}" for stop in stops)],
        [
            ["Comes back", *({0: "first", 1: "second", None: "–"}[stop.reading] for stop in stops)],
            ["Distance", *("–" if (gap := stop.result.distance) is None else share_text(gap) for stop in stops)],
        ],
    )
    show_comparison(None, shown.result.tree, "blend", shown.result.pieces, is_sum=len(shown.result.trees) > 1)


@slow.shared(32)
def _sum(attempt: Attempt, other: Tree) -> Outcome:
    return decoded(mixed(attempt, other), False, slow.give_way)


@slow.shared(32)
def _blends(attempt: Attempt, other: Tree) -> list[Blended]:
    return blends(attempt, other, progress=slow.give_way)
