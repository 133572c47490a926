import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from dtk_core.base.errors import Cancelled, InputError, LimitError
from dtk_core.kernels import reference, scoring
from dtk_core.kernels.baselines import word_average_scores
from dtk_core.kernels.engine.composition import support_cut
from dtk_core.kernels.engine.forest import pack
from dtk_core.kernels.engine.pair_table import dense
from dtk_core.kernels.explain.explanation import explain
from dtk_core.kernels.markup import mark_up
from dtk_core.kernels.presets import PRESETS, preset
from dtk_core.kernels.scoring import References, cross_gram, gram, pair_scores, score
from dtk_core.kernels.settings import COMPOSITIONS, KERNELS, MATCHES, KernelSettings
from dtk_core.language.idf import highest_idf, idf
from dtk_core.language.spaces import WordSpace, WordVectors
from dtk_core.trees.reading import read_tree
from dtk_core.trees.tree import Tree
from tests import strategies
from tests.kernels import oracle
from tests.kernels.oracle import SPACE, penn_trees

fewer_examples = hypothesis_settings(max_examples=30)
EVERY_PRESET = st.sampled_from([settings for kernels in PRESETS.values() for settings in kernels.values()])
DOG_SEES_CAT = read_tree("(S (NP (NN dog)) (VP (VB see) (NP (NN cat))))")
CAT_SEES_DOG = read_tree("(S (NP (NN cat)) (VP (VB see) (NP (NN dog))))")


@pytest.mark.parametrize("kernel", ["ptk", "sptk", *(f"csptk {name}" for name in COMPOSITIONS)])
@fewer_examples
@given(
    penn_trees(),
    penn_trees(),
    st.sampled_from(list(MATCHES)),
    st.booleans(),
    st.sampled_from([0.3, 1]),
    st.sampled_from([2, 5, 23, 50]),
)
def test_every_node_pair_equals_the_reference(kernel, a, b, match, same_tag, lam, subspace):
    kernel, *composition = kernel.split()
    settings = KernelSettings(kernel, lam, 0.7, 3, match=match, same_tag=same_tag, subspace=subspace)
    settings = settings.but(composition=composition[0] if composition else None)
    a, b, factors = mark_up(a), mark_up(b), (oracle.weighted_sigma(settings), settings.lam, settings.mu)
    expected = [[reference.delta(a, x, b, y, *factors) for y in b.nodes] for x in a.nodes]
    np.testing.assert_allclose(explain(a, b, settings, SPACE).delta, expected, rtol=1e-4, atol=1e-6)
    assert score(a, b, settings, SPACE).raw == pytest.approx(reference.kernel(a, b, *factors), rel=1e-4, abs=1e-6)


@given(penn_trees(4), penn_trees(4))
def test_subset_tree_kernel_counts_shared_fragments(a, b):
    def fragments(tree):
        return Counter(found for index in range(len(tree.nodes)) for found in oracle.whole_rule_fragments(tree, index))

    for other in (b, Tree("S", [a.children[0], b])):
        left, right = fragments(mark_up(a)), fragments(mark_up(other))
        expected = sum(count * right[found] * 0.4 ** found[1] for found, count in left.items())
        assert score(a, other, preset("paper", "sstk")).raw == pytest.approx(expected)


@given(st.integers(0, 10_000), st.integers(2, 400), st.integers(1, 60), st.sampled_from([1, 3, 9]), st.booleans())
def test_the_subspace_holds_the_largest_products(seed, width, size, skew, sparse):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(2, width)) ** skew * (rng.random((2, width)) < (0.3 if sparse else 1))
    head, modifier = WordVectors.from_rows([("a", "n"), ("b", "n")], rows).matrix
    products = head * modifier
    assert np.array_equal(products >= support_cut(head, modifier, size), products >= np.sort(products)[::-1][:size][-1])


