"""The two axes of a sweep, which both tabs share, and controls for what they leave fixed."""

from collections.abc import Collection, Sequence

import streamlit as st

from dtk_core.decoding.setup import Setup
from dtk_core.experiments.reconstruction.axes import AXES
from pages.shell.state import Param, choice_param, set_values
from pages.widgets import controls
from pages.widgets.shared_inputs import setting_control

AXIS_TITLES = {name: axis.label[0].upper() + axis.label[1:] for name, axis in AXES.items()}
_MAP_AXES = (choice_param("across", tuple(AXES), "d", "Across"), choice_param("up", tuple(AXES), "p", "Up"))
_CURVE_AXES = (
    choice_param("along", tuple(AXES), "d", "Curves over"),
    choice_param("against", tuple(AXES), "p", "For each"),
)


def map_axes() -> tuple[str, str]:
    return _choose(*_MAP_AXES)


def curve_axes() -> tuple[str, str]:
    return _choose(*_CURVE_AXES)


def fixed_sliders(axes: Collection[str], setups: Sequence[Setup]) -> None:
    """For d and p, which More settings leaves to the page."""
    for name in ("d", "p"):
        if name not in axes and (heeding := next((setup for setup in setups if setup.heeds(name)), None)):
            setting_control(name, heeding, width=180)


def _choose(first: Param[str], second: Param[str]) -> tuple[str, str]:
    """Choosing one axis for the other's place swaps the two."""
    if first.get() == second.get():
        second.set("p" if first.get() == "d" else "d")
    for param, other in ((first, second), (second, first)):

        def chosen(param: Param[str] = param, other: Param[str] = other) -> None:
            name = st.session_state[f"param-{param.name}"]
            set_values({param.name: name} | ({other.name: param.get()} if name == other.get() else {}))

        controls.choice(param, AXIS_TITLES, "menu", on_change=chosen, width=165)
    return first.get(), second.get()
