import pickle

import nltk
import pytest
from hypothesis import given

from dtk_core import Grammar, Tree, binarize, debinarize
from tests.strategies import AWKWARD_LABELS, trees


@given(trees())
def test_agrees_with_nltk(tree):
    theirs = nltk.Tree.fromstring(str(tree))
    assert tree.to_nltk() == theirs
    assert Tree.from_nltk(theirs) == tree
    assert (list(tree.words), tree.depth + 1) == (theirs.leaves(), theirs.height())
    assert [list(tree.words[start:end]) for _, start, end in tree.spans()] == [n.leaves() for n in theirs.subtrees()]


@given(trees(AWKWARD_LABELS, ("@A", "x", "\\"), max_words=12, max_children=6))
def test_debinarising_undoes_binarising(tree):
    binary = binarize(tree)
    assert all(len(node.children) <= 2 for node in binary.nodes())
    assert debinarize(binary) == tree
    assert Grammar.from_trees([tree]).binarized == Grammar.from_trees([binary])


def test_binarising_goes_to_the_right():
    assert str(binarize(Tree("A", "wxyz"))) == "(A w (@A x (@A y z)))"


def test_depth_needs_no_recursion():
    deep, twin = (binarize(Tree("S", ["x"] * 3000)) for _ in range(2))
    assert deep.depth == 2999
    assert deep == twin == pickle.loads(pickle.dumps(deep))
    assert str(deep).count("x") == debinarize(deep).width == 3000


def test_trees_cannot_be_changed():
    with pytest.raises(AttributeError):
        Tree("A", ["x"]).label = "B"
