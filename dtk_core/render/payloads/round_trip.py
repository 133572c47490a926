"""Round trips in the form that the Start page's slider reads (`assets/start/round_trip.js`)."""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np

from dtk_core.experiments.round_trip import RoundTrip
from dtk_core.render.trees.comparison import compare, pieces_as_tree
from dtk_core.render.trees.tree_svg import tree_svg
from dtk_core.trees.tree import Tree

_FULL_COLOUR_DEVIATIONS = 2


def round_trip_payload(tree: Tree, trips: Sequence[RoundTrip]) -> list[dict[str, Any]]:
    return [_stop(tree, trip) for trip in trips]


def _stop(tree: Tree, trip: RoundTrip) -> dict[str, Any]:
    encoded, found = trip.encoded, trip.result.tree
    marks = compare(tree, found)
    if found is None:
        recovered = tree_svg(*pieces_as_tree(trip.result.pieces), "The pieces that were recovered")
        outcome = "Only pieces"
    else:
        recovered = tree_svg(found, marks.reconstructed, "The recovered tree")
        outcome = "The same tree" if found == tree else "A wrong tree"
    shades = np.clip(encoded.vector / (_FULL_COLOUR_DEVIATIONS * encoded.noise), -1, 1)
    return {
        "d": encoded.d,
        "exact": found == tree,
        "outcome": outcome,
        "legend": marks.legend,
        "original": tree_svg(tree, marks.original, "The original tree").svg,
        "recovered": recovered.svg,
        "shades": base64.b64encode((127 * shades).astype(np.int8).tobytes()).decode("ascii"),
        "firstNumbers": [f"{value:.2f}".replace("-", "−") for value in encoded.vector[:4]],
    }