@given(penn_trees() | strategies.trees(), penn_trees() | strategies.trees(), EVERY_PRESET)
def test_kernels_are_symmetric_and_a_tree_scores_one_with_itself(a, b, settings):
    assert score(a, b, settings, SPACE) == pytest.approx(score(b, a, settings, SPACE), rel=1e-6)
    assert score(a, a, settings, SPACE).normalised == 1


@fewer_examples
@given(st.lists(penn_trees(), min_size=2, max_size=5), EVERY_PRESET, st.booleans())
def test_pairs_and_matrices_agree_however_trees_fall_into_blocks(trees, settings, normalise):
    expected = np.array([[score(a, b, settings, SPACE)[not normalise] for b in trees] for a in trees])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scoring, "_NODES_IN_A_BLOCK", 25)
        patch.setattr(scoring, "_PAIRS_AT_ONCE", 3)
        matrix = gram(trees, settings, SPACE, normalise=normalise, jobs=2)
        crossed = cross_gram(trees[1:], trees, settings, SPACE, normalise=normalise, jobs=2)
        paired = pair_scores([(a, b) for a in trees for b in trees], settings, SPACE, normalise=normalise)
    assert np.array_equal(matrix, matrix.T)
    for found, wanted in ((matrix, expected), (crossed, expected[1:]), (paired, expected.ravel())):
        np.testing.assert_allclose(found, wanted, rtol=1e-6)


@fewer_examples
@given(penn_trees(), penn_trees(), EVERY_PRESET.filter(lambda settings: settings.record.counts_fragments))
def test_the_recursion_in_logarithms_is_the_same_recursion(a, b, settings):
    both = pack([mark_up(a), mark_up(b)], settings, SPACE if settings.needs_space else None)
    nodes, sigma = both.shapes.members, both.sigma(both)
    logs = dense(both.delta(both, sigma, logs=True), nodes, nodes, -np.inf)
    np.testing.assert_allclose(np.exp(logs), dense(both.delta(both, sigma), nodes, nodes), rtol=1e-9)


def flat(words):
    return Tree("NP", [Tree("NN", [word]) for word in words])


def deep(words):
    tree = flat(words[:1])
    for word in words[1:]:
        tree = Tree("NP", [Tree("NN", [word]), tree])
    return tree


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("shape", [flat, deep])
@pytest.mark.parametrize("changes", [{}, {"lam": 1, "mu": 1, "lexical_weight": 1000}, {"lam": 0.01, "mu": 0.01}])
def test_the_longest_trees_give_finite_scores(kernel, shape, changes):
    a, b = shape(["dog"] * 400), shape(["dog"] * 200 + ["cat"] * 199)
    matrix = gram([a, b], preset("paper", kernel).but(**changes), SPACE, jobs=1)
    assert np.array_equal(matrix.diagonal(), [1, 1])
    assert 0 <= matrix[0, 1] < 1.01


def test_a_score_is_exact_where_the_raw_value_overflows():
    def exact(n, m):
        tags = 1 + 1000
        runs = sum(math.comb(n, length) * math.comb(m, length) * tags**length for length in range(1, min(n, m) + 1))
        return math.log(n * m * (1000 + tags) + 1 + runs)

    settings = KernelSettings("ptk", lam=1, mu=1, lexical_weight=1000)
    found = explain(flat(["dog"] * 150), flat(["dog"] * 148), settings)
    assert found.score.raw == math.inf
    assert found.score.normalised == pytest.approx(math.exp(exact(150, 148) - (exact(150, 150) + exact(148, 148)) / 2))
    assert found.shares.sum() == pytest.approx(1)


def test_without_phrases_word_order_is_lost():
    settings = preset("paper", "csptk")
    assert score(DOG_SEES_CAT, CAT_SEES_DOG, settings, SPACE).normalised < 0.999
    assert score(DOG_SEES_CAT, CAT_SEES_DOG, settings.without_phrases(), SPACE).normalised == pytest.approx(1)


