import nltk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.tgrep import tgrep_nodes

from dtk_core import InputError, LimitError, Tree, read_tree, read_trees
from dtk_core.trees import patterns
from dtk_core.trees.patterns import matching_trees, pattern_remarks

TEXT = """(S (NP (DT the) (NN pier)) (VP (VBZ 's) (PP (IN near) (NP (DT the) (NN bay)))))
(S (NP (PRP we)) (VP (VBP 're) (RB n't) (ADJP (JJ near))) (. .))
(S (NP (PRP$ my) (NN dog)) (, ,) (VP (VBD cost) (NP ($ $) (CD 3.5) (-LRB- -LRB-) (NNP U.S.))))
(root (nsubj:pass (NOUN Chips)) (aux:pass (AUX are)) (VERB stolen))
(TP (DP Ana) (T' (T will) (VP go)))
"""
TREES = read_trees(TEXT)
OPERATORS = "< > <, >, <2 >2 <' >' <- <-2 >-2 <: >: << >> <<, <<' <<: >>: . , .. ,, $ $. $, $.. $,, % %.".split()  # noqa: SIM905
FOUND = {
    "near . the": [0], "near , 's": [0], "the .. bay": [0], "dog !>> NP": [], "near >> ADJP": [1], "my !$ *": [2],
    "VBZ < 's": [0], "VBZ <'s": [0], "'re . n't": [1], "nsubj:pass < NOUN": [3], "T' < VP": [4], "PRP$ . NN": [2],
    "CD < 3.5": [2], "S < ,": [2], "S <- .": [1], "S < ,|.": [1, 2], '"U.S."': [2], "NNP < “U.S.”": [2], '"("': [2],
    "NP$VP": [0, 1, 2], "DT.NN": [0], "/^VB/ < cost|'s": [0, 2], 'i@"chips"': [3], r"i@/^\Dhips/": [3],
    "NP < !DT|NN|PRP": [2], "VP < PP | < ADJP | < NP": [0, 1, 2], "VP ![< PP | < ADJP] > S": [2], "pier; Ana;": [0, 4],
    "PP=p < IN": [0], "S << NP=n : =n > PP": [0], "S << (NP=n < DT) << (PP < =n)": [0], "N(1,1,1) < DT": [0],
    "S < NP=n << (PP < =n)": [], "the >>, (NP > PP)": [0], "bay >>' S": [0], "pier >>' S": [],
}  # fmt: skip


@pytest.mark.parametrize(("pattern", "found"), FOUND.items())
def test_a_pattern_finds_its_trees(pattern, found):
    assert matching_trees(pattern, TREES) == found


labels = st.sampled_from("ABC")
trees = st.builds(Tree, labels, st.lists(st.recursive(
    st.sampled_from("ab"), lambda parts: st.builds(Tree, labels, st.lists(parts, min_size=1, max_size=3)), max_leaves=6
), min_size=1, max_size=3))  # fmt: skip
texts = st.recursive(
    st.sampled_from([*"ABCab*"]),
    lambda parts: st.builds(
        "({} {}{} {})".format, parts, st.sampled_from(["", "!"]), st.sampled_from(OPERATORS), parts
    ),
    max_leaves=4,
)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@settings(max_examples=150)
@given(texts, st.lists(trees, min_size=5, max_size=5))
def test_it_agrees_with_nltk_once_words_are_nodes_there(pattern, trees):
    theirs = [tree.fold(lambda word: nltk.ParentedTree(word, []), parented) for tree in trees]
    assert matching_trees(pattern, trees) == [i for i, nodes in enumerate(tgrep_nodes(pattern, theirs)) if nodes]


def parented(node, children):
    return nltk.ParentedTree(node.label, children)


@pytest.mark.parametrize(("pattern", "message"), {
    "NP <": "character 5: a label or word is missing", "NP < (PP": "a \\) is missing", "/(/": "regular expression",
    "NP <<<< PP": "character 4: <<<< is not an operator", "NP < =x": "no node has been named x", "@NP": "macros",
    "S !< NP=n < =n": "named n", "the dog": "character 5: an operator", "NNP < U.S.": "with quotes", "": "missing",
    "/NP": "missing", "NP < PP)": "character 8",
}.items())  # fmt: skip
def test_a_broken_pattern_is_told_with_its_place(pattern, message):
    with pytest.raises(InputError, match=message):
        matching_trees(pattern, TREES)


def test_a_label_that_no_tree_has_is_named():
    assert pattern_remarks("NP-SBJ < (DT < the)", TREES) == ["no tree has the label or word “NP-SBJ”"]


def test_work_is_limited(monkeypatch):
    monkeypatch.setattr(patterns, "PATTERN_STEPS", patterns.Limit(2_000, "steps"))
    with pytest.raises(LimitError, match="2,000 steps"):
        matching_trees("* .. (* ,, (* .. (* ,, X)))", TREES)


def test_the_command_prints_the_trees_that_match(dtk):
    outcome = dtk("trees", "-", "--pattern", "near . the", stdin=TEXT)
    assert (read_tree(outcome.out), outcome.status) == (TREES[0], 0)
    assert "1 of 5" in outcome.err
    for flag in ("--rules", "--conllu", "--words"):
        assert dtk("trees", "-", "--pattern", "cat", flag, stdin=TEXT).out == ""
