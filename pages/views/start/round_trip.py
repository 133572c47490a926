"""The three pictures and their slider. Every stop is decoded ahead, so dragging asks the server for nothing."""

from typing import Any

from dtk_core.base.limits import Limit
from dtk_core.experiments.round_trip import LARGER_SIZES, USUAL_SIZES, telling_trips
from dtk_core.render.payloads.round_trip import round_trip_payload
from dtk_core.trees.tree import Tree
from pages.shell.assets import component
from pages.shell.slots import Slot
from pages.shell.state import choice_param, visit
from pages.work import slow

WORDS = Limit(50, "words for this page; Decode takes longer sentences")
SIZE = choice_param("start_d", [str(size) for size in (*USUAL_SIZES, *LARGER_SIZES)], "900")
_SHOWN = Slot[Tree | None]("tree on Start", None)


def show_round_trip(tree: Tree) -> None:
    WORDS.check(tree.width)
    stops = _stops(tree)
    sizes = [str(stop["d"]) for stop in stops]
    is_new = _SHOWN.get() not in (None, tree)
    if is_new or SIZE.name not in visit().texts or SIZE.get() not in sizes:
        mended = (str(stop["d"]) for stop in stops if stop["exact"] and stop["d"] >= int(SIZE.default))
        if (size := next(mended, sizes[-1])) != SIZE.get():
            SIZE.set(size)
    _SHOWN.set(tree)
    data = {
        "stops": stops,
        "first": sizes.index(SIZE.get()),
        "linkName": SIZE.name,
        "tree": str(tree),
        "words": tree.width,
    }
    component("round_trip")(key="round-trip", data=data)


@slow.shared(32)
def _stops(tree: Tree) -> tuple[dict[str, Any], ...]:
    """A tuple, as Streamlit would import pandas to see whether a list is a table."""
    return tuple(round_trip_payload(tree, telling_trips(tree, slow.give_way)))
