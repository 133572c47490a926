"""A model's vectors against their gold trees' own: which row is whose, how near they are, and what is wrong."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.decoding.diagnosis.other_settings import SEEDS, Pairs, are_unrelated, other_settings
from dtk_core.decoding.diagnosis.vector_faults import PREDICTED
from dtk_core.decoding.scale import cosine
from dtk_core.decoding.setup import Setup
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.notations.scanning import PlacedTree
from dtk_core.trees.reading import Finding

_OPENING = "the given vectors "
_TREES_TRIED = 12


class Closeness(NamedTuple):
    cosine: float
    """Of a given vector to its gold tree's."""
    mean_cosine: float | None
    """Of the mean of the other sentences' gold vectors to the same; None if there are no others."""


def without_skipped(vectors: Sequence[EncodedTree], findings: Iterable[Finding]) -> Sequence[EncodedTree]:
    """A broken tree takes its row with it, where the file has rows for the broken trees too."""
    are_whole = [isinstance(each, PlacedTree) for each in findings if isinstance(each, PlacedTree | InputError)]
    if len(vectors) != len(are_whole):
        return vectors
    return [vector for vector, is_whole in zip(vectors, are_whole, strict=True) if is_whole]


def closeness(pairs: Pairs) -> list[Closeness]:
    """The mean is of vectors at unit length, or the longest sentence would be most of it."""

    def at_unit_length(vector: np.ndarray) -> np.ndarray:
        length = np.linalg.norm(vector.astype(np.float64))
        return vector / np.float32(length) if 0 < length < 1e30 else np.zeros_like(vector)

    encoder, binarized = pairs[0][1].encoder, pairs[0][1].binarized
    golds = [at_unit_length(encoder.vector(encoder.prepare(tree, binarized))) for tree, _ in pairs]
    total = np.sum(golds, axis=0)
    return [
        Closeness(round(cosine(given.vector, gold), 4), round(cosine(total - gold, gold), 4) if pairs[1:] else None)
        for gold, (_, given) in zip(golds, pairs, strict=True)
    ]


def vector_notice(pairs: Pairs, near: Sequence[Closeness], setups: Sequence[Setup]) -> str | None:
    """The one thing that explains a whole run's failures, if there is one."""
    some, mean = pairs[:: -(-len(pairs) // _TREES_TRIED)], fmean(each.cosine for each in near)
    if other := other_settings(some):
        gain = f"their mean cosine to the gold vectors is {mean:z.2f}, and would be {other.cosine:.2f}"
        return f"{_OPENING}seem to have been made {other.clause(some[0][1])}: {gain}"
    if are_unrelated(some):
        return (
            f"{_OPENING}are unrelated to the gold trees (mean cosine {mean:z.2f}): they were probably made "
            f"by another encoder, or with another seed than {some[0][1].seed}; {len(SEEDS)} common seeds fit no better"
        )
    if mean < PREDICTED and not any(setup.record.needs_counts for setup in setups):
        return (
            f"{_OPENING}have a mean cosine of only {mean:z.2f} to the gold vectors; if a model predicted them, "
            "the PCFG decoder (--decoder pcfg) will do far better"
        )
    return None


def is_about_vectors(notice: str) -> bool:
    return notice.startswith(_OPENING)
