"""The search: start from the grammar's favourite, and fill the chart again against what that leaves of the vector."""

import math
from dataclasses import replace

import numpy as np

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.charts.trace import Observer
from dtk_core.decoding import residual
from dtk_core.decoding.paper.scorer import VectorScorer
from dtk_core.decoding.pcfg.chart import Chart, Forest, Item, log_probability
from dtk_core.decoding.pcfg.fitting import Fit
from dtk_core.decoding.pcfg.model import Model, model_of
from dtk_core.decoding.pcfg.reporting import report_pass
from dtk_core.decoding.pcfg.rescoring import Scored, rescore
from dtk_core.decoding.pcfg.subtrees import Subtrees
from dtk_core.decoding.result import Candidate, Search
from dtk_core.decoding.scale import best_scale, estimate_scale, rescaled
from dtk_core.decoding.settings import PCFG_WORDS, SearchSettings
from dtk_core.decoding.verification import TOLERANCE, relative_distance
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.space import Vectors
from dtk_core.trees.binarizing import debinarize
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.tree import Tree

_WAYS_PER_WORD = 25
_FOREST_NUMBERS = 2**22
"""Ways times vector size: the forest's trees keep their vectors."""
_PASSES = 8
_PASSES_FOR_A_GUESS = 2
_NEAR = 0.3
"""A misfit under which the vector may well be one tree's own, so that more search pays."""
_WORTH_A_LOOK = 0.7
_MOST_EVIDENCE = 20.0
_UNDERIVED = 40.0
"""How far under the best parse's log probability a tree counts that the grammar cannot build."""
_RESIDUAL_BUDGET = 0.1
_BEYOND_CHANCE = 6.0
_CANDIDATES = 8


def search(
    encoded: EncodedTree,
    grammar: Grammar,
    settings: SearchSettings,
    observer: Observer | None = None,
    progress: Progress = ignore_progress,
) -> Search:
    """Find the tree with the best log p − trust · κ/2 · log(1 − cos²). `fitting.py` explains the second term."""
    PCFG_WORDS.check(len(encoded.words))
    choice = _Choice(encoded, grammar, settings, observer, progress)
    if settings.trust:
        choice.improve()
        choice.look_beyond_the_grammar()
    return choice.result()


def weigh(
    tree: Tree, rival: Tree, encoded: EncodedTree, grammar: Grammar, settings: SearchSettings
) -> tuple[float, float, float]:
    """For a diagnosis: a tree's log probability, its score, and the score of the decoded tree that beat it."""
    subtrees = Subtrees(encoded.encoder, encoded.binarized)
    own, other = (
        Fit(subtrees.of(encoded.encoder.prepare(each)), log_probability(model_of(grammar), each), _direction(encoded))
        for each in (tree, rival)
    )
    values = settings.trust * other.independent_values(len(encoded.words))
    return own.log_probability, own.score(values), other.score(values)


def _direction(encoded: EncodedTree) -> Vectors:
    return (encoded.vector / np.float64(encoded.norm or 1)).astype(np.float32)


