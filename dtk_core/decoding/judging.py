"""What a search's findings amount to: a verified tree, a sum of trees, a tree with gaps, or noise."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtk_core.decoding.decoders import Decoder
from dtk_core.decoding.result import Candidate, Search
from dtk_core.decoding.scale import SMALLEST_D, Signal, best_scale, rescaled
from dtk_core.decoding.verification import TOLERANCE, doubt_without_words, verify
from dtk_core.decoding.vocabulary import GAP
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.spelling import SPELLED_BYTES
from dtk_core.trees.tree import Span, Tree, side_by_side

_CHANCE_FIT = 30
"""A search can make each node fit pure noise by up to this many times the noise's variance."""
_CREDIBLE_SCALE = 0.8
_CLOSE = 0.25
_MOSTLY_THERE = 0.75
_FALSE_ROOT = " Its root is not in the vector, which may be a sum of the trees under it."
_ONLY_TAGGED = "That rules out other trees with a tag on every word."
_ROUNDING = 1e-3


class Judgement(NamedTuple):
    candidates: tuple[Candidate, ...]
    pieces: tuple[Span, ...]
    distance: float | None
    verified: bool
    verdict: str
    scale: float = 1.0
    is_noise: bool = False


def judge(found: Search, signal: Signal, encoded: EncodedTree, decoder: Decoder, withheld: Sequence[str]) -> Judgement:
    """`encoded` is the vector as the search got it, after `signal` was allowed for.

    `withheld` are the terminals that came with it and were kept from the search. They can only take the mark away.
    """
    encoded = rescaled(encoded, found.scale)
    best = found.candidates[0] if found.candidates else None
    if best and best.distance <= TOLERANCE and GAP not in best.tree.words:
        judged = Judgement(found.candidates, (), *verify(best.tree, encoded, best.distance))
    else:
        with np.errstate(all="ignore"):
            judged = _exact_at_some_scale(found, encoded, decoder) or _inexact(found, signal, encoded, decoder)
    scale = judged.scale * found.scale * signal.scale
    scale = 1.0 if abs(scale - 1) < _ROUNDING else scale
    notes = [f"It was read as {scale:.3g} times the encoder's scale."] * (scale != 1 and not judged.is_noise)
    if judged.verified and not encoded.words:
        trees = [judged.candidates[0].tree] if judged.candidates else [piece.node for piece in judged.pieces]
        if doubt := doubt_without_words(trees, withheld, judged.distance or 0.0, scale):
            verdict = f"Not verified: what was found reproduces the vector, but {doubt}."
            judged = judged._replace(verified=False, verdict=verdict)
        elif not withheld:
            notes = [
                _ONLY_TAGGED,
                *notes,
                *["The sum of several copies of this tree would look the same."] * (scale != 1),
            ]
    if decoder.needs_binary and not encoded.binarized and not judged.verified:
        notes.append("This decoder finds only binary trees, and the tree was not binarised when it was encoded.")
    return judged._replace(scale=scale, verdict=" ".join([judged.verdict, *notes]))


