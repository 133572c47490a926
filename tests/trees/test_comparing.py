import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtk_core.trees.reading import read_tree
from dtk_core.trees.scoring.diff import diff_trees
from dtk_core.trees.scoring.scores import Score, score_brackets
from dtk_core.trees.sentence_match import match_sentence
from tests.strategies import trees

GOLD = read_tree("(S (NP (N I)) (VP (V saw) (NP (NP (N men)) (PP (P with) (N hats)))))")
FOUND = read_tree("(S (ADVP (N I)) (VP (VP (V saw) (NP (V men))) (PP (P with) (N hats))))")


def test_scores_counted_on_paper():
    score = score_brackets(GOLD, FOUND)
    assert score == Score(1, 0, gold_brackets=6, found_brackets=6, matched_brackets=4)
    total = score + score_brackets(GOLD, None) + score_brackets(GOLD, GOLD)
    assert (total.exact, total.precision, total.recall, total.f1) == pytest.approx((1 / 3, 10 / 12, 10 / 18, 2 / 3))


def test_a_wrong_tag_costs_the_exact_match_and_no_bracket():
    score = score_brackets(read_tree("(S (A a) (B b))"), read_tree("(S (A a) (C b))"))
    assert (score.exact, score.f1) == (0, 1)


def test_a_repeated_bracket_counts_twice():
    assert score_brackets(read_tree("(NP (NP (N a)))"), read_tree("(NP (N a))")).recall == 0.5


def test_diff_names_each_kind_by_node():
    diff = diff_trees(GOLD, FOUND)
    assert diff.gold_marks == {1: "relabelled", 5: "missing", 7: "retagged"}
    assert diff.found_marks == {1: "relabelled", 4: "extra", 7: "retagged"}
    assert diff.differences[0].describe(GOLD.words) == "NP became ADVP over “I”"


@given(st.data(), trees(("A", "B"), ("w",), max_words=3))
def test_diff_is_empty_only_for_equal_trees_and_leaves_equal_remainders(data, gold):
    found = data.draw(trees(("A", "B"), ("w",), max_words=3).filter(lambda tree: tree.width == gold.width))
    diff = diff_trees(gold, found)
    assert (not diff.differences) == (gold == found)

    def unmarked(tree, marks):
        return [(span.node.label, *span[1:]) for index, span in enumerate(tree.spans()) if index not in marks]

    assert unmarked(gold, diff.gold_marks) == unmarked(found, diff.found_marks)


def test_spacing_and_treebank_spellings_do_not_count():
    tree = read_tree("(S `` Do n't -LRB- ever -RRB- . '')")
    assert match_sentence("“Don’t (ever).”", tree).agrees


def test_a_mismatch_is_shown_word_by_word():
    match = match_sentence("The U.S. cat didn't sit.", read_tree("(S The U.S. dog did n't sit down .)"))
    assert not match.agrees
    assert [(pair.typed, pair.in_tree) for pair in match.pairs if not pair.same] == [("cat", "dog"), (None, "down")]