def test_the_wildcard_relation_costs_positive_semi_definiteness():
    trees = [read_tree(f"(NP {first} (NN dog))") for first in ("(DT the)", "(JJ big)", "(NN sea)")]
    phrases_only = preset("paper", "csptk").but(lexical_weight=0, tag_weight=0)
    assert np.linalg.eigvalsh(gram(trees, phrases_only, SPACE))[0] == pytest.approx(1 - math.sqrt(2))
    assert np.linalg.eigvalsh(gram(trees, phrases_only.but(match="strict"), SPACE))[0] > 0


def test_weights_and_sharpness_scale_sigma():
    plain = explain(DOG_SEES_CAT, CAT_SEES_DOG, KernelSettings("sptk"), SPACE).sigma
    changed = KernelSettings("sptk", idf=2, tag_weight=3, phrase_weight=5, sharpness=2)
    sigma = explain(DOG_SEES_CAT, CAT_SEES_DOG, changed, SPACE).sigma
    assert 0 < plain[3, 3] < 1
    assert sigma[3, 3] == pytest.approx(plain[3, 3] ** 2 * (idf("dog") * idf("cat") / highest_idf() ** 2) ** 2)
    assert (sigma[2, 2], sigma[0, 0]) == pytest.approx((3, 5))


class PlaceSpace(WordSpace):
    """A word's vector says only where it stands."""

    name, dimension, in_context = "places", 8, True

    def vectors(self, words):
        return WordVectors.from_rows(words, np.ones((len(words), 8)))

    def sentence_vectors(self, tokens, words):
        return WordVectors.from_rows(words, np.eye(8)[: len(words)])


def test_in_context_the_same_word_need_not_match_itself():
    sigma = explain(DOG_SEES_CAT, CAT_SEES_DOG, KernelSettings("sptk"), PlaceSpace()).sigma
    dog_first, dog_last = 3, 9
    assert (sigma[dog_first, dog_last], sigma[dog_first, dog_first]) == (0, 1)


def test_word_average_is_the_cosine_of_mean_vectors():
    other = read_tree("(NP (JJ big) (NN sea) (NN zzz))")
    means = [SPACE.tree_vectors(tree).matrix.mean(axis=0) for tree in (DOG_SEES_CAT, other)]
    pairs = [(DOG_SEES_CAT, other), (DOG_SEES_CAT, CAT_SEES_DOG), (other, read_tree("(NP (NN zzz))"))]
    np.testing.assert_allclose(word_average_scores(pairs, SPACE), [oracle.cosine(*means), 1, 0], rtol=1e-5)


def test_progress_reaches_the_total_and_can_cancel(monkeypatch):
    monkeypatch.setattr(scoring, "_NODES_IN_A_BLOCK", 25)
    trees, reports = [DOG_SEES_CAT, CAT_SEES_DOG] * 4, []
    gram(trees, preset("paper", "ptk"), progress=lambda *report: reports.append(report))
    assert reports[-1] == (64, 64)
    assert reports == sorted(reports)

    def cancel(done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        gram(trees, preset("paper", "ptk"), jobs=2, progress=cancel)


def test_nothing_to_compare_and_too_much():
    settings = preset("paper", "ptk")
    assert gram([], settings).shape == (0, 0)
    assert pair_scores([], settings).shape == (0,)
    assert References([DOG_SEES_CAT], settings).scores([]).shape == (0, 1)
    assert score(DOG_SEES_CAT, DOG_SEES_CAT, settings.but(lexical_weight=0, tag_weight=0, phrase_weight=0)) == (0, 0)
    with pytest.raises(LimitError, match="entries in one kernel matrix"):
        gram([DOG_SEES_CAT] * 16_001, settings)


@pytest.mark.parametrize("changes", [{"lam": 0}, {"mu": math.nan}, {"subspace": 2.5}, {"match": "loose"}])
def test_bad_settings_are_refused(changes):
    with pytest.raises(InputError, match="must be"):
        KernelSettings(**changes)
