"""Checking a decoded tree by encoding it again."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtk_core.base.limits import WORDS
from dtk_core.decoding.blind_spots import blind_spot
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.spelling import END_WEIGHT, spelled_energy, spelling_of
from dtk_core.trees.tree import Tree

TOLERANCE = 5e-5
"""The largest ‖t − DT(tree)‖ / ‖t‖ that is put down to float32 rounding."""
_UNDERFLOW = 1e-30
"""A vector shorter than this is near the end of float32's range."""
SMALLEST_D = 16
"""Below it the two shuffles may differ by a mere rotation, and then a ⊙ b is b ⊙ a."""
_ROUNDING_PER_NODE = 1e-6
"""Times the root of a tree's size, this bounds the distance that rounding alone leaves."""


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
        return Verification(gap, False, f"Not verified: this tree's vector is {_percent(gap)} away from the given one.")
    # Two trees that both pass can lie twice the tolerance apart.
    faint = max(2 * TOLERANCE * encoded.norm, _UNDERFLOW) ** 2
    # The fewer the numbers, the further a fragment's length can fall below what is expected of it.
    faint *= math.exp(16 / math.sqrt(encoded.d))
    if encoded.encoder.space.spelled:
        # Two spelled words may differ in no more than their ends.
        faint *= spelled_energy(max(len(spelling_of(word)) for word in tree.words)) / END_WEIGHT**2
    if reason := "d is so small" if encoded.d < SMALLEST_D else blind_spot(tree, encoded.lam, faint):
        verdict = f"Not verified: this tree reproduces the vector, but {reason} that another tree could do so too."
        return Verification(gap, False, verdict)
    return Verification(gap, True, "Verified: encoding this tree again gives the same vector.")


def doubt_without_words(trees: Sequence[Tree], terminals: Sequence[str], gap: float, scale: float) -> str | None:
    """Why trees that reproduce a vector may not be all of it, as a clause; None if there is no such reason.

    A decoder that is told the sentence has to account for every word, and one that is not may have left some out.
    `terminals` are those that came with the vector, if any did.
    """
    found = Counter(word for tree in trees for word in tree.words)
    if terminals:
        return None if found == Counter(terminals) else "the sentence that came with it has other words"
    if gap > _ROUNDING_PER_NODE * math.sqrt(sum(tree.size for tree in trees)):
        return "the difference is more than rounding explains, so some words without tags may be missing"
    copies = round(scale)
    if 1 < copies <= WORDS.most // found.total() and abs(scale / copies - 1) <= TOLERANCE:
        return f"so does the sum of {copies} copies of it"
    return None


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
