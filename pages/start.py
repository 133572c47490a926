"""Start: any sentence's tree, its vector, and the tree read back, with one slider that breaks and mends it."""

import streamlit as st

from pages.shell.assets import asset_text, page_file
from pages.shell.safe_text import errors_shown
from pages.views.start.hidden import HIDE, hiding_button, show_hidden_trip
from pages.views.start.round_trip import show_round_trip
from pages.widgets.tree_input import tree_input

DOORS = {
    "lessons": "Take a guided tour",
    "parse": "Try your own grammar",
    "encode": "Look inside the vector",
    "decode": "Watch the tree come back",
    "compare": "Measure two sentences",
    "errors": "Find out why trees fail",
}

st.html(
    f"<style>{asset_text('start/page.css')}</style><div class='start-title'><h1>A whole tree in one vector</h1>"
    "<p>Type any sentence. Its parse tree is packed into a list of numbers, and a parser reads it back.</p></div>"
)
with st.container(key="start-input"):
    tree = tree_input()
with st.container(key="start-hidden" if HIDE.get() else "start-shown", horizontal=True, vertical_alignment="center"):
    hiding_button()
with st.container(key="start-trip"), errors_shown():
    (show_hidden_trip if HIDE.get() else show_round_trip)(tree)
with st.container(key="start-doors"):
    for page, purpose in DOORS.items():
        st.page_link(page_file(page), label=f"**{page.title()}** {purpose}")
