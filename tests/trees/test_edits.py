import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtk_core import InputError, LimitError, Tree, read_tree
from dtk_core.trees import edits
from tests.strategies import trees

TREE = read_tree("(S (NP (PRP I)) (VP (VBD saw) (NP (DT the) (NN man)) (PP (IN with) (NP (DT a) (NN glass)))))")
OBJECT, PHRASE, VERB_PHRASE = 7, 12, 4


def numbered(tree):
    """Every label and word is its own position in the walk."""
    for index in range(tree.size):
        tree = edits.rename(tree, index, str(index))
    return tree


def moved_by_hand(tree, index, target, place):
    """Cut the part out, put it in at that place, and drop what is empty; None where the target has no such place."""
    part = list(tree.walk())[index]

    def rebuild(node):
        if isinstance(node, str):
            return node
        children = [rebuild(child) for child in node.children if child != part]
        if node.label == str(target):
            children.insert(place, part)
        children = [child for child in children if child is not None]
        return Tree(node.label, children) if children else None

    return rebuild(tree)


@given(trees(max_words=6, max_children=3))
def test_the_targets_are_just_the_places_that_keep_the_words_in_order(tree):
    tree = numbered(tree)
    parts, parents, targets = list(tree.walk()), edits.parents(tree), edits.move_targets(tree)
    for index, part in list(enumerate(parts))[1:]:
        words = part.words if isinstance(part, Tree) else (part,)
        expected = {}
        for target, node in enumerate(parts):
            is_phrase = isinstance(node, Tree) and (not node.is_preterminal or isinstance(part, str))
            if is_phrase and target != parents[index] and not set(node.words) <= set(words):
                results = (moved_by_hand(tree, index, target, place) for place in range(len(node.children) + 1))
                expected.update((target, result) for result in results if result.words == tree.words)
        assert {target: edits.move(tree, index, target) for target in targets[index]} == expected


@given(trees(), st.data())
def test_dissolving_undoes_grouping(tree, data):
    parents = edits.parents(tree)
    first = data.draw(st.integers(0, tree.size - 1))
    last = data.draw(
        st.sampled_from([at for at, parent in enumerate(parents) if parent == parents[first] and at >= first])
    )
    grouped = edits.group(tree, first, last, "NEW")
    assert (grouped.words, grouped.size, list(grouped.walk())[first].label) == (tree.words, tree.size + 1, "NEW")
    assert edits.dissolve(grouped, first) == tree


@given(trees(), st.data(), st.sampled_from(["a(b)", "猫", "NP-SBJ", "<b>", "e\u0301"]))
def test_a_renamed_tree_reads_back_from_its_brackets(tree, data, text):
    renamed = edits.rename(tree, data.draw(st.integers(0, tree.size - 1)), text)
    assert renamed != tree and edits.parents(renamed) == edits.parents(tree)
    assert read_tree(str(renamed), clean=False) == renamed


def test_a_phrase_moves_down_and_up_again():
    low = edits.move(TREE, PHRASE, OBJECT)
    assert "(NP (DT the) (NN man) (PP (IN with)" in str(low)
    assert edits.move(low, edits.counterpart(TREE, PHRASE, low), VERB_PHRASE) == TREE
    adjoined = edits.group(TREE, OBJECT, PHRASE, "NP")
    assert edits.move(adjoined, PHRASE + 1, VERB_PHRASE) == TREE


def test_a_word_becomes_several_or_none():
    assert "(NP (DT the) (NN old) (NN man))" in str(edits.rename(TREE, 11, "old man"))
    assert str(edits.rename(TREE, 3, "")).startswith("(S (VP (VBD saw)")
    assert edits.rename(edits.bare_tree(["il", "dort"]), 1, "le chat") == read_tree("(S le chat dort)")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: edits.move(TREE, PHRASE, 1), "order of the words"),
        (lambda: edits.group(TREE, 1, OBJECT, "X"), "under one parent"),
        (lambda: edits.dissolve(TREE, 0), "the root"),
        (lambda: edits.dissolve(TREE, 3), "a word cannot"),
        (lambda: edits.rename(TREE, 0, "two words"), "no spaces"),
        (lambda: edits.rename(TREE, 99, "X"), "no part 99"),
        (lambda: edits.rename(read_tree("(S (N a))"), 2, ""), "at least one word"),
    ],
)
def test_refusals_say_why(edit, cause):
    with pytest.raises(InputError, match=cause):
        edit()


def test_an_edit_keeps_to_the_limits():
    with pytest.raises(LimitError, match="words in one sentence"):
        edits.rename(TREE, 3, "word " * 400)
