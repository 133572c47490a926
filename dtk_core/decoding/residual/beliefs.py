"""What the pool's weights say about each item: how doubtful it is, and whether it has a parent yet.

Doubts, costs and prices are all in units of log-likelihood.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from dtk_core.decoding.residual.fitting import Numbers
from dtk_core.decoding.residual.items import Item
from dtk_core.decoding.residual.lattice import Edge
from dtk_core.decoding.residual.pool import Pool

_SPREAD = 0.08
"""The variance that fragments shared with other nodes add to a node's evidence."""
_ODDS_AGAINST = 2.0
_ODDS_FROM_PARENT = 3.0
_HOPELESS = 6.0
_SLIGHT = 0.1
"""Noise alone gives weights and claims of this size."""

_COST_OF_TAKEN_NODE = 1.5
_COST_OF_TAKEN_WORD = 4.0
_COST_OF_LOST_TAG = 3.0
_PRICE_OF_ORPHAN = 3.0
_PRICE_OF_RIVALRY = 3.0


class Beliefs:
    """A snapshot of the pool, taken after a fit."""

    def __init__(self, pool: Pool) -> None:
        self.nodes = list(pool.nodes)
        self.weights = dict(zip(self.nodes, pool.weights.tolist(), strict=True))
        self.evidence = pool.evidence()
        self.energies = pool.energies.copy()
        self.variance = pool.variance
        self._claims: dict[tuple[Item, int], float] = defaultdict(float)
        self._uses: dict[Item, float] = defaultdict(float)
        for node, weight in self.weights.items():
            if weight:
                self._claim_children(node, weight)
        support = np.minimum(1, [self._uses.get(node, 0) for node in self.nodes])
        log_odds = (self.evidence - 0.5) / (self.variance / self.energies + _SPREAD)
        log_odds += _ODDS_FROM_PARENT * support - _ODDS_AGAINST
        self.doubts: dict[Item, float] = dict(zip(self.nodes, np.logaddexp(0, -log_odds).tolist(), strict=True))
        """−log of each node's chance of being true."""
        # Where tags stand well clear of the noise, a word that has none really is bare.
        self._cost_of_bare_word = _COST_OF_LOST_TAG * math.exp(-pool.lam / self.variance / 20)

    def claim(self, item: Item, start: int) -> float:
        """How far parents have taken up the item at this place, from 0 to 1."""
        claim = self._claims.get((item, start), 0)
        if len(item.starts) > 1:
            # A parent that fits in many places says little about each, so count the copies that are left.
            uses = self._uses.get(item, 0)
            if item.children:
                claim = max(claim, 1 + uses - max(1, self.weights.get(item, 0)))
            else:
                claim = min(claim, 1 + uses - len(item.starts))
        return 0 if claim < _SLIGHT else min(1, (claim - _SLIGHT) / (1 - 2 * _SLIGHT))

    def edges(self, sentence: Sequence[Item], nodes: Sequence[Item]) -> list[Edge]:
        """The words and nodes at all their places, with what each costs as the child of a new node."""
        edges = [
            Edge(start, word, self._cost_of_bare_word + _COST_OF_TAKEN_WORD * self.claim(word, start))
            for start, word in enumerate(sentence)
        ]
        for node in nodes:
            doubt = self.doubts.get(node, 0)
            edges += [Edge(start, node, doubt + _COST_OF_TAKEN_NODE * self.claim(node, start)) for start in node.starts]
        return edges

    def prices(self, nodes: Sequence[Item]) -> Numbers:
        """A node pays for having no parent, for rivals that claim its children, and for its most doubtful child."""
        prices = []
        for node in nodes:
            price = min(_HOPELESS, max([self.doubts.get(child, 0) for child in node.children]))
            unsupported = 1 - self._uses.get(node, 0)
            if unsupported > 0:
                price += unsupported * (_PRICE_OF_ORPHAN + _PRICE_OF_RIVALRY * self._rivalry(node))
            prices.append(price)
        return np.array(prices)

    def plausible(self, most: int) -> list[Item]:
        nodes = [node for node, doubt in self.doubts.items() if doubt < _HOPELESS or self.weights[node] > _SLIGHT]
        return nodes if len(nodes) <= most else sorted(nodes, key=self.doubts.__getitem__)[:most]

    def _claim_children(self, node: Item, weight: float) -> None:
        share, offset = weight / len(node.starts), 0
        for child in node.children:
            self._uses[child] += weight
            for start in node.starts:
                self._claims[child, start + offset] += share
            offset += child.width

    def _rivalry(self, node: Item) -> float:
        if len(node.starts) > 1:
            return 0
        start, most = node.starts[0], 0.0
        for child in node.children:
            most = max(most, self._claims.get((child, start), 0))
            start += child.width
        return min(1, max(0, most - self.weights.get(node, 0)))
