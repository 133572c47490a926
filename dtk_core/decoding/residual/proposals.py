"""Weighing the evidence for nodes that are not in the pool yet."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtk_core.decoding.residual.fitting import Numbers
from dtk_core.decoding.residual.items import Children, Item
from dtk_core.decoding.residual.pool import Pool

_MOST_WEIGHT = 1.3
"""Fragments that also occur elsewhere can push a weight far above 1; that is no extra evidence for this place."""
_WEIGHTY = 0.3


class Evidence(NamedTuple):
    """A row for each sequence of children, and a column for each label."""

    weights: Numbers
    """The weight that the node would take: about 1 if it is true."""
    gains: Numbers
    """The log-likelihood that it would add."""


def weigh(pool: Pool, sequences: list[Children], labels: Sequence[int], share: float) -> Evidence:
    """Score each sequence under each label against the residual, reading `share` of the frequencies.

    Where the pool has a near twin of a node, the residual holds only their difference, so that is what is tested.
    """
    twins = _twins(pool, sequences, labels)
    asked = list(dict.fromkeys([*sequences, *(twin.children for _, twin in twins)]))
    row_of = {children: row for row, children in enumerate(asked)}
    raw = pool.algebra.scores(asked, labels, pool.residual, share).astype(float)
    as_child = dict(zip(pool.nodes, (pool.lam * (1 + pool.energies)).tolist(), strict=True))
    whole = [math.prod([as_child.get(child, pool.lam) for child in children]) + 1e-30 for children in asked]

    energies = np.array(whole[: len(sequences)])[:, None]
    weights = raw[: len(sequences)] / energies
    explained = np.clip(weights, 0, _MOST_WEIGHT) ** 2 * energies
    for row, twin in twins:
        column, other = labels.index(twin.label), row_of[twin.children]
        pairs = zip(sequences[row], twin.children, strict=True)
        shared = math.prod([pool.lam * (1 + pool.overlap(*pair)) for pair in pairs])
        novel = max(whole[row] - shared * shared / whole[other], 1e-6 * whole[row])
        weight = min(_MOST_WEIGHT, (raw[row, column] - shared / whole[other] * raw[other, column]) / novel)
        if weight > 0 and weight * weight * novel > explained[row, column]:
            weights[row, column], explained[row, column] = weight, weight * weight * novel
    return Evidence(weights, explained * share / (2 * pool.variance))


def _twins(pool: Pool, sequences: list[Children], labels: Sequence[int]) -> list[tuple[int, Item]]:
    """Each sequence's row, with every weighty node that has the same child labels and shares an end with it."""
    by_rule: dict[tuple[int, ...], list[Item]] = {}
    wanted = set(labels)
    for node, weight in zip(pool.nodes, pool.weights.tolist(), strict=True):
        if weight > _WEIGHTY and node.height > 1 and node.label in wanted:
            by_rule.setdefault(_symbols(node.children), []).append(node)
    return [
        (row, node)
        for row, children in enumerate(sequences)
        for node in by_rule.get(_symbols(children), ())
        if node.children != children and _share_an_end(children, node.children)
    ]


def _symbols(children: Children) -> tuple[int, ...]:
    return tuple([child.symbol for child in children])


def _share_an_end(one: Children, other: Children) -> bool:
    if not set(one[0].starts).isdisjoint(other[0].starts):
        return True
    shift = one[-1].width - other[-1].width
    return any(start + shift in other[-1].starts for start in one[-1].starts)
