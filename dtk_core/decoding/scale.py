"""The scale of a vector that came from elsewhere, such as one of unit length or of whole bytes.

In the encoder's own vectors a tagged word weighs exactly 1 for each time that it occurs, whatever the tree.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dtk_core.decoding.paper.scorer import VectorScorer
from dtk_core.decoding.verification import TOLERANCE
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.settings import DECAY
from dtk_core.encoding.space import Vectors
from dtk_core.trees.tree import Tree

_WORDS_TRIED = 48
_TAGS_TRIED = 256
SMALLEST_D = 32
"""Fewer numbers fit almost any tree at some scale."""
_CLEAR = 4.5
"""In standard deviations of the noise."""
_AUDIBLE = 8.0
_FOR_OWN_SCALE = 10.0
"""In units of log-likelihood: what it takes to say that there are words, and that the scale is not 1."""
_NEAR = 1.25
"""Every decoder copes with a scale that is off by up to this factor."""
_ABSENT = 0.1
"""The chance that a word has none of the tags."""
_ODD_ONE_OUT = 14.0
"""What it costs a word to have just any weight, so that one stray word cannot set the scale."""
_SPREAD = 0.05
"""How far a true weight strays where the noise is small."""
_MOST_COPIES = 40
_REFINEMENTS = np.geomspace(0.8, 1.1, 12)


class Signal(NamedTuple):
    scale: float = 1.0
    """The vector as a multiple of what the encoder would make."""
    is_audible: bool = True
    """Whether any tagged words stand above the noise."""


def estimate_scale(encoded: EncodedTree, tags: Sequence[str], scorer: VectorScorer | None = None) -> Signal:
    """From each word's best tag. It is exactly 1 unless the vector clearly says otherwise.

    A `scorer` of the same vector keeps the tags' scores, for a search to begin with.
    """
    if encoded.d < SMALLEST_D or not (encoded.norm and tags):
        return Signal(1.0, False)
    tags, copies = tags[:_TAGS_TRIED], dict(Counter(encoded.terminals).most_common()[-_WORDS_TRIED:])
    scorer = scorer or VectorScorer(encoded)
    scores = np.sort(scorer.tag_scores(tags, list(copies)), axis=1) / np.float64(encoded.noise)
    # A repeated word's weight may be shared out among several tags.
    others = np.where(scores[:, :-1] > _CLEAR, scores[:, :-1], 0).sum(axis=1)
    deviations = scores[:, -1] + others * (np.array(list(copies.values())) > 1)
    return read_scale(encoded, deviations, np.full(len(copies), math.log(len(tags))), list(copies.values()))


def read_scale(
    encoded: EncodedTree, deviations: NDArray[np.floating], costs: NDArray[np.floating], copies: Sequence[int] = ()
) -> Signal:
    """From tagged words' scores over the noise, −log of each one's chance, and the most copies there are of each."""
    if not (deviations > 0).any():
        return Signal(1.0, False)
    own = math.sqrt(encoded.lam) / encoded.noise
    counts = np.arange(1, min(_MOST_COPIES, max(copies, default=_MOST_COPIES)) + 1)
    if copies:
        # Mostly, all of a word's copies are seen.
        most = np.minimum(copies, _MOST_COPIES)[:, None]
        chances = (counts <= most) / most + (counts == most)
    else:
        chances = 1 / counts[None, :] ** 2
    chances = chances / chances.sum(axis=1, keepdims=True)
    scores = deviations.astype(float)[:, None]

    def evidence(strengths: ArrayLike) -> NDArray[np.floating]:
        """The log of the odds for a single tagged word's scoring each strength, against there being only noise."""
        means = np.multiply.outer(strengths, counts[None, :])
        variances = 1 + (_SPREAD * means) ** 2
        with np.errstate(divide="ignore"):
            fits = np.log(chances / np.sqrt(variances)) - (scores - means) ** 2 / variances / 2
        present = (
            np.logaddexp(np.logaddexp.reduce(fits, axis=-1), -_ODD_ONE_OUT) + scores[:, 0].clip(0) ** 2 / 2 - costs
        )
        return np.logaddexp(present, math.log(_ABSENT) if copies else 0.0).sum(axis=-1)

    singles = deviations / np.minimum(copies or 1, _MOST_COPIES)
    coarse = np.quantile(singles[singles > 0], np.linspace(0, 1, 9))
    fine = coarse[evidence(coarse).argmax()] * _REFINEMENTS
    strength = float(fine[evidence(fine).argmax()])
    best = evidence(strength)
    if best < _AUDIBLE:
        return Signal(1.0, False)
    # The best of many tags scores high by chance, so faint words always seem stronger than they are.
    most = _NEAR if strength > _CLEAR + 3 else _NEAR**3 if strength > _CLEAR else _NEAR**10
    is_own = 1 / _NEAR < strength / own < most or (own < 1e6 and best < evidence(own) + _FOR_OWN_SCALE)
    return Signal(1.0 if is_own else strength / own)


def rescaled(encoded: EncodedTree, scale: float) -> EncodedTree:
    """At the encoder's scale."""
    return encoded if scale == 1 else replace(encoded, vector=(encoded.vector / np.float64(scale)).astype(np.float32))


def fitting_decay(tree: Tree, encoded: EncodedTree) -> float | None:
    """Another decay at which a decoded tree reproduces the vector. A bare array does not say which it was made with."""
    for lam in DECAY.steps:
        with np.errstate(all="ignore"):
            encoder = replace(encoded.encoder, lam=lam)
            gap = best_scale(encoded.vector, encoder.vector(encoder.prepare(tree, encoded.binarized)))[1]
        if gap <= TOLERANCE and lam != encoded.lam:
            return lam
    return None


def cosine(one: Vectors, other: Vectors) -> float:
    """0 where a vector is zero or has overflowed."""
    a, b = one.astype(np.float64), other.astype(np.float64)
    with np.errstate(all="ignore"):
        value = float(a @ b / np.sqrt((a @ a) * (b @ b)))
    return value if math.isfinite(value) else 0.0


def best_scale(target: Vectors, made: Vectors) -> tuple[float, float]:
    """The s that brings s·made nearest to the target, and the distance left, as a share of its length."""
    wide, own = target.astype(np.float64), made.astype(np.float64)
    dot, energy = float(wide @ own), float(own @ own)
    if not (dot > 0 and 0 < energy < math.inf):
        return 1.0, 1.0
    return dot / energy, float(np.linalg.norm(wide - dot / energy * own) / np.linalg.norm(wide))
