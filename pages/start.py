"""Start: a tree, its vector, and the tree read back, with one slider that breaks and mends it."""

from typing import Any

import streamlit as st

from dtk_core.experiments.round_trip import round_trips
from dtk_core.render.payloads.round_trip import round_trip_payload
from dtk_core.trees.reading import read_tree
from pages.shell.assets import ASSETS, asset_text, component_style
from pages.shell.examples import FIRST_EXAMPLE
from pages.shell.state import choice_param
from pages.work import slow

# Squares fill the mosaic, and sizes that are not powers of two need no compiled code.
SIZES = ("25", "100", "225", "400", "625", "900", "1600")
SIZE = choice_param("start_d", SIZES, "900")
DOORS = {
    "encode": "See what is inside the vector",
    "decode": "Watch your own tree come back",
    "compare": "Measure how alike two sentences are",
    "errors": "Find out why a sentence failed",
    "sweep": "Map the settings that work",
    "tasks": "Score similarity and classify questions",
    "lessons": "Take a guided tour, step by step",
}


@slow.shared(1)
def stops() -> tuple[dict[str, Any], ...]:
    """A tuple, as Streamlit would import pandas to see whether a list is a table."""
    tree = read_tree(FIRST_EXAMPLE)
    return tuple(round_trip_payload(tree, round_trips(tree, [int(size) for size in SIZES])))


st.html(
    f"<style>{asset_text('start/page.css')}</style><div class='start-title'><h1>A whole tree in one vector</h1>"
    "<p>DTK Explorer packs a sentence's parse tree into a list of numbers, and shows how a parser reads it back.</p>"
    "</div>"
)
round_trip = st.components.v2.component(
    "dtk_round_trip",
    html=asset_text("start/round_trip.html"),
    css=component_style("figure/marks.css", "start/round_trip.css"),
    js=asset_text("start/round_trip.js"),
)
round_trip(key="round-trip", data={"stops": stops(), "first": SIZES.index(SIZE.get()), "linkName": SIZE.name})
with st.container(key="start-doors"):
    for page, purpose in DOORS.items():
        st.page_link(ASSETS.parent / "pages" / f"{page}.py", label=f"**{page.title()}** {purpose}")
