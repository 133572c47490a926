"""Two sentences under every kernel, beside the measures that the kernels should be judged against."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.encoding.encoder import Encoder
from dtk_core.kernels.baselines import word_average_scores
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.scoring import Score, score
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import WordSpace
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
    return PairScores(
        {
            name: None if settings.needs_space and space is None else score(*marked, settings, space)
            for name, settings in kernels.items()
        },
        None if space is None else float(word_average_scores([marked], space)[0]),
        distributed_tree_cosine(*plain, encoder) if plain else None,
    )


def distributed_tree_cosine(a: Tree, b: Tree, encoder: Encoder) -> float | None:
    """The cosine of the two trees' vectors, or None where a vector would overflow."""
    try:
        u, v = (encoder.encode(tree).vector.astype(np.float64) for tree in (a, b))
    except InputError:
        return None
    lengths = float(np.linalg.norm(u) * np.linalg.norm(v))
    return float(u @ v) / lengths if lengths else None
