"""The three pictures and their slider. Every stop is decoded ahead, so dragging asks the server for nothing."""

from typing import Any

from dtk_core.course.parameters import START_WORDS
from dtk_core.decoding.round_trip import LARGER_SIZES, USUAL_SIZES, telling_trips
from dtk_core.render.payloads.round_trip import USUAL_STOP, first_stop, round_trip_payload
from dtk_core.trees.tree import Tree
from pages.shell.assets import component
from pages.shell.slots import Slot
from pages.shell.state import choice_param, visit
from pages.work import slow

SIZE = choice_param("start_d", [str(size) for size in (*USUAL_SIZES, *LARGER_SIZES)], str(USUAL_STOP))
_SHOWN = Slot[Tree | None]("tree on Start", None)


def show_round_trip(tree: Tree) -> None:
    START_WORDS.check(tree.width)
    stops = _stops(tree)
    is_chosen = _SHOWN.get() in (None, tree) and SIZE.name in visit().texts
    first = first_stop(stops, int(SIZE.get()) if is_chosen else None)
    if (size := str(stops[first]["d"])) != SIZE.get():
        SIZE.set(size)
    _SHOWN.set(tree)
    data = {
        "stops": stops,
        "first": first,
        "linkName": SIZE.name,
        "tree": str(tree),
        "words": tree.width,
    }
    component("round_trip")(key="round-trip", data=data)


@slow.shared(32)
def _stops(tree: Tree) -> tuple[dict[str, Any], ...]:
    """A tuple, as Streamlit would import pandas to see whether a list is a table."""
    return tuple(round_trip_payload(tree, telling_trips(tree, slow.give_way)))