def _exact_at_some_scale(found: Search, encoded: EncodedTree, decoder: Decoder) -> Judgement | None:
    """The best tree, or the trees under its root, or the pieces, if the vector is a multiple of theirs."""
    readings: list[Sequence[Tree | str]] = [[piece.node for piece in found.pieces]]
    if found.candidates:
        tree = found.candidates[0].tree
        under_root = tree.children if len(tree.children) > 1 and not decoder.needs_counts else ()
        readings = [[tree], under_root, [tree, *readings[0]] if found.pieces else []]
    for parts in readings:
        trees = [part for part in parts if isinstance(part, Tree) and GAP not in part.words]
        if not trees or len(trees) < len(parts) or (encoded.words and sum(t.width for t in trees) < len(encoded.words)):
            continue
        if not encoded.words:
            # With no words to count, the sum of a tree and itself is that tree at twice the scale.
            copies = Counter(trees)
            trees = [tree for tree, count in copies.items() for _ in range(count // math.gcd(*copies.values()))]
        scale, gap = best_scale(encoded.vector, np.sum([encoded.encoder.vector(tree) for tree in trees], axis=0))
        if gap > TOLERANCE:
            continue
        if len(trees) == 1:
            first, *others = found.candidates or [Candidate(trees[0], 0.0, 0.0, gap)]
            candidates = (replace(first, tree=trees[0], distance=gap), *others)
            return Judgement(candidates, (), *verify(trees[0], rescaled(encoded, scale), gap), scale)
        # Had there been a root over them, it must have weighed enough to be missed.
        check = verify(Tree(GAP, trees), rescaled(encoded, scale), gap)
        if check.verified:
            verdict = f"Verified: the vector is the sum of these {len(trees)} trees' vectors."
            return Judgement((), side_by_side(trees), gap, True, verdict, scale)
    return None


def _inexact(found: Search, signal: Signal, encoded: EncodedTree, decoder: Decoder) -> Judgement:
    best = found.candidates[0] if found.candidates else None
    judged = Judgement(found.candidates, found.pieces, best.distance if best else None, False, "")
    opening = "Not verified" if best else "Not parsed"
    trees = [best.tree] if best else [piece.node for piece in found.pieces]
    if not (signal.is_audible and found.is_audible) and not _stands_out(trees, encoded):
        spent = " The budget ran out too." * (found.budget_spent and not best)
        return judged._replace(verdict=f"{opening}: {_causes_of_noise(encoded, decoder)}{spent}", is_noise=True)
    if best and GAP in best.tree.words:
        count = best.tree.words.count(GAP)
        gaps = "1 gap" if count == 1 else f"{count} gaps"
        cause = "a word is not in the vocabulary"
        if encoded.encoder.space.spelled:
            cause = f"a word is lost in the noise or has over {SPELLED_BYTES.most} bytes"
        others = "" if found.lacks_only_words else ", or has no tag, or a phrase was not found"
        return judged._replace(verdict=f"{opening}: the tree has {gaps}, shown as {GAP}, where {cause}{others}.")
    if best:
        scale, gap = best_scale(encoded.vector, encoded.encoder.vector(best.tree))
        # A whole tree measures the scale better than its words did, unless it is so wrong that it drags the scale down.
        is_close = gap < min(best.distance / 2, _CLOSE) and encoded.d >= SMALLEST_D
        if not (is_close or (signal.scale * found.scale != 1 and scale > _CREDIBLE_SCALE)):
            scale, gap = 1.0, best.distance
        candidates = (replace(best, distance=gap), *found.candidates[1:])
        verdict = verify(best.tree, encoded, gap).verdict + _FALSE_ROOT * _has_false_root(best.tree, encoded)
        return Judgement(candidates, found.pieces, gap, False, verdict, scale)
    if not decoder.needs_words:
        return judged._replace(verdict=f"{opening}: nothing joins these pieces; the vector may be their sum.")
    cause = "the budget ran out first" if found.budget_spent else "no tree covers the whole sentence"
    return judged._replace(verdict=f"{opening}: {cause}.")


def _has_false_root(tree: Tree, encoded: EncodedTree) -> bool:
    """Whether the vector lacks the root, over phrases that it clearly has."""
    below = [child for child in tree.children if isinstance(child, Tree) and not child.is_preterminal]
    if not 1 < len(below) == len(tree.children):
        return False
    rootless = np.sum([encoded.encoder.vector(child) for child in below], axis=0)
    gap = best_scale(encoded.vector, rootless)[1]
    return gap < min(_MOSTLY_THERE, best_scale(encoded.vector, encoded.encoder.vector(tree))[1])


def _stands_out(trees: Sequence[Tree], encoded: EncodedTree) -> bool:
    """Whether trees fit the vector better than a search could make them fit noise, as one without tags may."""
    if not trees:
        return False
    gap = best_scale(encoded.vector, np.sum([encoded.encoder.vector(tree) for tree in trees], axis=0))[1]
    nodes = sum(1 for tree in trees for _ in tree.nodes())
    return gap <= TOLERANCE or -2 * encoded.d * math.log(gap) > _CHANCE_FIT * nodes


def _causes_of_noise(encoded: EncodedTree, decoder: Decoder) -> str:
    words = "other words" if decoder.needs_words else "words outside the vocabulary or without tags"
    spelling = "without" if encoded.encoder.space.spelled else "with"
    return (
        f"nothing in this vector stands above the noise. Most likely {encoded.d:,} numbers are too few for its tree, "
        f"or it was made with a seed other than {encoded.seed}. It may also have been made with {words}, "
        f"with other labels, {spelling} spelled words, or by another encoder."
    )
