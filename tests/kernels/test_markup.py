import pytest
from hypothesis import given

from dtk_core.base.errors import InputError
from dtk_core.kernels.markup import mark_up, read_heads, write_heads
from dtk_core.trees.reading import read_tree, read_trees
from dtk_core.trees.tree import Tree
from tests import strategies

POLAR_BEARS = read_tree("(S (NP (JJ Polar) (NNS bears)) (VP (VBP run) (PP (IN towards) (NP (DT the) (NN sea)))))")


def test_the_papers_example():
    assert [str(node) for node in mark_up(POLAR_BEARS).nodes] == [
        "⟨s, vp/np, (run::v, bear::n)⟩",
        "⟨np, nns/jj, (bear::n, polar::j)⟩", "JJ", "polar::j", "NNS", "bear::n",
        "⟨vp, vbp/pp, (run::v, sea::n)⟩", "VBP", "run::v",
        "⟨towards|pp, np/towards, (sea::n, *)⟩", "IN", "towards::i",
        "⟨np, *, (sea::n, *)⟩", "DT", "the::d", "NN", "sea::n",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "triple", "rule"),
    [
        ("(VP (VBZ is) (VP (VBG riding) (NP (NN bike))))", "vp, *, (ride::v, *)", "VP rule"),
        ("(VP (MD will) (RB not) (VP (VB go)))", "vp, vp/rb, (go::v, not::r)", "VP rule"),
        ("(VP (VBD gave) (PRT (RP up)) (NP (NN hope)))", "vp, vbd/np, (give::v, hope::n)", "VP rule"),
        ("(S (VP (VB go)))", "s, *, (go::v, *)", "only child"),
        ("(S (NP (PRP I)) (ADVP (RB often)) (VP (VBP run)) (. .))", "s, vp/np, (run::v, i::p)", "S rule"),
        ("(NP (DT the) (JJ big) (JJ red) (NN bus))", "np, nn/jj, (bus::n, red::j)", "NP rule"),
        ("(NP (NP (NNP Ann) (POS 's)) (NN dog))", "np, nn/np, (dog::n, ann::n)", "NP rule"),
        ("(NP (NNS cats) (, ,) (NNS dogs) (CC and) (NNS rats))", "np, nns/nns, (cat::n, dog::n)", "coordination"),
        ("(NP (NN oil) (CC and) (NN gas) (NNS prices))", "np, nns/nn, (price::n, gas::n)", "NP rule"),
        ("(VP (VP (VBD ate)) (CC and) (VP (VBD left)))", "vp, vp/vp, (eat::v, leave::v)", "coordination"),
        ("(PP (IN out) (IN of) (NP (NN town)))", "out_of|pp, np/out_of, (town::n, *)", "PP rule"),
        ("(PP (TO to) (NP (NNP Rome)))", "to|pp, np/to, (rome::n, *)", "PP rule"),
        ("(SBAR (IN that) (S (NP (PRP we)) (VP (VBD won))))", "sbar, *, (win::v, *)", "SBAR rule"),
        ("(SBARQ (WHNP (WP Who)) (SQ (VP (VBD won))) (. ?))", "sbarq, sq/whnp, (win::v, who::w)", "SBARQ rule"),
        ("(np (nn river) (nn bank))", "np, nn/nn, (bank::n, river::n)", "NP rule"),
        ("(NP (Det the) (Adj old) (N man))", "np, n/adj, (man::n, old::j)", "NP rule"),
        ("(VG (ADV vite) (V court))", "vg, v/adv, (court::v, vite::r)", "no rule for VG"),
        ("(Satz (, ,) (A a) (B b))", "satz, a/b, (a::j, b::b)", "leftmost child that has a meaning"),
    ],
)
def test_heads_and_modifiers(text, triple, rule):
    root = mark_up(read_tree(text)).nodes[0]
    assert str(root) == f"⟨{triple}⟩"
    assert rule in root.rule


def test_an_overruled_head_is_handed_up():
    nodes = mark_up(POLAR_BEARS, read_heads("1:0")).nodes
    assert (nodes[1].pair, nodes[1].rule) == ("(polar::j, bear::n)", "chosen by you")
    assert nodes[0].pair == "(run::v, polar::j)"
    assert write_heads(read_heads(" 6:1, 0:0 ")) == "0:0,6:1"


@pytest.mark.parametrize(
    ("heads", "cause"), [("2:0", "not a phrase"), ("99:0", "not a phrase"), ("0:2", "children 0 to 1"), ("x", "pairs")]
)
def test_heads_that_do_not_fit_are_refused(heads, cause):
    with pytest.raises(InputError, match=cause):
        mark_up(POLAR_BEARS, read_heads(heads))


@given(strategies.trees(labels=(*strategies.LABELS, *strategies.AWKWARD_LABELS, "CC", ",", "IN", "-")))
def test_any_tree_is_marked_node_for_node(tree):
    marked = mark_up(tree)
    for node, part in zip(marked.nodes, tree.walk(), strict=True):
        assert len(node.children) == (len(part.children) if isinstance(part, Tree) else 0)
        if node.kind == "phrase":
            assert node.rule
            assert node.head == marked.nodes[node.children[node.head_child]].head
            assert node.head != node.modifier
    assert marked.text_under(0) == " ".join(tree.words)


def test_the_rules_cover_a_real_treebank(shared_data):
    trees = read_trees((shared_data / "wsj-sample" / "test.mrg").read_text(encoding="utf-8"))
    rules = [node.rule for tree in trees for node in mark_up(tree).nodes if node.kind == "phrase"]
    assert not [rule for rule in rules if "no rule for" in rule]
    assert sum(rule.startswith("fallback") for rule in rules) < 0.01 * len(rules)
