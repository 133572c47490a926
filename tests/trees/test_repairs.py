from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtk_core import Tree, compare_systems, read_tree
from dtk_core.render.trees.case import SentenceView
from dtk_core.trees.scoring.repairs import find_repairs
from dtk_core.trees.scoring.scores import brackets

MAN, PP = "(NP (DT the) (NN man))", "(PP (IN with) (NP (DT a) (NN hat)))"
CLAUSE = "(SBAR (IN when) (S (NP (PRP it)) (VP (VBD rained))))"
SAID = "(S (NP (PRP I)) (VP (VBD said) (SBAR (S (NP (PRP we)) (VP (MD would) (VP (VB go) {})))) {}) (. .))"
CASES = {
    "PP on the verb or the noun": ("pp_attachment", f"(VP (VBD saw) {MAN} {PP})", f"(VP (VBD saw) (NP {MAN} {PP}))"),
    "PP four brackets down": ("pp_attachment", SAID.format(PP, ""), SAID.format("", PP)),
    "PP on the first or second noun": (
        "pp_attachment",
        f"(NP (NP (NP (NNS friends)) (PP (IN of) {MAN})) {PP})",
        f"(NP (NP (NNS friends)) (PP (IN of) (NP {MAN} {PP})))",
    ),
    "PP to the left": (
        "pp_attachment",
        f"(S {PP} (S {MAN} (VP (VBD left))) (CC and) (S {MAN} (VP (VBD sat))))",
        f"(S (S {PP} {MAN} (VP (VBD left))) (CC and) (S {MAN} (VP (VBD sat))))",
    ),
    "clause": ("clause_attachment", SAID.format(CLAUSE, ""), SAID.format("", CLAUSE)),
    "adverb": ("modifier_attachment", SAID.format("(ADVP (RB soon))", ""), SAID.format("", "(ADVP (RB soon))")),
    "scope of an adjective": (
        "coordination",
        "(NP (JJ old) (NNS men) (CC and) (NNS women))",
        "(NP (NP (JJ old) (NNS men)) (CC and) (NP (NNS women)))",
    ),
    "scope of a conjunction": (
        "coordination",
        "(NP (NP (NP (NNS dogs)) (PP (IN in) (NP (NNS houses)))) (CC and) (NP (NNS cats)))",
        "(NP (NP (NNS dogs)) (PP (IN in) (NP (NNS houses) (CC and) (NNS cats))))",
    ),
    "compound": ("np_internal", "(NP (NML (NN oil) (NN price)) (NN rise))", "(NP (NN oil) (NN price) (NN rise))"),
    "compound, other way": (
        "np_internal", "(NP (NML (NN oil) (NN price)) (NN rise))", "(NP (NN oil) (NML (NN price) (NN rise)))",
    ),
    "unary": ("unary", "(VP (VB try) (S (VP (TO to) (VB go))))", "(VP (VB try) (VP (TO to) (VB go)))"),
    "order of a chain": ("unary", "(S (VP (TO to) (VB go)))", "(VP (S (TO to) (VB go)))"),
    "label": ("label", "(VP (VB go) (PRT (RP up)))", "(VP (VB go) (ADVP (RP up)))"),
    "tag": ("tag", MAN, "(NP (DT the) (VB man))"),
    "full stop": (
        "punctuation",
        "(S (NP (PRP I)) (VP (VBD left) (NP (PRP it))) (. .))",
        "(S (NP (PRP I)) (VP (VBD left) (NP (PRP it)) (. .)))",
    ),
    "bare noun": (
        "np_attachment",
        "(VP (VB see) (NP (DT a) (NN film)) (NN today))",
        "(VP (VB see) (NP (DT a) (NN film) (NN today)))",
    ),
    "object": ("np_attachment", SAID.format(MAN, ""), SAID.format("", MAN)),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_one_mistake_is_one_error_of_its_kind_whichever_tree_is_right(case):
    kind, *texts = CASES[case]
    one, other = map(read_tree, texts)
    assert [[each.kind for each in find_repairs(*pair)] for pair in ((one, other), (other, one))] == [[kind], [kind]]


def test_a_bracket_that_no_move_explains_is_a_missing_or_an_extra_phrase():
    nested, flat = read_tree(f"(VP (VBD sat) {PP})"), read_tree("(VP (VBD sat) (IN with) (NP (DT a) (NN hat)))")
    assert [each.kind for each in find_repairs(nested, flat) + find_repairs(flat, nested)] == [
        "missing_phrase", "extra_phrase",
    ]  # fmt: skip


def test_separate_mistakes_are_counted_apart():
    gold = read_tree(f"(S (NP {MAN} {PP}) (VP (VBD saw) {MAN} {PP} {CLAUSE}))")
    found = read_tree(f"(S {MAN} {PP} (VP (VBN saw) (NP {MAN} {PP}) {CLAUSE}))")
    assert sorted(each.kind for each in find_repairs(gold, found)) == ["pp_attachment", "pp_attachment", "tag"]


@st.composite
def trees_over(draw, width):
    parts = [Tree(draw(st.sampled_from(["NN", "CC", "IN"])), [f"w{at}"]) for at in range(width)]
    while len(parts) > 1:
        start = draw(st.integers(0, len(parts) - 1))
        end = draw(st.integers(start + 1, len(parts)))
        parts[start:end] = [Tree(draw(st.sampled_from(["NP", "PP", "S"])), parts[start:end])]
    return parts[0]


@given(st.integers(1, 8).flatmap(lambda width: st.tuples(trees_over(width), trees_over(width))))
def test_the_repairs_account_for_every_wrong_bracket(pair):
    repairs, (ours, theirs) = find_repairs(*pair), map(brackets, pair)
    assert bool(repairs) == (pair[0] != pair[1])
    assert sum(each.cost for each in repairs) == (ours - theirs).total() + (theirs - ours).total()


@given(st.integers(2, 9).flatmap(lambda width: st.tuples(trees_over(width), trees_over(width))))
def test_a_close_up_keeps_each_mark_on_its_node(pair):
    view = SentenceView(compare_systems(pair[:1], pair[1:]).systems, 0)
    whole = [marked_labels(panel) for panel in view.marked().panels]
    for line in view.lines:
        assert all(marked_labels(panel) <= own for panel, own in zip(view.marked(line).panels, whole, strict=True))


def marked_labels(panel):
    parts = list(panel.tree.walk())
    return Counter((parts[place].label, look.badge) for place, look in panel.looks.items())
