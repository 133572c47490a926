"""The residual decoder's parts, each against a slow and plain way to the same answer."""

import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import lsq_linear

from dtk_core import Encoder
from dtk_core.decoding.residual import algebra
from dtk_core.decoding.residual.fitting import fit_weights
from dtk_core.decoding.residual.items import Items
from dtk_core.decoding.residual.lattice import Edge, Reach, cheapest_runs
from dtk_core.decoding.residual.pool import Pool
from dtk_core.decoding.residual.work import Work
from tests.decoding.examples import TELESCOPE

LABELS = sorted({node.label for node in TELESCOPE.nodes()})


def true_pool():
    encoded = Encoder(1024).encode(TELESCOPE)
    items = Items(encoded.words, LABELS)
    words = iter(items.sentence)
    root = TELESCOPE.fold(lambda word: next(words), lambda node, parts: items.node(LABELS.index(node.label), (*parts,)))
    pool = Pool(encoded, LABELS, Work(1024, TELESCOPE.width, 1))
    pool.add(root.descendants())
    return encoded, items, pool, root


@pytest.mark.parametrize("cache_bytes", [0, 2**27])
@pytest.mark.parametrize("count", [3, 100], ids=["shuffle applied", "shuffle undone"])
def test_scores_are_dot_products_with_the_encoders_vectors(count, cache_bytes, monkeypatch):
    monkeypatch.setattr(algebra, "_CACHE_BYTES", cache_bytes)
    encoded, items, pool, root = true_pool()
    sequences = [*(node.children for node in root.descendants()), *pairwise(items.sentence)][:count]
    labels = [0, 2, 3]
    expected = [
        [encoded.encoder.node_vectors(items.node(label, children).tree)[0] @ encoded.vector for label in labels]
        for children in sequences
    ]
    assert pool.algebra.scores(sequences, labels, encoded.vector, 1.0) == pytest.approx(np.array(expected), abs=0.03)


def test_each_node_weighs_as_much_as_it_occurs():
    _, items, pool, root = true_pool()
    true = set(root.descendants())
    pool.add([items.node(node.label, node.children[:-1]) for node in root.descendants() if len(node.children) > 1])
    for _ in range(3):
        pool.refit(np.zeros(len(pool.nodes)))
    occurrences = [list(TELESCOPE.nodes()).count(node.tree) for node in pool.nodes]
    assert set(occurrences) == {0, 1, 2}
    assert pool.weights == pytest.approx(occurrences, abs=1e-3)
    pool.keep([root])
    assert set(pool.nodes) == true and pool.compare(root)[0] < 1e-9


@given(st.integers(0, 10_000))
def test_refitting_reaches_the_bounded_least_squares_solution(seed):
    random = np.random.default_rng(seed)
    columns, target = random.normal(size=(40, 12)) + random.normal(size=(40, 1)), 3 * random.normal(size=40)
    ceilings, weights = random.integers(1, 3, 12).astype(float), np.zeros(12)
    for _ in range(4):
        weights, _ = fit_weights(columns.T @ columns, columns.T @ target, ceilings, weights)
    assert weights == pytest.approx(lsq_linear(columns, target, (0, ceilings), "bvls").x, abs=1e-6)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(1, 3), st.integers(0, 7)), max_size=8, unique=True))
def test_runs_are_all_the_paths_within_reach(spans):
    items = Items("abcdefg", [str(number) for number in range(8)])
    edges = [
        Edge(start, items.node(label, tuple(items.sentence[start : start + width])), label / 3)
        for start, width, label in spans
    ]
    paths = [[edge] for edge in edges]
    for path in paths:
        paths.extend([*path, edge] for edge in edges if edge.start == path[-1].start + path[-1].item.width)
    costs = {
        tuple(edge.item for edge in path): sum(edge.cost for edge in path) + 1.5 * math.log(max(1, len(path) - 1))
        for path in paths
    }
    runs = cheapest_runs(edges, 7, Reach(3.1, 1.5, 1000), set(), Work(64, 7, 1))
    within_reach = {run: cost for run, cost in costs.items() if cost < 3.1}
    assert dict(zip(runs.sequences, runs.costs, strict=True)) == pytest.approx(within_reach)
    later = cheapest_runs(edges, 7, Reach(3.1, 1.5, 1000), set(runs.keys[:2]), Work(64, 7, 1))
    assert later.sequences == runs.sequences[2:]
