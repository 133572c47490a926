import numpy as np
import pytest
from hypothesis import given

from dtk_core import Encoder, InputError, LimitError, Tree, read_tree
from dtk_core.encoding.fragments import count_fragments, fragments, occurrences
from dtk_core.encoding.inspection import fragment_places, heaviest_fragments, near_misses, node_steps, read_fragment
from dtk_core.encoding.space import vector_space
from dtk_core.encoding.toy_convolution import order_effects, work_out
from dtk_core.trees.tree import label_of
from tests.strategies import trees


@pytest.mark.parametrize("text", ["(NP DT NN)", "(NP (DT) ( NN ))", "NP -> DT NN", "NP→DT NN", " NP->DT  NN "])
def test_a_fragment_may_be_typed_in_several_ways(text):
    assert read_fragment(text) == Tree("NP", ["DT", "NN"])


@pytest.mark.parametrize("text", ["NP", "(NP", "NP ->", "(NP)", "()", "(A b) (C d)", "(A " * 3000])
def test_a_bad_fragment_gets_a_message(text):
    with pytest.raises(InputError):
        read_fragment(text)


@given(trees(max_words=5))
def test_the_heaviest_fragments_are_the_smallest_of_all(tree):
    heaviest = heaviest_fragments(tree, 6)
    assert [one.size for one in heaviest] == sorted(one.size for one in set(fragments(tree)))[:6]
    parts = list(tree.walk())
    for fragment in heaviest:
        lit = [label_of(parts[place]) for place in sorted(fragment_places(fragment, tree))]
        assert lit == [label_of(part) for part in fragment.walk()]
        miss = next(near_misses(fragment, tree))
        assert miss.size == fragment.size and not occurrences(miss, tree) and not fragment_places(miss, tree)


def test_fragments_of_one_node_all_start_there():
    tree = read_tree("(NP (NP (N a)) (N b))")
    assert {one.child_labels for one in heaviest_fragments(tree, 24, tree)} == {("NP", "N")}
    assert len(heaviest_fragments(tree, 24, tree)) == 6


@given(trees(max_words=5))
def test_the_steps_follow_the_formula_and_end_at_the_vector(tree):
    encoder = Encoder(64)
    steps = node_steps(tree, encoder, 64)
    built = set()
    for step in steps:
        assert all(child in built for child in step.node.children if isinstance(child, Tree))
        assert list(tree.walk())[step.place] is step.node
        built.add(step.node)
        chain = step.children[0]
        for child in step.children[1:]:
            chain = encoder.space.bind(chain, child)
        np.testing.assert_allclose(encoder.space.bind(step.head, chain), step.vector, atol=1e-4)
    np.testing.assert_allclose(steps[-1].total, encoder.encode(tree).vector, atol=1e-4)
    assert sum(step.fragment_count for step in steps) == count_fragments(tree)


def test_too_many_numbers_are_refused():
    with pytest.raises(LimitError, match="node by node"):
        node_steps(Tree("S", [Tree("A", [Tree("B", ["a"])])] * 300), Encoder(65536), 8)


@pytest.mark.parametrize("d", range(4, 9))
def test_the_worked_convolution_is_the_encoders(d):
    space = vector_space(d, 0)
    worked = work_out(space, "DT", "NN")
    np.testing.assert_allclose(worked.result, space.bind(worked.left, worked.right), atol=1e-6)


def test_only_the_shuffles_make_order_matter():
    space, labels = vector_space(4096, 0), ("A", "B", "C")
    assert order_effects(space, labels, shuffled=False) == pytest.approx((1, 1), abs=1e-4)
    assert order_effects(space, labels, shuffled=True) == pytest.approx((0, 0), abs=0.07)
