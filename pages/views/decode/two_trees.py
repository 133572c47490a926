"""Two trees in one vector, added or blended."""

from collections.abc import Sequence
from itertools import groupby

import streamlit as st

from dtk_core.course.examples import SECOND_EXAMPLE
from dtk_core.course.parameters import MIXES, PAGE_BLEND
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.mixing import Blended, blends, mixed
from dtk_core.encoding.settings import BLEND
from dtk_core.render.scenes.decoding import Outcome, decoded, share_text
from dtk_core.trees.tree import Tree
from pages.shell.safe_text import errors_shown, show_table
from pages.shell.state import choice_param, number_param
from pages.views.decode.results import show_verdict
from pages.widgets import controls
from pages.widgets.tree_input import tree_input
from pages.widgets.tree_view import show_comparison
from pages.work import slow
from pages.work.decoding_runs import check_size, run_search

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
    # The paper's decoders look for one tree, and would find the same reading of a sentence twice.
    attempt = attempt.but(decoder="residual") if attempt.record.needs_rules else attempt
    done = _sum(attempt, other)
    show_verdict(done)
    told = ", and both sentences' words in a row" * attempt.record.needs_words
    st.caption(f"The {attempt.decoder} decoder gets the two vectors added up{told}. Nothing says that there are two.")
    show_comparison(None, done.result.tree, "sum", done.result.pieces, is_sum=len(done.result.trees) > 1)


def _show_blends(attempt: Attempt, other: Tree) -> None:
    is_quick = _has_words(attempt, other)
    shares = tuple(sorted({*BLEND.steps, SHARE.get()})) if is_quick else (SHARE.get(),)
    with st.spinner("Decoding"):
        stops = _blends(attempt.but(budget=min(attempt.settings.budget, _BLEND_BUDGET)), other, shares)
    shown = stops[shares.index(SHARE.get())]
    outcome = f"**At {shown.share:g}, the {shown.result.decoder} decoder gives {_READINGS[shown.reading]}.**"
    if is_quick:
        st.markdown(f"{outcome} All the way: {_ranges(stops)}.")
        gaps = ("–" if (gap := stop.result.distance) is None else share_text(gap) for stop in stops)
        winners = ({0: "first", 1: "second", None: "–"}[stop.reading] for stop in stops)
        show_table(["Blend", *(f"{share:g}" for share in shares)], [["Comes back", *winners], ["Distance", *gaps]])
    else:
        st.markdown(outcome + " The two sentences differ, so it is told no words." * (other.words != attempt.words))
    show_comparison(None, shown.result.tree, "blend", shown.result.pieces, is_sum=len(shown.result.trees) > 1)


def _ranges(stops: Sequence[Blended]) -> str:
    ranges = []
    for reading, run in groupby(stops, lambda stop: stop.reading):
        first, *more = (f"{stop.share:g}" for stop in run)
        ranges.append(f"{_READINGS[reading]} " + (f"from {first} to {more[-1]}" if more else f"at {first}"))
    return ", ".join(ranges)


@slow.shared(32)
def _sum(attempt: Attempt, other: Tree) -> Outcome:
    return run_search(attempt.record.needs_words, lambda: decoded(mixed(attempt, other), False, slow.give_way))


@slow.shared(32)
def _blends(attempt: Attempt, other: Tree, shares: tuple[float, ...]) -> list[Blended]:
    return run_search(_has_words(attempt, other), lambda: blends(attempt, other, shares, slow.give_way))


def _has_words(attempt: Attempt, other: Tree) -> bool:
    """Whether the decoder of a blend is given any."""
    return attempt.record.needs_words and other.words == attempt.words
