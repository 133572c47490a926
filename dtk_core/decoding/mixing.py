"""Two trees in one vector: their sum, and the blends on the way from one to the other."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.result import DecodeResult
from dtk_core.encoding.settings import BLEND
from dtk_core.trees.tree import Tree


class Blended(NamedTuple):
    share: float
    result: DecodeResult
    reading: int | None
    """0 where the first tree came back, 1 for the second, and None for anything else."""


def mixed(attempt: Attempt, other: Tree, share: float | None = None) -> Attempt:
    """An attempt on the sum of two trees, or with `share` on their blend. The grammar gains the rules of both.

    A blend of two different sentences has no words, and so goes to the wordless decoder.
    """
    if share is not None and other.words != attempt.words:
        attempt = attempt.but(decoder="wordless")
    one, two = (attempt.encoder.encode(tree, attempt.record.needs_binary) for tree in (attempt.original, other))
    grammar = attempt.grammar.with_rules_of([attempt.original, other])
    return replace(attempt, gold=None, grammar=grammar, given=one + two if share is None else one.blend(two, share))


def blends(
    attempt: Attempt, other: Tree, shares: Sequence[float] = BLEND.steps, progress: Progress = ignore_progress
) -> list[Blended]:
    found = []
    for share in shares:
        blend = mixed(attempt, other, share)
        readings = [replace(blend, gold=tree).expected for tree in (attempt.original, other)]
        result = blend.run(progress=progress)
        found.append(Blended(share, result, readings.index(result.tree) if result.tree in readings else None))
    return found
