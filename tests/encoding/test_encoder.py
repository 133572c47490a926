import hashlib
import math
import os
import subprocess
import sys
from collections import Counter
from functools import reduce
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtk_core import EncodedTree, Encoder, InputError, LimitError, Tree, exact_kernel, read_tree
from dtk_core.encoding import fragments, reference
from dtk_core.encoding.space import REMEMBERED, vector_space
from tests.strategies import trees

SLEPT = read_tree("(S (NP (PRP I)) (VP (VBD slept)))")


def rooted_fragments(node):
    options = [[c] if isinstance(c, str) else [c.label, *rooted_fragments(c)] for c in node.children]
    return [Tree(node.label, parts) for parts in product(*options)]


def all_fragments(tree):
    return [fragment for node in tree.nodes() for fragment in rooted_fragments(node)]


def slow_bind(space, a, b):
    """The definition of circular convolution, with no FFT."""
    a, b, index = a[space.left_shuffle], b[space.right_shuffle], np.arange(space.d)
    return b[(index[:, None] - index) % space.d] @ a


def slow_vector(space, part):
    if isinstance(part, str):
        return space.labels([part])[0].astype(float)
    children = reduce(lambda a, b: slow_bind(space, a, b), [slow_vector(space, child) for child in part.children])
    return slow_bind(space, space.heads([part.label])[0].astype(float), children)


@given(trees(max_words=5), st.sampled_from([15, 24, 32, 64]), st.sampled_from([0.3, 0.6, 1.0]))
def test_the_reference_vector_is_the_weighted_sum_of_its_fragments(tree, d, lam):
    encoder = Encoder(d, lam)
    expected = sum(lam ** ((f.size - 1) / 2) * slow_vector(encoder.space, f) for f in all_fragments(tree))
    found = reference.distributed_tree(tree, lam, encoder.space)
    np.testing.assert_allclose(found, expected, atol=1e-5 * np.linalg.norm(expected))


@given(trees(), st.sampled_from([15, 24, 64, 1024]), st.sampled_from([0.3, 0.6, 1.0]))
def test_the_encoder_equals_the_reference(tree, d, lam):
    encoder = Encoder(d, lam)
    expected = [reference.node_vector(node, lam, encoder.space) for node in tree.nodes()]
    tolerance = 1e-5 * np.linalg.norm(expected)
    np.testing.assert_allclose(encoder.node_vectors(tree), expected, atol=tolerance)
    np.testing.assert_allclose(encoder.encode(tree).vector, np.sum(expected, axis=0), atol=tolerance)


@given(trees(max_words=5), trees(max_words=5))
def test_exact_kernel_counts_shared_fragments(a, b):
    in_a, in_b = Counter(all_fragments(a)), Counter(all_fragments(b))
    expected = sum(count * in_b[f] * 0.6 ** (f.size - 1) for f, count in in_a.items())
    assert exact_kernel(a, b, 0.6) == pytest.approx(expected)


@given(trees(max_words=5))
def test_fragments_are_listed_counted_and_found(tree):
    expected = Counter(all_fragments(tree))
    assert Counter(fragments.fragments(tree)) == expected
    assert fragments.count_fragments(tree) == expected.total()
    assert all(fragments.occurrences(f, tree) == count for f, count in expected.most_common(20))
    smallest = [sorted(f.size for f in rooted_fragments(node))[:3] for node in tree.nodes()]
    assert sorted(f.size for f in fragments.fragments(tree, 3)) == sorted(s for sizes in smallest for s in sizes)


def test_dot_products_close_on_the_exact_kernel_as_d_grows():
    a = read_tree("(S (NP (D the) (N dog)) (VP (V saw) (NP (D a) (N cat))))")
    b = read_tree("(S (NP (D the) (N cat)) (VP (V saw) (NP (D the) (N dog))))")

    def error(d):
        dots = [(e := Encoder(d, seed=seed)).encode(a).vector @ e.encode(b).vector for seed in range(16)]
        return math.sqrt(np.mean((np.array(dots) - exact_kernel(a, b, 0.6)) ** 2))

    coarse, middle, fine = error(64), error(1024), error(16384)
    assert coarse > 2 * middle > 4 * fine
    assert fine < 0.03 * exact_kernel(a, b, 0.6)


