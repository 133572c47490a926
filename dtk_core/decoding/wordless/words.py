"""Finding tagged words: unbind the residual by each tag's head, and look the result up in the vocabulary."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtk_core.base.limits import WORDS
from dtk_core.decoding.variants import variants
from dtk_core.decoding.verification import TOLERANCE
from dtk_core.decoding.vocabulary import Vocabulary
from dtk_core.decoding.wordless.clearing import cleared_word
from dtk_core.decoding.wordless.effort import EFFORTS, Effort
from dtk_core.decoding.wordless.forest import Forest, Slot
from dtk_core.decoding.wordless.lexicon import scan, scan_vocabulary, tag_hints
from dtk_core.decoding.wordless.probes import Probe, place_probe, slot_probes, under_head
from dtk_core.decoding.wordless.unlisted import respell, spelled_words
from dtk_core.encoding.space import Vectors
from dtk_core.trees.grammars.grammar import Grammar

_SHORTLIST = 128
_FEWEST_NUMBERS = 512
_USUAL_ENERGY = 32
"""‖t‖² for a sentence of middling length."""
_SHORT_ENERGY = 12
"""And for a short one."""
_SPELLING_PASSES = 4
_RESCAN = 0.3
"""The vocabulary is searched again once ‖r‖² has fallen to this share."""
_MOST_TAGS = 128
_MOST_HOLES = 24
_BONUS_FOR_HOLE = 1.0
_VARIANTS_SHORTLISTED = 48


class Sighting(NamedTuple):
    """A tagged word as the residual shows it."""

    word: str
    label: int
    slot: Slot | None
    weight: float
    """About 1 for each time that it occurs."""
    cost: float
    odds: float
    """The log of the odds that it is there, at the weight that fits best or at 1."""
    is_spelled: bool = False


class _Asked(NamedTuple):
    labels: list[int]
    slots: list[Slot | None]
    vectors: Vectors
    gains: Vectors


class WordFinder:
    def __init__(self, forest: Forest, grammar: Grammar, vocabulary: Vocabulary, guesses: Sequence[str]) -> None:
        self._forest, self._vocabulary, self._guesses = forest, vocabulary, guesses
        self._hints = tag_hints(vocabulary, grammar.labels)
        self.novelty = self._hints.novelty
        self._tags: list[int] = np.flatnonzero(np.isin(grammar.labels, grammar.tags)).tolist()
        self._tags = self._tags or list(range(len(grammar.labels)))
        self._shortlist: list[str] = []
        self._vectors = np.zeros((0, forest.space.d), np.float32)
        self._scanned = math.inf, 0.0
        """The distance and the clarity of the last search of the vocabulary."""

    def sightings(self, probes: dict[Slot, Probe], effort: Effort, any_scale: bool = False) -> list[Sighting]:
        """The likeliest first. With `any_scale`, nothing is assumed about the weight of a true word."""
        forest, asked = self._forest, self._ask(probes)
        distance, clarity = self._scanned
        is_clearer = effort.clarity > 2 * clarity or forest.distance**2 < _RESCAN * distance**2
        if is_clearer or (effort.is_thorough and forest.distance != distance):
            self._search_vocabulary(asked, effort, any_scale)
        return self._shortlisted(asked, any_scale)

    def fill_gaps(self, effort: Effort) -> bool:
        """Search the whole vocabulary for the open slots alone, and say whether any was filled."""
        forest, gaps = self._forest, len(self._forest.holes)
        asked = self._ask(slot_probes(forest), only_holes=True)
        if asked.labels:
            self._search_vocabulary(asked, effort, any_scale=False)
            self.add_words(self._shortlisted(asked, any_scale=False), EFFORTS[0])
        return len(forest.holes) < gaps

    def _shortlisted(self, asked: _Asked, any_scale: bool) -> list[Sighting]:
        forest = self._forest
        scores = self._vectors @ asked.vectors.T
        forest.work.add_multiplications(scores.size * forest.space.d / 2)
        costs = self._hints.word_costs(self._shortlist, asked.labels)
        odds = self._odds(scores, asked, forest.variance, any_scale) - costs
        weights = scores / asked.gains / math.sqrt(forest.lam)
        found = []
        for place in np.argsort(-odds, axis=None, kind="stable")[: 2 * _SHORTLIST].tolist():
            at = row, column = divmod(place, len(asked.labels))
            figures = float(weights[at]), float(costs[at]), float(odds[at])
            found.append(Sighting(self._shortlist[row], asked.labels[column], asked.slots[column], *figures))
        return found

    def spellings(self, probes: dict[Slot, Probe], effort: Effort, any_scale: bool = False) -> list[Sighting]:
        """As `sightings`, for words that are read letter by letter."""
        forest, asked, edge = self._forest, self._ask(probes), math.sqrt(self._forest.lam)
        weights = edge * asked.gains * (math.sqrt(forest.unexplained / _SHORT_ENERGY) if any_scale else 1)
        vectors, found = asked.vectors.copy(), []
        for at, slot in enumerate(asked.slots):
            if effort.clears_words and slot:
                vectors[at] = cleared_word(forest, slot, asked.gains[at])
                weights[at] = vectors[at] @ vectors[at]
        for at, word, cost in spelled_words(forest, self._hints, asked.labels, vectors, weights, effort):
            score = asked.vectors[at] @ forest.space.words([word])[0]
            odds = float(self._odds(score, asked, forest.variance, any_scale).flat[0 if any_scale else at]) - cost
            weight = float(score / asked.gains[at] / edge)
            found.append(Sighting(word, asked.labels[at], asked.slots[at], weight, cost, odds, is_spelled=True))
        return sorted(found, key=lambda each: -each.odds)

    def spell_the_rest(self, effort: Effort) -> None:
        respell(self._forest, slot_probes(self._forest), self._hints, effort)
        for _ in range(_SPELLING_PASSES):
            if self._forest.distance <= TOLERANCE:
                break
            found = self.spellings(slot_probes(self._forest), effort)
            self.add_words(found, effort)
            # A probe gives only a few words at a time, and one tag may have many.
            if sum(each.odds > 0 and not each.slot for each in found) < 2:
                break

    def add_words(self, sightings: list[Sighting], effort: Effort) -> None:
        forest = self._forest
        count = sum(not node.rule for node in forest.nodes)
        for word, label, slot, weight, cost, odds, is_spelled in sightings:
            if odds < -effort.daring - 1:
                break
            for _ in range(1 if slot else min(WORDS.most - count, round(weight + 1))):
                node = forest.new_tag(label, word, cost, is_spelled)
                if (slot and slot.child) or not forest.change([(slot, node)] if slot else [], node, bar=-effort.daring):
                    break
                count += 1

    def _ask(self, probes: dict[Slot, Probe], only_holes: bool = False) -> _Asked:
        forest, space = self._forest, self._forest.space
        if len(self._tags) > _MOST_TAGS:
            self._tags = self._tags[_MOST_TAGS:] + self._tags[:_MOST_TAGS]
        tags = [] if only_holes else self._tags[:_MOST_TAGS]
        holes = [slot for slot in probes if slot.child is None and slot.label in self._tags]
        holes = sorted(holes, key=lambda slot: -probes[slot].gain)[:_MOST_HOLES]
        spectrum, places = space.spectra(forest.residual), [place_probe(forest, probes, slot) for slot in holes]
        labels = tags + [slot.label for slot in holes]
        spectra = [spectrum] * len(tags) + [space.spectra(place.vector) for place in places]
        forest.work.add_transforms(len(labels) + len(holes))
        vectors = np.array([under_head(forest, *each) for each in zip(labels, spectra, strict=True)])
        gains = np.array([1.0] * len(tags) + [place.gain for place in places], np.float32)
        return _Asked(labels, [*[None] * len(tags), *holes], vectors, gains)

    def _odds(self, scores: Vectors, asked: _Asked, variance: float, any_scale: bool) -> np.ndarray:
        if any_scale:
            return scores.clip(0) ** 2 / (2 * variance)
        edge = math.sqrt(self._forest.lam)
        bonus = np.array([_BONUS_FOR_HOLE * bool(slot) for slot in asked.slots], np.float32)
        return (scores - asked.gains * (edge / 2)) * (edge / variance) + bonus

    def _search_vocabulary(self, asked: _Asked, effort: Effort, any_scale: bool) -> None:
        forest, space = self._forest, self._forest.space
        energy = _USUAL_ENERGY if any_scale else forest.unexplained
        numbers = max(_FEWEST_NUMBERS, int(min(space.d, effort.clarity * energy / forest.lam)))
        best = []
        for first, scores, read in scan_vocabulary(
            self._vocabulary, space, asked.vectors, numbers, effort.is_thorough, forest.work
        ):
            odds = self._odds(scores, asked, forest.variance * space.d / read, any_scale)
            best.append((odds - self._hints.costs(slice(first, first + len(scores)), asked.labels)).max(axis=1))
        rows = np.argsort(-np.concatenate(best), kind="stable")[: _SHORTLIST // (1 + space.spelled)].tolist()
        self._shortlist = [*(self._vocabulary.words[row] for row in rows), *self._guesses]
        if effort.is_thorough and forest.encoded.lexicalized and not space.spelled:
            self._shortlist += self._likeliest_variants(asked)
        self._vectors = space.words(self._shortlist)
        forest.work.add_transforms(len(self._shortlist))
        self._scanned = forest.distance, effort.clarity

    def _likeliest_variants(self, asked: _Asked) -> list[str]:
        """For the open slots, or for every tag where there are none."""
        forest, words = self._forest, variants(self._vocabulary)
        probes = asked.vectors[[at for at, slot in enumerate(asked.slots) if slot] or slice(None)]
        probes = probes / np.linalg.norm(probes, axis=1, keepdims=True)
        best = [scores.max(axis=1) for _, scores, _ in scan(words, forest.space, probes, forest.space.d, forest.work)]
        rows = np.argsort(-np.concatenate([[], *best]), kind="stable")[:_VARIANTS_SHORTLISTED]
        return [words[row] for row in rows]
