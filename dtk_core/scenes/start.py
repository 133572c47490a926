"""Start: any sentence's tree, its vector, and the tree read back, with one slider that breaks and mends it."""

from collections.abc import Iterator
from typing import Any

from dtk_core.base.assets import asset_text
from dtk_core.base.limits import Limit
from dtk_core.decoding.round_trip import hidden_trip, telling_trips
from dtk_core.render.payloads.round_trip import first_stop, round_trip_payload
from dtk_core.render.payloads.wordless import wordless_payload
from dtk_core.scenes.blocks import Block, Busy, Button, Door, Group, Html, Mounted, Text, row, warning
from dtk_core.scenes.host import Host, kept
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.shared.players import wordless_view
from dtk_core.scenes.shared.tree_input import TreeInput
from dtk_core.trees.tree import Tree

START_WORDS = Limit(50, "words for this page", "The Decode page takes longer sentences")
_DOORS = {
    "lessons": "Take a guided tour",
    "parse": "Try your own grammar",
    "encode": "Look inside the vector",
    "decode": "Watch the tree come back",
    "compare": "Score two sentences",
    "errors": "Analyse a parser's mistakes",
}


def scene(inputs: Inputs) -> Iterator[Block]:
    yield Html(
        f"<style>{asset_text('start/page.css')}</style><div class='start-title'><h1>A whole tree in one vector</h1>"
        "<p>Type any sentence. Its parse tree is packed into a list of numbers, and a decoder reads it back.</p></div>"
    )
    typed = TreeInput(inputs)
    if inputs["hide"]:
        inputs.link.withhold(typed.names, "The hidden sentence is not in the link.")
        notice = Text(
            "**The sentence is hidden, from you and from the decoder.** Only its vector is left. "
            "The vector holds each word's spelling, so any word can come back.",
            narrow=True,
        )
        show = Button("Show the sentence", {"hide": False}, "start-hide", icon="visibility")
        yield row(notice, show, key="start-hidden")
        yield Group(_hidden_trip(inputs, typed.tree), "start-trip")
    else:
        yield Group([typed.block()], "start-input")
        label = "Hide the sentence, and get it back from the numbers alone"
        yield row(Button(label, {"hide": True}, "start-hide", icon="visibility_off"), key="start-shown")
        yield Group(_round_trip(inputs, typed.tree), "start-trip")
    yield Group([Door(page, f"**{page.title()}** {purpose}") for page, purpose in _DOORS.items()], "start-doors")


def _round_trip(inputs: Inputs, tree: Tree) -> Iterator[Block]:
    """Every stop is decoded ahead, so dragging the slider asks for nothing."""
    START_WORDS.check(tree.width)
    stops = _stops(inputs.host, tree)
    first = first_stop(stops, int(inputs["start_d"]) if inputs["start_d"] else None)
    inputs.link.values["start_d"] = str(stops[first]["d"])
    data = {"stops": stops, "first": first, "linkName": "start_d", "tree": str(tree), "words": tree.width}
    yield Mounted("round_trip", "round-trip", data)


def _hidden_trip(inputs: Inputs, tree: Tree) -> Iterator[Block]:
    START_WORDS.check(tree.width)
    if not all(node.is_preterminal or all(isinstance(each, Tree) for each in node.children) for node in tree.nodes()):
        yield warning("The decoder finds a word by its tag, so this tree's words without a tag will not come back.")
    yield Busy("Searching the vector", lambda: [wordless_view(_hidden_payload(inputs.host, tree))])


@kept(32)
def _stops(host: Host, tree: Tree) -> tuple[dict[str, Any], ...]:
    """A tuple, as Streamlit would import pandas to see whether a list is a table."""
    return tuple(round_trip_payload(tree, telling_trips(tree, host.give_way)))


@kept(32)
def _hidden_payload(host: Host, tree: Tree) -> str:
    trip = host.run(lambda: hidden_trip(tree, host.give_way), is_large=True)
    return wordless_payload(trip.result, trip.encoded.d)
