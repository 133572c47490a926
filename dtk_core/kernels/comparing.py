"""Two sentences under every kernel, beside the measures that the kernels should be judged against."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.encoding.encoder import Encoder
from dtk_core.kernels.baselines import word_average_scores, word_averages
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import arcs_of, mark_up
from dtk_core.kernels.scoring import Score, cross_gram, score
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import WordSpace
from dtk_core.trees.dependencies.mapping import DependencyTree
from dtk_core.trees.tree import Tree


@dataclass(frozen=True)
class PairScores:
    """A measure is None where it cannot be had: without a word space, or for a tree that has no vector."""

    kernels: dict[str, Score | None]
    word_average: float | None
    distributed_tree: float | None


def compare_pair(
    marked: tuple[MarkedTree, MarkedTree], plain: tuple[Tree, Tree] | None, kernels: Mapping[str, KernelSettings],
    space: WordSpace | None, encoder: Encoder,
) -> PairScores:  # fmt: skip
    """Here `space=None` means that there is none: nothing is downloaded."""
    if plain and bool(marked[0].arcs) != bool(marked[1].arcs):
        # Like the kernels, the vectors compare arcs with arcs.
        plain = DependencyTree(arcs_of(marked[0]).tokens), DependencyTree(arcs_of(marked[1]).tokens)
    return PairScores(
        {
            name: None if settings.needs_space and space is None else score(*marked, settings, space)
            for name, settings in kernels.items()
        },
        None if space is None else float(word_average_scores([marked], space)[0]),
        distributed_tree_cosine(*plain, encoder) if plain else None,
    )


def rankings(
    query: MarkedTree, trees: Sequence[Tree], kernels: Sequence[KernelSettings], space: WordSpace | None,
    progress: Progress = ignore_progress,
) -> dict[str, list[tuple[int, float]]]:  # fmt: skip
    """For each measure that can be had: the trees' places with their scores against the query, best first."""
    marked = [mark_up(tree) for tree in trees]
    scores = {
        settings.record.title: cross_gram([query], marked, settings, space, jobs=1, progress=progress)[0]
        for settings in kernels
        if space is not None or not settings.needs_space
    }
    if space is not None:
        scores["Word average"] = word_averages(marked, space) @ word_averages([query], space)[0]
    return {name: sorted(enumerate(row.tolist()), key=lambda item: -item[1]) for name, row in scores.items()}


def distributed_tree_cosine(a: Tree, b: Tree, encoder: Encoder) -> float | None:
    """The cosine of the two trees' vectors, or None where a vector would overflow."""
    try:
        u, v = (encoder.encode(tree).vector.astype(np.float64) for tree in (a, b))
    except InputError:
        return None
    lengths = float(np.linalg.norm(u) * np.linalg.norm(v))
    return float(u @ v) / lengths if lengths else None
