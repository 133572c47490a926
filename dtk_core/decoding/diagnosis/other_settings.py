"""Whether given vectors were made with other settings than they are read with, as their gold trees can show."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from dtk_core.decoding.decode import decode
from dtk_core.decoding.scale import cosine
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.encoding.settings import DECAY
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.tree import Tree

Pairs = Sequence[tuple[Tree, EncodedTree]]
SEEDS = (*range(100), 123, 1234, 12345, 1337, 2024, 2025, 2026)
_TREES_FOR_A_SEED = 3
_DRAFTS, _DRAFTED_WORDS = 6, 40
_BY_CHANCE, _BEYOND_CHANCE = 3.5, 5.0
"""In standard deviations of a cosine between unrelated vectors."""
_CLEARLY_BETTER = 1.25
_BETTER = 1.02
_ALL_BUT_EXACT = 0.98


class OtherSettings(NamedTuple):
    encoder: Encoder
    binarized: bool
    cosine: float
    """The mean cosine to the gold trees' vectors under these settings."""

    def clause(self, given: EncodedTree) -> str:
        """To follow “made”."""
        made, read = self.encoder, given.encoder
        differences = {
            f"with seed {made.seed}, not {read.seed}": made.seed != read.seed,
            f"with decay (λ) {made.lam:g}, not {read.lam:g}": made.lam != read.lam,
            "lexicalised" if made.lexicalized else "unlexicalised": made.lexicalized != read.lexicalized,
            f"with{'' if made.spelled else 'out'} spelled words": made.spelled != read.spelled,
            f"from trees that were {'' if self.binarized else 'not '}binarised": self.binarized != given.binarized,
        }
        return ", and ".join(filter(differences.get, differences))

    def applied_to(self, given: EncodedTree) -> EncodedTree:
        return replace(given, encoder=self.encoder, binarized=self.binarized)


def are_unrelated(pairs: Pairs) -> bool:
    """Whether the vectors are no nearer to their gold trees' than chance would put them."""
    given = pairs[0][1]
    return _measured(pairs, given.encoder, given.binarized).cosine < _BY_CHANCE * _chance(pairs)


def other_settings(pairs: Pairs, seeds: Sequence[int] = SEEDS) -> OtherSettings | None:
    """Those that fit clearly better, if any do. `seeds` are tried only for vectors unrelated to their trees."""
    given = pairs[0][1]
    own = best = _measured(pairs, given.encoder, given.binarized)
    if own.cosine > 1 - 1e-6:
        return None
    if are_unrelated(pairs):
        few = pairs[:_TREES_FOR_A_SEED]
        tried = (_measured(few, replace(own.encoder, seed=seed), own.binarized) for seed in seeds)
        if (found := next((each for each in tried if each.cosine > _BEYOND_CHANCE * _chance(few)), None)) is None:
            return None
        best = _measured(pairs, found.encoder, found.binarized)
    lexicalized, spelled = best.encoder.lexicalized, best.encoder.spelled
    for change in ({"lexicalized": not lexicalized}, {"spelled": not spelled}, {}):
        encoder = replace(best.encoder, **change)
        other = _measured(pairs, encoder, best.binarized if change else not best.binarized)
        if other.cosine > min(_CLEARLY_BETTER * best.cosine, max(best.cosine, _ALL_BUT_EXACT)):
            best = other
    best = _with_fitting_decay(pairs, best)
    return None if best is own else best


def other_settings_by_words(vectors: Sequence[EncodedTree], grammar: Grammar) -> OtherSettings | None:
    """Without gold trees, the grammar's favourites stand in for them. They are too rough to show the decay."""
    short = [each for each in vectors if 0 < len(each.words) <= _DRAFTED_WORDS][:_DRAFTS]
    pairs = [(tree, each) for each in short if (tree := decode(each, "pcfg", grammar, trust=0).tree)]
    if not (pairs and (other := other_settings(pairs))):
        return None
    other = other._replace(encoder=replace(other.encoder, lam=short[0].lam))
    return other if other.clause(short[0]) else None


def _with_fitting_decay(pairs: Pairs, start: OtherSettings) -> OtherSettings:
    """A model shrinks large fragments most, which looks like a lower decay. So a lower one must fit almost exactly."""
    best = start
    for step in (0.05, -0.05, 0.01, -0.01):
        while DECAY.low <= (lam := round(best.encoder.lam + step, 2)) <= DECAY.high:
            other = _measured(pairs, replace(best.encoder, lam=lam), best.binarized)
            if not other.cosine > best.cosine:
                break
            best = other
    is_far_better = 1 - best.cosine < (1 - start.cosine) / 4
    if best.encoder.lam > start.encoder.lam:
        return best if is_far_better or best.cosine > _BETTER * start.cosine else start
    return best if is_far_better and _phrases_fit(pairs, best) else start


def _phrases_fit(pairs: Pairs, settings: OtherSettings) -> bool:
    """At a low decay the tags are nearly all of a vector, so they are left out."""
    encoder, cosines = settings.encoder, []
    for tree, given in pairs:
        prepared = encoder.prepare(tree, settings.binarized)
        own = encoder.vector(prepared)
        tags = np.sum([encoder.vector(node) for node in prepared.nodes() if node.is_preterminal] or [0 * own], axis=0)
        tags /= np.linalg.norm(tags) or 1
        cosines.append(cosine(own - (own @ tags) * tags, given.vector - (given.vector @ tags) * tags))
    return fmean(cosines) > _ALL_BUT_EXACT


def _measured(pairs: Pairs, encoder: Encoder, binarized: bool) -> OtherSettings:
    cosines = (cosine(encoder.vector(encoder.prepare(tree, binarized)), given.vector) for tree, given in pairs)
    return OtherSettings(encoder, binarized, fmean(cosines))


def _chance(pairs: Pairs) -> float:
    """Trees share their commonest fragments, so the mean of many cosines strays at least half as far as one does."""
    return 1 / math.sqrt(pairs[0][1].d * min(len(pairs), 4))