def test_a_probe_lands_within_its_noise_band():
    encoded = Encoder(4096).encode(SLEPT)
    present, absent = (fragments.probe(Tree("S", parts), encoded) for parts in (["NP", "VP"], ["VP", "NP"]))
    assert abs(present.score - 0.6) < 4 * present.noise
    assert abs(absent.score) < 4 * absent.noise < 0.2


@pytest.mark.parametrize("d", [4, 7, 32, 64, 128, 1000, 8192, 65536])
def test_transforms_agree_with_numpy(d):
    space = vector_space(d, 0)
    rows = np.random.default_rng(d).standard_normal((3, d)).astype(np.float32)
    expected = np.fft.rfft(rows.astype(float)[:, space.left_shuffle])
    np.testing.assert_allclose(space.left_spectra(rows), expected, atol=3e-6 * math.sqrt(d))
    np.testing.assert_allclose(space.from_spectra(space.spectra(rows)), rows, atol=1e-5)


def test_the_compiled_transform_refuses_another_size():
    with pytest.raises(ValueError, match="size"):
        vector_space(64, 0).spectra(np.zeros(32, np.float32))


def test_labels_have_unit_norm_and_no_mean():
    vectors = vector_space(512, 3).labels(["NP", "猫", ""]).astype(float)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-6)
    np.testing.assert_allclose(vectors.sum(axis=1), 0, atol=1e-4)


def test_nesting_is_not_confused_with_a_flat_rule():
    space = vector_space(4096, 0)
    nested, flat = Tree("A", [Tree("B", ["c"])]), Tree("A", ["B", "c"])
    assert abs(fragments.fragment_vector(nested, space) @ fragments.fragment_vector(flat, space)) < 0.1


def test_golden_vectors():
    """Links and saved files rely on these numbers: a change here breaks them all."""
    space = vector_space(8192, 0)
    exact = b"".join([space.label("NP").astype("<f4").tobytes(), space.left_shuffle.astype("<u2").tobytes()])
    assert hashlib.sha256(exact).hexdigest()[:16] == "d7b9e24e7384a04c"
    np.testing.assert_allclose(
        Encoder().encode(SLEPT).vector[:4], [0.00240897, 0.00452952, -0.03933752, -0.00545477], atol=1e-7
    )
    np.testing.assert_allclose(
        Encoder(100, 0.4, 7, False).encode(SLEPT).vector[:4],
        [-0.10499166, -0.23935783, -0.04399276, -0.17268871],
        atol=1e-6,
    )


def test_vectors_do_not_depend_on_the_process_or_on_what_is_remembered():
    program = f"import dtk_core as k; print(k.Encoder(64).encode(k.read_tree({str(SLEPT)!r})).vector.tobytes().hex())"
    printed = subprocess.check_output([sys.executable, "-c", program], env={**os.environ, "PYTHONHASHSEED": "5"})
    REMEMBERED.clear()
    cold, warm = (Encoder(64).encode(SLEPT).vector.tobytes().hex() for _ in range(2))
    assert printed.decode().strip() == cold == warm


def test_unlexicalised_vectors_ignore_the_words():
    encoder = Encoder(256, lexicalized=False)
    other = encoder.encode(SLEPT.with_words(["You", "woke"]))
    assert np.array_equal(encoder.encode(SLEPT).vector, other.vector)
    assert other.words == ("You", "woke")


def test_noise_moves_the_vector_by_its_share():
    encoded = Encoder(512).encode(SLEPT)
    assert np.linalg.norm(encoded.with_noise(0.25).vector - encoded.vector) == pytest.approx(0.25 * encoded.norm, 1e-4)


@pytest.mark.parametrize("settings", [{"d": 0}, {"d": 10**6}, {"d": 64.5}, {"lam": math.nan}, {"lam": 2}, {"seed": -1}])
def test_settings_out_of_range_are_refused(settings):
    with pytest.raises(InputError, match="must be"):
        Encoder(**settings)


def test_overflow_and_oversize_are_refused():
    with pytest.raises(InputError, match="lower the decay"):
        Encoder(256, 1.0).encode(Tree("S", [Tree("A", [Tree("B", ["x"])])] * 300))
    with pytest.raises(LimitError, match="words"):
        Encoder(256).encode(Tree("S", ["x"] * 401))
    with pytest.raises(InputError, match="not finite"):
        EncodedTree(np.full(8, np.nan), ("x",), Encoder(8))
