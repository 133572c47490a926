"""Which reading is on show, and which stands beside it."""

from typing import Any

import streamlit as st

from dtk_core.course import parameters as declared
from dtk_core.render.scenes.parsing import Parsed, readings_scene
from pages.shell.state import Param, number_param
from pages.widgets import controls
from pages.widgets.blocks import show_blocks

READING = number_param("reading", declared.READING)
AGAINST = number_param("against", declared.AGAINST)
_MOST_BUTTONS = 5


def chosen_ranks(done: Parsed) -> tuple[int, int | None]:
    return done.ranks(READING.get(), AGAINST.get())


def rank_choice(param: Param[int], rank: int, done: Parsed, **options: Any) -> None:
    ranks = list(range(1, len(done.readings) + 1))
    arguments = controls.bound(param, lambda _: rank) | options
    if len(ranks) <= _MOST_BUTTONS:
        st.segmented_control(options=ranks, default=rank, required=True, **arguments)
    else:
        st.selectbox(options=ranks, index=rank - 1, width=90, **arguments)


def show_readings(done: Parsed) -> None:
    first, second = chosen_ranks(done)
    if second and len(done.readings) > 2:
        rank_choice(AGAINST, second, done)
    show_blocks(readings_scene(done, first, second))
