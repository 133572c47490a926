"""Checking a decoded tree by encoding it again."""

import math
from typing import NamedTuple

import numpy as np

from dtk_core.decoding.blind_spots import blind_spot
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.tree import Tree

TOLERANCE = 5e-5
"""The largest ‖t − DT(tree)‖ / ‖t‖ that is put down to float32 rounding."""
_UNDERFLOW = 1e-30
"""A vector shorter than this is near the end of float32's range."""
SMALLEST_D = 16
"""Below it the two shuffles may differ by a mere rotation, and then a ⊙ b is b ⊙ a."""


class Verification(NamedTuple):
    distance: float
    """‖t − DT(tree)‖ / ‖t‖."""
    verified: bool
    verdict: str
    """Why it is verified or not, in a sentence."""


def verify(tree: Tree, encoded: EncodedTree, gap: float | None = None) -> Verification:
    """Judge a tree as the vector has it: binarised or unlexicalised where the vector is.

    `gap` is the tree's `distance`, if the caller has measured it already.
    """
    if gap is None:
        gap = distance(tree, encoded)
    if not gap <= TOLERANCE:
        return Verification(gap, False, f"Not verified: this tree's vector is {_percent(gap)} away from the target.")
    # Two trees that both pass can lie twice the tolerance apart.
    faint = max(2 * TOLERANCE * encoded.norm, _UNDERFLOW) ** 2
    # The fewer the numbers, the further a fragment's length can fall below what is expected of it.
    faint *= math.exp(16 / math.sqrt(encoded.d))
    if reason := "d is so small" if encoded.d < SMALLEST_D else blind_spot(tree, encoded.lam, faint):
        verdict = f"Not verified: this tree reproduces the vector, but {reason} that another tree could do so too."
        return Verification(gap, False, verdict)
    return Verification(gap, True, "Verified: encoding this tree again gives the same vector.")


def distance(tree: Tree, encoded: EncodedTree) -> float:
    """‖t − DT(tree)‖ / ‖t‖."""
    difference = encoded.vector.astype(np.float64) - encoded.encoder.vector(tree)
    return relative_distance(float(np.linalg.norm(difference)), encoded)


def relative_distance(length: float, encoded: EncodedTree) -> float:
    """A length as a share of ‖t‖. It is infinite where the length has overflowed, or where only t is zero."""
    if length == 0:
        return 0.0
    return length / encoded.norm if math.isfinite(length) and encoded.norm else math.inf


def _percent(share: float) -> str:
    if not share < 10:
        return "over 1,000%"
    return f"{share:.0%}" if share >= 0.1 else f"{100 * share:.2g}%"
