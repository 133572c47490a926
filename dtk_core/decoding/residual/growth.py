"""One round of the search: propose nodes that resemble the residual, refit all weights, and drop what fades."""

import math
from collections.abc import Sequence

import numpy as np

from dtk_core.decoding.residual.beliefs import Beliefs
from dtk_core.decoding.residual.effort import EFFORTS, Effort
from dtk_core.decoding.residual.fitting import Numbers
from dtk_core.decoding.residual.items import Children, Item, Items
from dtk_core.decoding.residual.lattice import Reach, cheapest_runs
from dtk_core.decoding.residual.pool import Pool
from dtk_core.decoding.residual.proposals import weigh
from dtk_core.decoding.residual.work import Work
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.grammars.grammar import Grammar

_CLEAR = 36
"""A quick round reads only enough frequencies for a tag's energy to be this many times the noise's variance."""
_LEAST_SHARE = 1 / 8
_MOST_SCORES = 2_000_000
_REFUTED = -2.0
_SHARE_OF_COST = 0.5
"""A run's cost counts against its gain, but only in part: the true child may well be taken by a false parent."""
_BONUS_FOR_TAG = 1.5
_CREDIBLE = 1.0
_REAL_PROGRESS = 8.0
"""A fall in ‖r‖², in units of the noise's variance."""
_SECOND_CHANCE = 0.7
"""A dropped node may come back once ‖r‖² has fallen to this share of what it was."""


class Growth:
    """Grows a pool of nodes upwards from the words."""

    def __init__(self, encoded: EncodedTree, grammar: Grammar, work: Work) -> None:
        self.items = Items(encoded.terminals, grammar.labels)
        self.pool = Pool(encoded, grammar.labels, work)
        self.beliefs = Beliefs(self.pool)
        self._work = work
        self._length = len(encoded.words)
        self._labels = list(range(len(grammar.labels)))
        self._is_tag = np.isin(grammar.labels, grammar.tags)
        self._is_phrase = np.isin(grammar.labels, grammar.phrase_labels)
        self.phrase_labels: list[int] = np.flatnonzero(self._is_phrase).tolist() or self._labels
        self._refuted: set[int] = set()
        self._dropped: dict[Item, float] = {}

    def tag_words(self) -> None:
        self._take_in(self._propose_tags(EFFORTS[0]))

    def grow(self, effort: Effort) -> bool:
        """Run one round, and say whether it found a credible new node."""
        before, variance = self.pool.unexplained, self.pool.variance
        new = self._propose_phrases(effort) + self._propose_tags(effort)
        self._take_in(new)
        is_credible = any(self.beliefs.doubts[node] < _CREDIBLE for node in new)
        return is_credible and before - self.pool.unexplained > _REAL_PROGRESS * variance

    def restart(self, kept: Sequence[Item]) -> None:
        """Forget all but these nodes, and with that the false ones that mask what is missing."""
        self.pool.keep(kept)
        self.pool.weights[:] = 1
        self.beliefs = Beliefs(self.pool)
        self._refuted.clear()
        self._dropped.clear()
        self._refit()

    def _propose_phrases(self, effort: Effort) -> list[Item]:
        if effort.retries:
            self._refuted.clear()
        labels = self._labels if effort.any_label else self.phrase_labels
        # Short sentences can afford more for each word, and need it where one word fills them.
        wanted = effort.runs_per_word * max(self._length + 5, effort.runs_per_word)
        count = min(wanted, _MOST_SCORES // len(labels), 100 + self._work.transforms_left // 3)
        edges = self.beliefs.edges(self.items.sentence, self.pool.nodes)
        runs = cheapest_runs(
            edges, self._length, Reach(effort.reach, effort.widening, count), self._refuted, self._work
        )
        if not runs.sequences:
            return []
        gains = self._gains(runs.sequences, labels, effort) - self._rarities(of_tags=False)[labels]
        gains -= _SHARE_OF_COST * runs.costs[:, None]
        self._refuted.update(runs.keys[row] for row in np.flatnonzero(gains.max(axis=1) < _REFUTED))
        return self._best(runs.sequences, labels, gains, effort, self._length + 5)

    def _propose_tags(self, effort: Effort) -> list[Item]:
        words: list[Children] = [
            (word,)
            for word in self.items.words
            if effort.is_thorough or any(self.beliefs.claim(word, start) < 0.3 for start in word.starts)
        ]
        if not words:
            return []
        gains = self._gains(words, self._labels, effort) - self._rarities(of_tags=True) + _BONUS_FOR_TAG
        return self._best(words, self._labels, gains, effort, int(2.5 * len(words)) + 2)

    def _gains(self, sequences: list[Children], labels: list[int], effort: Effort) -> Numbers:
        share = 1.0 if effort.is_thorough else min(1.0, max(_LEAST_SHARE, _CLEAR * self.pool.variance / self.pool.lam))
        weights, gains = weigh(self.pool, sequences, labels, share)
        return np.where(weights >= effort.least_weight, gains, -np.inf)

    def _rarities(self, of_tags: bool) -> Numbers:
        """−log of each label's chance, judged by the labels that this tree has shown so far."""
        counts = np.where(self._is_tag if of_tags else self._is_phrase, 0.3, 0.003)
        for node, weight in self.beliefs.weights.items():
            if (node.height == node.width == 1) == of_tags:
                counts[node.label] += weight
        return -np.log(counts / counts.sum())

    def _best(
        self, sequences: list[Children], labels: list[int], gains: Numbers, effort: Effort, most: int
    ) -> list[Item]:
        bar = np.maximum(effort.least_gain, gains.max(axis=1, keepdims=True) - effort.margin)
        rows, columns = np.nonzero(gains >= bar)
        pool, new = self.pool, []
        for place in np.argsort(-gains[rows, columns], kind="stable").tolist():
            node = self.items.node(labels[columns[place]], sequences[rows[place]])
            if node not in pool.rows and pool.unexplained < _SECOND_CHANCE * self._dropped.get(node, math.inf):
                new.append(node)
                if len(new) == most:
                    break
        return new

    def _take_in(self, new: list[Item]) -> None:
        pool = self.pool
        before = pool.unexplained
        pool.add(new)
        self._refit()
        if pool.unexplained < 0.3 * before:
            # Prices scale with the noise, which has just fallen.
            self._refit()
        pool.keep(self.beliefs.plausible(most=5 * self._length + 100))
        self._dropped.update((node, pool.unexplained) for node in new if node not in pool.rows)

    def _refit(self) -> None:
        self.pool.refit(self.beliefs.prices(self.pool.nodes))
        self.beliefs = Beliefs(self.pool)
        self._work.add_steps(1000 + 25 * len(self.pool.nodes))