class _Choice:
    def __init__(
        self, encoded: EncodedTree, grammar: Grammar, settings: SearchSettings, observer: Observer | None,
        progress: Progress,
    ) -> None:  # fmt: skip
        self._encoded, self._grammar, self._settings = encoded, grammar, settings
        self._observer, self._progress = observer, progress
        self._direction = _direction(encoded)
        for with_glue in (False, True):
            self._model: Model = model_of(grammar, with_glue)
            self._words = self._model.word_scores(encoded.words)
            self._chart = Chart(self._model, self._words, progress=progress)
            if self._chart.has_parse:
                break
        self._subtrees = Subtrees(encoded.encoder, encoded.binarized)
        self._fits: dict[Tree | str, Fit] = {}
        self._values = 0.0
        """κ times the trust."""
        self._best: Fit
        self._favourite = self._fill(self._chart.forest(0))

    def improve(self) -> None:
        """Each pass starts from the best tree so far, until that stays the same."""
        words, forest, tried = len(self._encoded.words), Forest(), set[Tree | str]()
        while (best := self._best).scale and not _is_exact(best) and best.subtree.tree not in tried:
            values = best.independent_values(words)
            is_promising = best.misfit < _NEAR or values > self._encoded.d / 2 or self._model.is_written
            if len(tried) >= (_PASSES if is_promising else _PASSES_FOR_A_GUESS):
                return
            tried.add(best.subtree.tree)
            self._values = self._settings.trust * values
            weight = self._values / 2 * best.scale**2 / best.misfit
            if not forest or is_promising:
                forest = self._new_forest(best, weight)
            self._fill(forest, best, weight)

    def _new_forest(self, around: Fit, weight: float) -> Forest:
        del self._chart
        self._chart = Chart(self._model, self._words, self._tag_evidence(around, weight), self._progress)
        self._subtrees = Subtrees(self._encoded.encoder, self._encoded.binarized)
        ways = min(_WAYS_PER_WORD * max(len(self._words), 8), _FOREST_NUMBERS / self._encoded.d)
        return self._chart.forest(round(self._settings.budget * ways))

    def look_beyond_the_grammar(self) -> None:
        """A nearly exact vector may be of a tree that the treebank makes all but impossible. That needs no grammar."""
        if self._model.is_written or _is_exact(self._best) or self._best.misfit > _WORTH_A_LOOK:
            return
        grammar = self._grammar.binarized if self._encoded.binarized else self._grammar
        encoded = rescaled(self._encoded, estimate_scale(self._encoded, grammar.tags).scale)
        settings = SearchSettings(budget=max(_RESIDUAL_BUDGET * self._settings.budget, 0.01))
        for found in residual.search(encoded, grammar, settings, None, self._progress).candidates[:1]:
            general = debinarize(found.tree) if encoded.binarized else found.tree
            if self._model.allows(general):
                chance = log_probability(self._model, general.with_words(encoded.words))
                least = self._best.log_probability - _UNDERIVED
                self._fits.setdefault(found.tree, Fit(self._subtrees.of(general), chance, self._direction, least))
        if (best := self._ranked()[0]) is not self._best:
            self._best = best
            self._report({}, "The residual decoder, which needs no rules, found a tree that is nearer still.")

    def result(self) -> Search:
        ranked, encoded = self._ranked(), self._encoded
        listed = ranked[:_CANDIDATES] + [self._favourite] * (self._favourite not in ranked[:_CANDIDATES])
        scale = best_scale(encoded.vector, self._best.subtree.total)[0]
        scale = 1.0 if 0.5 < scale < 2 else scale
        at_scale = rescaled(encoded, scale)
        candidates = tuple(
            Candidate(
                fit.subtree.node, fit.score(self._values), float(fit.subtree.total @ at_scale.vector),
                relative_distance(float(np.linalg.norm(at_scale.vector - fit.subtree.total)), at_scale),
                fit.log_probability,
            )
            for fit in listed
        )  # fmt: skip
        is_audible = (1 - self._best.misfit) * encoded.d > _BEYOND_CHANCE**2 or not self._settings.trust
        return Search(candidates, scale=scale, is_audible=is_audible)

    def _fill(self, forest: Forest, around: Fit | None = None, weight: float = 0.0) -> Fit:
        """`weight` is what a unit of squared distance costs: the slope of the score at the tree `around`."""
        kept = rescore(
            self._chart, forest, self._encoded.terminals, self._subtrees, around.target_for if around else None,
            weight, self._progress,
        )  # fmt: skip
        for symbol in np.flatnonzero(np.isfinite(self._model.roots)).tolist():
            for _, chance, (subtree,) in kept.get(Item(0, self._chart.length, symbol), ()):
                fit = Fit(subtree, chance + float(self._model.roots[symbol]), self._direction)
                self._fits.setdefault(subtree.tree, fit)
        before, self._best = around and around.subtree.tree, self._ranked()[0]
        if around is None:
            self._report(kept, "The grammar's favourite, from its probabilities alone.")
        else:
            change = "the same tree wins" if self._best.subtree.tree == before else "another tree wins"
            self._report(kept, f"With the vector's scores in the chart, {change}.")
        return self._best

    def _ranked(self) -> list[Fit]:
        return sorted(self._fits.values(), key=lambda fit: -fit.score(self._values))

    def _tag_evidence(self, around: Fit, weight: float) -> np.ndarray:
        """For each word and symbol, how much less well its tag fits the vector than the word's best tag does."""
        encoded, tags = self._encoded, self._model.tags
        left = replace(encoded, vector=around.residual)
        spelt = [self._subtrees.spelt(tag) for tag in tags]
        edge = math.sqrt(encoded.lam)
        gains = 2 * edge / around.scale * VectorScorer(left).tag_scores(spelt, encoded.terminals).astype(np.float64)
        for node, start, _ in around.subtree.node.spans():
            if node.is_preterminal and node.label in spelt:
                gains[start, spelt.index(node.label)] += 2 * encoded.lam
        losses = np.clip(weight * (gains - gains.max(axis=1, keepdims=True)), -_MOST_EVIDENCE, 0)
        columns = [tags.index(label) if label in tags else -1 for label in self._model.labels]
        return np.pad(np.nan_to_num(losses), ((0, 0), (0, 1)))[:, columns].astype(np.float32)

    def _report(self, kept: dict[Item, list[Scored]], note: str) -> None:
        if self._observer:
            report_pass(self._observer, kept, self._model, self._best, note)


def _is_exact(fit: Fit) -> bool:
    return fit.misfit <= TOLERANCE**2
