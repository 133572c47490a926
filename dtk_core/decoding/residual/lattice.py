"""Which runs of neighbouring items are worth trying as the children of a new node."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtk_core.decoding.residual.fitting import Numbers
from dtk_core.decoding.residual.items import Children, Item
from dtk_core.decoding.residual.work import Work

_SPARE = 8
"""Runs of one length are kept up to this many times the number wanted, as some will be skipped or repeat others."""


class Edge(NamedTuple):
    """An item at one of its places."""

    start: int
    item: Item
    cost: float
    """−log of the chance that it is a true item and still lacks its parent."""


class Reach(NamedTuple):
    cost: float
    """The most that a run may cost."""
    widening: float
    """What it costs a run to grow e times as long."""
    most: int
    """How many runs are wanted."""


class Runs(NamedTuple):
    sequences: list[Children]
    costs: Numbers
    keys: list[int]
    """Equal for equal sequences, wherever they stand."""


def cheapest_runs(edges: Sequence[Edge], length: int, reach: Reach, skipped: set[int], work: Work) -> Runs:
    """The cheapest runs within reach, but for those whose keys are `skipped`. All runs grow by one item at a time."""
    edges = sorted((edge for edge in edges if edge.cost < reach.cost), key=lambda edge: edge.start)
    if not edges:
        return Runs([], np.zeros(0), [])
    items = [edge.item for edge in edges]
    starts = np.array([edge.start for edge in edges])
    edge_ends = starts + np.array([item.width for item in items])
    edge_costs = np.array([edge.cost for edge in edges])
    edge_keys = _scramble(np.array([item.number + 1 for item in items], np.uint64))
    first_edge = np.searchsorted(starts, np.arange(length + 2))

    # A run is its last edge and the index of the run without that edge.
    last, before, costs, keys = np.arange(len(edges)), np.full(len(edges), -1), edge_costs, edge_keys
    levels, count = [], 0
    while last.size:
        levels.append((last, before, costs, keys))
        ends = edge_ends[last]
        fan = first_edge[ends + 1] - first_edge[ends]
        source = np.repeat(np.arange(last.size), fan)
        following = np.arange(source.size) + np.repeat(first_edge[ends] - fan.cumsum() + fan, fan)
        longer = (
            costs[source] + edge_costs[following] + reach.widening * math.log(len(levels) / max(1, len(levels) - 1))
        )
        chosen = np.flatnonzero(longer < reach.cost)
        if chosen.size > _SPARE * reach.most:
            chosen = chosen[np.argsort(longer[chosen], kind="stable")[: _SPARE * reach.most]]
        source, before, count = source[chosen], source[chosen] + count, count + last.size
        last, costs = following[chosen], longer[chosen]
        keys = _scramble(keys[source]) + edge_keys[last]
        work.add_steps(80 + longer.size / 15)

    last, before, costs, keys = (np.concatenate(column) for column in zip(*levels, strict=True))
    order = np.argsort(costs, kind="stable")
    picked: dict[int, int] = {}
    for run, key in zip(order.tolist(), keys[order].tolist(), strict=True):
        if key not in skipped and key not in picked:
            picked[key] = run
            if len(picked) == reach.most:
                break
    last_edge, shorter = last.tolist(), before.tolist()

    def spell(run: int) -> Children:
        backwards = []
        while run >= 0:
            backwards.append(items[last_edge[run]])
            run = shorter[run]
        return tuple(backwards[::-1])

    work.add_steps(3 * len(edges) + costs.size / 3 + 3 * len(picked))
    return Runs([spell(run) for run in picked.values()], costs[list(picked.values())], list(picked))


def _scramble(keys: np.ndarray) -> np.ndarray:
    keys = keys * np.uint64(0x9E3779B97F4A7C15)
    return (keys ^ (keys >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
