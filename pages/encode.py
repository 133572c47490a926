"""Encode: what is inside a tree's vector."""

import streamlit as st

from dtk_core.decoding.setup import DEFAULT_SETUP, ENCODER_SETTINGS
from pages.shell import parameters
from pages.shell.state import choice_param
from pages.views.encode.convolution import show_convolution
from pages.views.encode.fragments import show_fragments, show_probe
from pages.views.encode.nodes import show_nodes
from pages.views.encode.noise import show_kernel, show_separation
from pages.widgets import controls
from pages.widgets.settings_panel import setting_control
from pages.widgets.tree_input import tree_input

VIEWS = {
    "fragments": ("Fragments", show_fragments),
    "nodes": ("Node by node", show_nodes),
    "convolution": ("Combining vectors", show_convolution),
    "probe": ("Ask the vector", show_probe),
    "noise": ("Signal and noise", show_separation),
    "kernel": ("Two trees", show_kernel),
}
VIEW = choice_param("inside", tuple(VIEWS), "fragments", "What is inside the vector?")

tree = tree_input()
views, size, decay, more = st.columns([6.2, 2, 2, 0.9], vertical_alignment="center")
with views:
    view = controls.choice(VIEW, {name: title for name, (title, _) in VIEWS.items()})
with size:
    controls.slider(parameters.DIMENSION)
with decay:
    controls.slider(parameters.SETUP["lam"])
with more, st.popover("More"):
    for name in ENCODER_SETTINGS:
        if name not in ("d", "lam"):
            setting_control(name, DEFAULT_SETUP)
_, show_view = VIEWS[view]
with st.container(key="encode-view"):
    show_view(tree, parameters.current_encoder())
