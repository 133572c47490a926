"""Encode: what is inside a tree's vector."""

import streamlit as st

from dtk_core.course.parameters import INSIDE
from dtk_core.decoding.setup import DEFAULT_SETUP, ENCODER_SETTINGS
from pages.shell import parameters
from pages.shell.state import choice_param
from pages.views.encode.inside import VIEWS
from pages.widgets import controls
from pages.widgets.settings_panel import setting_control
from pages.widgets.tree_input import tree_input

VIEW = choice_param("inside", tuple(VIEWS), "fragments", "What is inside the vector?")

tree = tree_input()
views, size, decay, more = st.columns([6.2, 2, 2, 0.9], vertical_alignment="center")
with views:
    view = controls.choice(VIEW, INSIDE)
with size:
    controls.slider(parameters.DIMENSION)
with decay:
    controls.slider(parameters.SETUP["lam"])
with more, st.popover("More"):
    for name in ENCODER_SETTINGS:
        if name not in ("d", "lam"):
            setting_control(name, DEFAULT_SETUP)
with st.container(key="encode-view"):
    VIEWS[view](tree, parameters.current_encoder())
