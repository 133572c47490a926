"""The search: grow a pool of nodes round by round, and read trees out of it until one reproduces the vector."""

import math

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.charts.trace import Observer
from dtk_core.decoding.residual.assembly import best_forest, parentless_trees, whole_trees
from dtk_core.decoding.residual.effort import EFFORTS
from dtk_core.decoding.residual.growth import Growth
from dtk_core.decoding.residual.items import Children, Item
from dtk_core.decoding.residual.reporting import Reporter
from dtk_core.decoding.residual.work import Work
from dtk_core.decoding.result import Candidate, Search
from dtk_core.decoding.settings import SearchSettings
from dtk_core.decoding.verification import TOLERANCE, relative_distance
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.grammars.grammar import Grammar

_FIRST_LIMIT_OF_EFFORT = 4
_EFFORT_AFTER_RESTART = 2
_KEPT_HEIGHTS = (math.inf, math.inf, 2, 4)
"""How much of its forest an attempt hands on, by the number of attempts since the last improvement."""
_NEARLY_ALL = 1e-3
_MOSTLY = 0.2
_BEYOND_CHANCE = 5.5
"""In standard deviations of the noise."""
_FAINT = 2.5
"""A tag's energy over the variance of the noise."""
_CANDIDATES = 3


def search(
    encoded: EncodedTree,
    grammar: Grammar,
    settings: SearchSettings,
    observer: Observer | None = None,
    progress: Progress = ignore_progress,
) -> Search:
    """Find the tree whose vector is nearest to the given one. Of the grammar, only the labels are read."""
    if not grammar.labels:
        raise InputError("the residual decoder needs labels to choose from, and the grammar has none")
    # Where the noise drowns even the tags there is nothing to build on, and little work is worth doing.
    promise = 1.0 if encoded.lam > _FAINT * encoded.noise**2 else 0.2
    work = Work(encoded.d, len(encoded.words), settings.budget * promise, progress)
    with np.errstate(all="ignore"):
        return Pursuit(encoded, grammar, work, observer).run()


class Pursuit:
    """A series of attempts. Each grows the pool until no effort finds more, and hands its best forest to the next."""

    def __init__(self, encoded: EncodedTree, grammar: Grammar, work: Work, observer: Observer | None) -> None:
        self._encoded = encoded
        self._work = work
        self._growth = Growth(encoded, grammar, work)
        self._pool = self._growth.pool
        self._reporter = Reporter(observer, self._growth, encoded) if observer else None
        self._found: dict[Item, Candidate] = {}
        self._distance = math.inf
        self._exact: Item | None = None
        """A tree that reproduces the vector at another scale, or whose root is a stand-in over the trees of a sum."""

    def run(self) -> Search:
        self._growth.tag_words()
        effort, fruitless, is_noise = 0, 0, False
        while True:
            before = self._distance
            forest = self._attempt(effort, min(_FIRST_LIMIT_OF_EFFORT + fruitless, len(EFFORTS) - 1))
            if self._distance <= TOLERANCE:
                break
            is_noise = self._only_noise_is_left(forest)
            if is_noise or self._work.is_spent:
                break
            fruitless = 0 if self._distance < 0.975 * before else fruitless + 1
            height = _KEPT_HEIGHTS[fruitless % len(_KEPT_HEIGHTS)]
            self._growth.restart([node for tree in forest for node in tree.descendants() if node.height <= height])
            effort = _EFFORT_AFTER_RESTART

        ranked = sorted(self._found, key=lambda root: (root is not self._exact, self._found[root].distance))
        roots = ranked[:_CANDIDATES]
        gave_up = self._distance > TOLERANCE and not is_noise
        if self._reporter:
            self._reporter.finish(roots[0], self._distance, gave_up)
        return Search(tuple(self._found[root] for root in roots), budget_spent=gave_up)

    def _attempt(self, effort: int, most_effort: int) -> Children:
        for _ in range(len(self._encoded.words) + 10):
            advanced = self._growth.grow(EFFORTS[effort])
            if self._reporter:
                self._reporter.round_ended()
            if self._work.is_spent or (not advanced and effort == most_effort):
                break
            if not advanced or self._pool.unexplained < _NEARLY_ALL * self._pool.total:
                forest = self._read_out()
                if self._distance <= TOLERANCE:
                    return forest
            effort = 0 if advanced else effort + 1
        return self._read_out()

    def _read_out(self) -> Children:
        """Measure the trees that the pool suggests, and return its best forest."""
        pool, growth = self._pool, self._growth
        forest = best_forest(pool, growth.items)
        is_near = pool.unexplained < _MOSTLY * pool.total
        summed = parentless_trees(pool, len(self._encoded.words)) if is_near else ()
        if len(summed) > 1 and pool.scale_of(summed)[1] <= TOLERANCE:
            forest = summed
        roots = whole_trees(forest, pool, growth.items, growth.phrase_labels)
        for root in roots:
            if root not in self._found:
                gap, dot = pool.compare(root)
                distance = relative_distance(math.sqrt(gap), self._encoded)
                self._found[root] = Candidate(root.tree, pool.total - gap, dot, distance)
                self._distance = min(self._distance, distance)
        if self._distance > TOLERANCE and is_near:
            for trees, root in [*(((root,), root) for root in roots), *[(forest, roots[0])] * (forest is summed)]:
                if not self._exact and (gap := pool.scale_of(trees)[1]) <= TOLERANCE:
                    self._exact, self._distance = root, gap
        self._work.add_steps(500 + 15 * len(pool.nodes))
        return forest

    def _only_noise_is_left(self, forest: Children) -> bool:
        """Whether the forest is one tree whose root stands out, and no node is further from it than chance allows."""
        pool = self._pool
        if len(forest) > 1 or not forest[0].children:
            return False
        deviations = np.sqrt(pool.energies / pool.variance)
        if deviations[pool.rows[forest[0]]] < _BEYOND_CHANCE:
            return False
        return bool((np.abs(pool.evidence() - pool.counts(forest)) * deviations).max() < _BEYOND_CHANCE)
