"""Viterbi CKY as in `charts/cky.py`, with all cells of one width in one array, and a forest of its best parses."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dtk_core.base.limits import Limit
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.decoding.pcfg.model import Model
from dtk_core.trees.grammars.rule_counts import WORD_MARK
from dtk_core.trees.tree import Tree

ENTRIES = Limit(50_000_000, "entries in one chart of the PCFG decoder", "Take a shorter sentence or a smaller grammar")
_MOST_LOSS = 25.0
_WAYS = 6
"""At most so many ways to build one item enter the forest."""


class Item(NamedTuple):
    start: int
    end: int
    target: int
    """A symbol or a state of the model."""


class Way(NamedTuple):
    """To build an item: from a state that is begun and the symbol it awaits, from one symbol, or from a word."""

    log_probability: float
    begun: Item | None = None
    child: Item | None = None


Forest = dict[Item, list[Way]]


class Chart:
    """best[cell, t] is the log probability of target t's likeliest tree over the cell's words, with its evidence."""

    def __init__(
        self, model: Model, words: np.ndarray, evidence: np.ndarray | None = None, progress: Progress = ignore_progress
    ) -> None:
        """`words` has log P(word | symbol), and `evidence` what the vector adds to that."""
        self.model, self.length, self._words = model, len(words), words
        self._tags = words if evidence is None else words + evidence
        symbols, length = len(model.labels), len(words)
        self._rows = np.concatenate([[0, 0], np.cumsum(np.arange(length, 0, -1))])
        ENTRIES.check(int(self._rows[-1]) * (symbols + len(model.awaited)))
        self.best = np.full((self._rows[-1], symbols + len(model.awaited)), -np.inf, np.float32)
        found = np.empty((self._rows[-1], len(model.awaited)), np.float32)
        """For each state, the score of the symbol that it awaits."""
        ends = np.arange(model.bounds[symbols])
        unary = ends[np.isfinite(model.first[model.sources[ends]])]
        completing = _Maximum(model.sources[ends], model.weights[ends], model.targets[ends])
        stacking = _Maximum(
            model.awaited[model.sources[unary]],
            model.weights[unary] + model.first[model.sources[unary]],
            model.targets[unary],
        )
        going_on = _Maximum(*(column[len(ends) :] for column in (model.sources, model.weights, model.targets)))
        for width in range(1, length + 1):
            progress(width - 1, length)
            count, row = length - width + 1, self._rows[width]
            cells, taken = self.best[row : row + count], np.full((length - width + 1, len(model.first)), -np.inf, "f4")
            for split in range(1, width):
                left, right = self._rows[split], self._rows[width - split] + split
                np.maximum(taken, self.best[left : left + count, symbols:] + found[right : right + count], out=taken)
            if width == 1:
                cells[:, :symbols] = self._tags
            completing.raise_to(cells, taken)
            while stacking.raise_to(cells, cells):
                pass
            found[row : row + count] = cells[:, model.awaited]
            going_on.raise_to(cells, np.maximum(taken, found[row : row + count] + model.first))

    @property
    def has_parse(self) -> bool:
        return bool(np.isfinite(self._root_scores).any())

    def score(self, item: Item) -> float:
        return float(self.best[self._rows[item.end - item.start] + item.start, item.target])

    def forest(self, size: int) -> Forest:
        """The likeliest parse and about `size` more ways, in the order of the best parse that each is part of."""
        scores, forest, spent = self._root_scores, Forest(), 0
        losses = scores.max() - scores
        queue: list[tuple[float, Item | None, Way]] = [
            (float(losses[root]), None, Way(0, child=Item(0, self.length, int(root))))
            for root in np.flatnonzero(losses < _MOST_LOSS)
        ]
        tickets = [(loss, ticket) for ticket, (loss, _, _) in enumerate(queue)]
        heapq.heapify(tickets)
        last = 0.0
        # An item's best way loses nothing more, so stopping between two losses leaves no item unfinished.
        while tickets and (spent < size or tickets[0][0] == last):
            last, ticket = heapq.heappop(tickets)
            _, whole, way = queue[ticket]
            spent += last > 0
            if whole:
                forest[whole].append(way)
            for item in way[1:]:
                if item and item not in forest:
                    forest[item] = []
                    for rank, (loss, option) in enumerate(self._ways(item, _MOST_LOSS - last)):
                        # Ties are broken, or a grammar without probabilities would have no end of them.
                        loss = last + max(loss, 1e-3) * bool(rank)
                        heapq.heappush(tickets, (loss, len(queue)))
                        queue.append((loss, item, option))
        return forest

    @property
    def _root_scores(self) -> np.ndarray:
        return self.best[-1, : len(self.model.labels)] + self.model.roots

    def _ways(self, item: Item, most_loss: float) -> Iterator[tuple[float, Way]]:
        """The best few, each with how much it scores under the first."""
        (start, end, target), model = item, self.model
        arcs = slice(model.bounds[target], model.bounds[target + 1])
        states, weights = model.sources[arcs], model.weights[arcs]
        splits, awaited = np.arange(start, end), model.awaited[states]
        # The first row is for a rule that begins here, and the last number for a word.
        left = self.best[(self._rows[splits - start] + start)[:, None], states + len(model.labels)]
        left[0] = model.first[states]
        right = self.best[(self._rows[end - splits] + splits)[:, None], awaited]
        is_word = end - start == 1 and target < len(model.labels)
        scores = np.append(left + right + weights, self._tags[start, target] if is_word else -np.inf)
        best = scores.max()
        near = np.flatnonzero(scores >= best - max(most_loss, 0))
        for place in near[np.argsort(-scores[near], kind="stable")[:_WAYS]].tolist():
            loss = float(best - scores[place])
            if place == len(scores) - 1:
                yield loss, Way(float(self._words[start, target]))
                continue
            row, arc = divmod(place, len(states))
            child, weight = Item(start + row, end, int(awaited[arc])), float(weights[arc])
            if row:
                yield loss, Way(weight, Item(start, start + row, int(states[arc]) + len(model.labels)), child)
            else:
                yield loss, Way(weight + float(left[0, arc]), None, child)


def log_probability(model: Model, tree: Tree) -> float:
    """Of one tree over real words; −∞ where the model cannot build it."""
    symbols, labels = len(model.labels), np.array(model.labels)
    arcs, words = _Maximum(model.sources, model.weights, model.targets), iter(model.word_scores(tree.words))

    def of_node(node: Tree, children: list[np.ndarray]) -> np.ndarray:
        if node.is_preterminal:
            return np.where(labels == node.label, children[0], -np.inf)
        reached = np.concatenate([np.zeros(symbols), model.first])[None]
        for child, scores in zip(node.children, children, strict=True):
            if isinstance(child, str):
                scores = np.where(np.char.startswith(labels, WORD_MARK), scores, -np.inf)
            taken, reached = reached[:, symbols:] + scores[model.awaited], np.full_like(reached, -np.inf)
            arcs.raise_to(reached, taken)
        return np.where(labels == node.label, reached[0, :symbols], -np.inf)

    return float((tree.fold(lambda word: next(words), of_node) + model.roots).max())


class _Maximum:
    """For each target, the best of source + weight over its arcs."""

    def __init__(self, sources: np.ndarray, weights: np.ndarray, targets: np.ndarray) -> None:
        self._sources, self._weights = sources, weights
        self._targets, self._starts = np.unique(targets, return_index=True)

    def raise_to(self, cells: np.ndarray, scores: np.ndarray) -> bool:
        """Whether any number of `cells` rose."""
        if not len(self._targets):
            return False
        found = np.maximum.reduceat(scores.take(self._sources, axis=1) + self._weights, self._starts, axis=1)
        before = cells[:, self._targets]
        cells[:, self._targets] = np.maximum(before, found)
        return bool((found > before).any())
