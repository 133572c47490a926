"""The vector's scale, where there is no sentence to measure it by."""

import math
import statistics
from collections import Counter

import numpy as np

from dtk_core.decoding.scale import Signal, best_scale, read_scale
from dtk_core.decoding.wordless.effort import EFFORTS
from dtk_core.decoding.wordless.forest import Forest
from dtk_core.decoding.wordless.words import WordFinder

_CREDIBLE = 3.0
"""Taken off each word's odds: among so many words and tags, noise alone gives some even odds."""
_SIGNIFICANT = 4.0
"""In standard deviations."""
_NEARLY_DONE = 0.3


def first_scale(forest: Forest, words: WordFinder) -> Signal:
    """From the words that stand out most. Where none does, the whole vocabulary is searched closely."""
    signal = Signal(1.0, False)
    for effort in (EFFORTS[0], max(EFFORTS, key=lambda effort: effort.clarity)):
        if not signal.is_audible:
            clear = [each for each in words.sightings({}, effort, any_scale=True) if each.odds > _CREDIBLE]
            deviations = np.array([each.weight for each in clear]) * math.sqrt(forest.lam / forest.variance)
            signal = read_scale(forest.encoded, deviations, np.array([each.cost + _CREDIBLE for each in clear]))
    return signal


def better_scale(forest: Forest) -> float | None:
    """A scale that the forest clearly fits better.

    Phrases share fragments with the phrases that are still missing, so until near the end only the words are asked.
    """
    deviation = math.sqrt(forest.variance)
    if forest.distance < _NEARLY_DONE:
        made = forest.target - forest.residual
        excess, error = best_scale(forest.target, made)[0] - 1, deviation / float(np.linalg.norm(made))
    elif tags := Counter(node.item for node in forest.nodes if not node.rule):
        excess = statistics.median(
            float(forest.vector(item) @ forest.residual) / (count * forest.lam) for item, count in tags.items()
        )
        error = 1.25 * deviation / math.sqrt(forest.lam * len(tags))
    else:
        return None
    return forest.scale * (1 + excess) if abs(excess) > _SIGNIFICANT * error and excess > -0.9 else None
