"""The sentence hidden, and read back from its vector alone."""

import streamlit as st

from dtk_core.course.parameters import START_WORDS
from dtk_core.decoding.round_trip import hidden_trip
from dtk_core.render.payloads.wordless import wordless_payload
from dtk_core.trees.tree import Tree
from pages.shell.state import flag_param
from pages.widgets.player import wordless_view
from pages.work import slow

HIDE = flag_param("hide")


def hiding_button() -> None:
    if HIDE.get():
        st.markdown(
            "**The sentence is hidden, from you and from the decoder.** Only its vector is left.", width="content"
        )
        st.button("Show the sentence", key="start-hide", icon=":material/visibility:", on_click=HIDE.set, args=(False,))
    else:
        label = "Hide the sentence, and get it back from the numbers alone"
        st.button(label, key="start-hide", icon=":material/visibility_off:", on_click=HIDE.set, args=(True,))


def show_hidden_trip(tree: Tree) -> None:
    START_WORDS.check(tree.width)
    if not all(node.is_preterminal or all(isinstance(each, Tree) for each in node.children) for node in tree.nodes()):
        st.warning("Words are found through their tags, and some words of this tree have none, so they stay hidden.")
    with st.spinner("Searching the vector"):
        payload = _payload(tree)
    wordless_view(payload)


@slow.shared(32)
def _payload(tree: Tree) -> str:
    trip = slow.run_large(hidden_trip, tree, slow.give_way)
    return wordless_payload(trip.result, trip.encoded.d)
