"""Round trips in the form that the Start page's slider reads (`assets/start/round_trip.js`)."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from dtk_core.decoding.round_trip import RoundTrip
from dtk_core.render.trees.comparison import compare, pieces_as_tree
from dtk_core.render.trees.tree_svg import tree_svg
from dtk_core.trees.tree import Tree

USUAL_STOP = 900
_FULL_COLOUR_DEVIATIONS = 2


def round_trip_payload(tree: Tree, trips: Sequence[RoundTrip]) -> list[dict[str, Any]]:
    return [_stop(tree, trip) for trip in trips]


def first_stop(stops: Sequence[Mapping[str, Any]], wanted: int | None = None) -> int:
    """The place of the size that is wanted, or else of the first from the usual one on at which the tree is back."""
    sizes = [stop["d"] for stop in stops]
    mended = (place for place, stop in enumerate(stops) if stop["exact"] and stop["d"] >= USUAL_STOP)
    return sizes.index(wanted) if wanted in sizes else next(mended, len(stops) - 1)


def _stop(tree: Tree, trip: RoundTrip) -> dict[str, Any]:
    encoded, found = trip.encoded, trip.result.tree
    marks = compare(tree, found)
    if found is None:
        recovered = tree_svg(*pieces_as_tree(trip.result.pieces), "The pieces that were decoded")
        outcome = "Only pieces"
    else:
        recovered = tree_svg(found, marks.reconstructed, "The decoded tree")
        outcome = "The same tree" if found == tree else "A wrong tree"
    shades = np.clip(encoded.vector / (_FULL_COLOUR_DEVIATIONS * encoded.noise), -1, 1)
    return {
        "d": encoded.d,
        "exact": found == tree,
        "outcome": outcome,
        "legend": marks.legend,
        "original": tree_svg(tree, marks.original, "The gold tree").svg,
        "recovered": recovered.svg,
        "shades": base64.b64encode((127 * shades).astype(np.int8).tobytes()).decode("ascii"),
        "firstNumbers": [f"{value:.2f}".replace("-", "−") for value in encoded.vector[:4]],
    }
