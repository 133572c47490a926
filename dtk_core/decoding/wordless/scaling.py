"""The vector's scale, where there is no sentence to measure it by."""

import math
import statistics
from collections import Counter

import numpy as np

from dtk_core.decoding.scale import Signal, best_scale, read_scale
from dtk_core.decoding.wordless.effort import EFFORTS
from dtk_core.decoding.wordless.forest import Forest
from dtk_core.decoding.wordless.probes import under_head
from dtk_core.decoding.wordless.unlisted import end_shares, end_weights
from dtk_core.decoding.wordless.words import Sighting, WordFinder

_CREDIBLE = 3.0
"""Taken off each word's odds: among so many words and tags, noise alone gives some even odds."""
_SIGNIFICANT = 4.0
"""In standard deviations."""
_NEARLY_DONE = 0.3
_CLEAR_END = 2.5
"""In standard deviations."""


def first_scale(forest: Forest, words: WordFinder) -> Signal:
    """From the words that stand out most. Where none does, the whole vocabulary is searched closely."""
    signal = Signal(1.0, False)
    closest = max(EFFORTS, key=lambda effort: effort.clarity)
    searches = [(words.sightings, EFFORTS[0]), (words.sightings, closest), (words.spellings, EFFORTS[0])]
    for find, effort in searches[: 2 + forest.space.spelled]:
        if not signal.is_audible:
            clear = [each for each in find({}, effort, any_scale=True) if each.odds > _CREDIBLE]
            read = _scale_of_spelled if forest.space.spelled and clear else _scale_of
            signal = read(forest, clear)
    return signal


def _scale_of(forest: Forest, clear: list[Sighting]) -> Signal:
    deviations = np.array([each.weight for each in clear]) * math.sqrt(forest.lam / forest.variance)
    return read_scale(forest.encoded, deviations, np.array([each.cost + _CREDIBLE for each in clear]))


def _scale_of_spelled(forest: Forest, clear: list[Sighting]) -> Signal:
    """Words that begin alike lend each other weight, even to a word that is not there. Only its end is a word's own."""
    spectrum, words = forest.space.spectra(forest.residual), [each.word for each in clear]
    probes = np.array([under_head(forest, each.label, spectrum) for each in clear])
    ends = end_weights(forest, words, probes) / math.sqrt(forest.lam)
    errors = math.sqrt(forest.variance / forest.lam) / end_shares(words)
    sound = np.flatnonzero(ends > np.maximum(_CLEAR_END * errors, [each.weight / 3 for each in clear]))
    signal = _scale_of(
        forest, [clear[row]._replace(weight=min(clear[row].weight, ends[row] + errors[row])) for row in sound]
    )
    fit_own_scale = np.abs(ends - 1 / forest.scale)[sound] < _CLEAR_END * errors[sound]
    return signal._replace(scale=1.0) if 2 * fit_own_scale.sum() >= len(sound) else signal


def better_scale(forest: Forest) -> float | None:
    """A scale that the forest clearly fits better.

    Phrases share fragments with the phrases that are still missing, so until near the end only the words are asked.
    """
    deviation = math.sqrt(forest.variance)
    if forest.distance < _NEARLY_DONE:
        made = forest.target - forest.residual
        excess, error = best_scale(forest.target, made)[0] - 1, deviation / float(np.linalg.norm(made))
    elif forest.space.spelled and forest.scale == 1:
        return None  # Words that are still missing lend weight to those that begin alike.
    elif tags := Counter(node.item for node in forest.nodes if not node.rule):
        excess = statistics.median(
            float(forest.vector(item) @ forest.residual) / (count * forest.lam) for item, count in tags.items()
        )
        error = 1.25 * deviation / math.sqrt(forest.lam * len(tags))
    else:
        return None
    return forest.scale * (1 + excess) if abs(excess) > _SIGNIFICANT * error and excess > -0.9 else None
