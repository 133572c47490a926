"""The spelled words that the first guess missed: spelling them, and mending those that were misread."""

import math

import numpy as np

from dtk_core.decoding.wordless.clearing import cleared_word
from dtk_core.decoding.wordless.effort import Effort
from dtk_core.decoding.wordless.forest import Forest, Node, Slot
from dtk_core.decoding.wordless.lexicon import TagHints
from dtk_core.decoding.wordless.probes import Probe, place_probe, under_head
from dtk_core.decoding.wordless.speller import end_vectors, spell
from dtk_core.encoding.space import Vectors
from dtk_core.encoding.spelling import END_WEIGHT, spelled_energy, spelling_of

_SOUND_END = 0.7
"""The share of its weight that a word's end must show to be left alone."""


def spelled_words(
    forest: Forest, hints: TagHints, labels: list[int], vectors: Vectors, weights: Vectors, effort: Effort
) -> list[tuple[int, str, float]]:
    """Words in probes, each with its probe's index and its cost. `weights` are what a true word scores in each."""
    strengths = weights * math.sqrt(forest.space.d) / np.linalg.norm(vectors, axis=1)
    legible = np.flatnonzero(strengths > effort.legible)
    if not len(legible):
        return []
    found = []
    for probe, word, cost in spell(forest.space, vectors[legible], strengths[legible], effort.beginnings, forest.work):
        row = int(legible[probe])
        found.append((row, word, float(hints.word_costs([word], [labels[row]], cost)[0, 0])))
    return found


def end_weights(forest: Forest, words: list[str], vectors: Vectors) -> Vectors:
    """What each word would score in its probe, to judge by its end alone. A word that only begins right has none."""
    return np.einsum("wd,wd->w", end_vectors(forest.space, words), vectors) / end_shares(words)


def end_shares(words: list[str]) -> Vectors:
    """The length of each word's end within its vector."""
    return np.array([END_WEIGHT / math.sqrt(spelled_energy(len(spelling_of(word)))) for word in words], np.float32)


def respell(forest: Forest, probes: dict[Slot, Probe], hints: TagHints, effort: Effort) -> None:
    """Spell again each word whose end the vector does not bear out."""
    space, edge = forest.space, math.sqrt(forest.lam)
    tags = [node for node in forest.nodes if not node.rule]
    if not tags:
        return
    places = [place_probe(forest, probes, node.slot) for node in tags]
    vectors = np.array(
        [under_head(forest, node.label, space.spectra(place.vector)) for node, place in zip(tags, places, strict=True)]
    )
    forest.work.add_transforms(3 * len(tags))
    weights = np.array([edge * place.gain for place in places], np.float32)
    shares = 1 + end_weights(forest, [_word(node) for node in tags], vectors) / weights
    rows = np.flatnonzero(shares < _SOUND_END)
    if not len(rows):
        return
    doubted = [tags[row] for row in rows]
    vectors = vectors[rows] + weights[rows, None] * np.array([space.word(_word(node)) for node in doubted])
    labels, weights = [node.label for node in doubted], weights[rows]
    for row, node in enumerate(doubted):
        if effort.clears_words and node.slot:
            vectors[row] = cleared_word(forest, node.slot, places[rows[row]].gain, space.word(_word(node)))
            weights[row] = vectors[row] @ vectors[row]
    for row, word, cost in spelled_words(forest, hints, labels, vectors, weights, effort):
        if word != _word(former := doubted[row]):
            node = forest.new_tag(former.label, word, cost, is_spelled=True)
            if forest.change([(former.slot, node)] if former.slot else [], node, former):
                doubted[row] = node


def _word(tag: Node) -> str:
    return str(tag.item.children[0].part)
