import json
import unicodedata
from pathlib import Path

import nltk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtk_core.base import limits
from dtk_core.base.errors import InputError, LimitError
from dtk_core.render.trees.latex import forest
from dtk_core.trees.cleaning import Cleaning, bare_label, clean_tree
from dtk_core.trees.notations.writing import indented
from dtk_core.trees.reading import SkippedTextWarning, looks_like_tree, read_tree, read_trees, scan_trees
from dtk_core.trees.tree import Tree
from tests.strategies import AWKWARD_LABELS, trees

FORMS = [json.loads(line) for line in Path(__file__).with_name("forms.jsonl").read_text("utf-8").splitlines()]
FORM_ERRORS = {
    "error-unclosed/one-line": ("1 closing bracket is missing", 1, 1),
    "error-unclosed/middle-tree-of-a-file": ("1 closing bracket is missing", 2, 1),
    "error-extra-close/at-the-end": ("a closing bracket has no opening bracket", 1, 38),
    "error-mixed-brackets/square-closed-by-round": ("the ')' at line 1, column 25 does not match", 1, 1),
}
TREE = "(S (NP (D a) (N cat)) (VP (V sat)))"
OTHER = "(S (NP (N dogs)) (VP (V ran)))"
AWKWARD_WORDS = (
    "λ▸猫",
    "--",
    "#",
    "%",
    "\\",
    "''",
    '"',
    "[",
    "]",
    "<script>",
    "=1+1",
    "10:30",
    "2\u00a01/2",
    "*",
    "é",
    ",",
    "'a'",
)
awkward_trees = trees((*AWKWARD_LABELS, "#", "''", ".", "np", "ROOT"), AWKWARD_WORDS)


def written(text, **options):
    scan = scan_trees(text, **options)
    assert not scan.errors, scan.errors
    return [str(tree) for tree in scan.trees]


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["name"])
def test_forms(form):
    if "trees" in form:
        assert written(form["input"]) == form["trees"]
        return
    cause, line, column = FORM_ERRORS.get(form["name"], (form["error"], None, None))
    with pytest.raises(InputError) as caught:
        read_trees(form["input"])
    assert cause in caught.value.cause
    assert (caught.value.line, caught.value.column) == (line, column)


@pytest.mark.parametrize(
    "text",
    [
        f"(TOP {TREE})",
        f"((ROOT {TREE}))",
        f"1. {TREE}",
        f"(12) {TREE}",
        f"wsj_0001\t{TREE}\ta cat sat",
        f"Parse: {TREE}  # checked",
        f'"{TREE}",',
        f"```\n{TREE}\n```",
        f"[main] INFO loading\nSentence #1 (3 tokens):\n[Text=a PartOfSpeech=D]\n{TREE}\n\ndet(cat-2, a-1)",
        f"(week 3) practice\n(see below)\n{TREE} (p=0.25)",
        f"[{TREE}]",
        f'["{TREE}"]',
        TREE.replace(" ", "\u00a0"),
        TREE.replace(" (", "\u200b\r ("),
        "(S (NP (D a) (N cat))\n  # the verb (1)\n  (VP (V sat)))",
        "( S ( NP ( D a ) ( N cat ) ) ( VP ( V sat ) ) )",
        "(S (NP (D (a)) (N (cat))) (VP (V (sat))))",
        "[S[NP[D a][N cat]][VP[V sat]]]",
        "[S [NP [D [a]] [N [cat]]] [VP [V [sat]]]]",
        "\\Tree [.S [.NP [.D a ] [.{N} \\textit{cat} ] ].NP % note [\n [.VP \\qroof{sat}.V ] ]",
        "\\begin{forest} for tree={l=0}\n[S, draw [NP [D\\\\a] [N [cat, tier=word]]] [VP [V sat]]]\\end{forest}",
        "ParentedTree('S', [Tree('NP', [('a', 'D'), ('cat', 'N')]),\n nltk.Tree(u'VP', [Tree('V', ['sat'],),])])",
        '["S", ["NP", ["D", "a"], ["N", "cat"]], ["VP", ["V", "s\\u0061t"]]]',
        "('S', ('NP', ('D', 'a'), ('N', 'cat')), ('VP', ('V', 'sat')))",
        ">>> tree\nTree('S', [Tree('NP', [Tree('D', ['a']), Tree('N', ['cat'])]), Tree('VP', [Tree('V', ['sat'])])])",
    ],
)
def test_other_ways_to_write_one_tree(text):
    assert written(text) == [TREE]


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("(NP (PUNCT () (N x) (PUNCT )))", "(NP (PUNCT -LRB-) (N x) (PUNCT -RRB-))"),
        ("(NP (LS 1) (-RRB- ) ) (N x))", "(NP (LS 1) (-RRB- -RRB-) (N x))"),
        ("(S (NP (CD 4) (-RRB- \\))) (N x))", "(S (NP (CD 4) (-RRB- -RRB-)) (N x))"),
        ("(NP (( () (N x) () )))", "(NP (-LRB- -LRB-) (N x) (-RRB- -RRB-))"),
        ("(NP \\( x \\))", "(NP -LRB- x -RRB-)"),
        ("(NP (NN word(s)) (SYM :-)))", "(NP (NN word-LRB-s-RRB-) (SYM :--RRB-))"),
        ("(NP (SYM \\) (N x))", "(NP (SYM \\) (N x))"),
        ("(S\n(NP a)\n(VP b))", "(S (NP a) (VP b))"),
        ("( (NP a) (VP b) )", "(ROOT (NP a) (VP b))"),
        ("(S (NP-SBJ John) (VP left))", "(S (NP John) (VP left))"),
        ("\\Tree [.N$'$ [.N 5\\% ] [.. . ] ]", "(N' (N 5%) (. .))"),
        ("\\begin{forest}[NP [the old man, roof] [{,}]]\\end{forest}", "(NP the old man ,)"),
        ("Tree('NP', ['New York', '\\'s'])", "(NP New\u00a0York 's)"),
    ],
)
def test_ambiguous_spellings(text, tree):
    assert written(text) == [tree]


@pytest.mark.parametrize(
    ("broken", "cause", "line", "column"),
    [
        ("(S (NP a) (VP (V b", "3 closing brackets are missing", 2, 1),
        ("(S (NP a)) (VP b))", "no opening bracket", 2, 18),
        ("(S\n  (NP a))\n  (VP b))", "no opening bracket", 4, 9),
        ("(S\n  (NP a\n  (VP b))\n# 2) next", "1 closing bracket is missing", 2, 1),
        ("(S\n(NP a)\n(VP b)\n", "1 closing bracket is missing", 2, 1),
        ("(S (NP a) (VP b)) today", "its words belong to no tree", 2, 19),
        ("(S (NP) (VP b))", "(NP) has no word", 2, 4),
        ("(S ((N a)) (VP b))", "no label", 2, 4),
        ("(())", "no words", 2, 2),
        ("(S (-NONE- *))", "only traces", 2, None),
        ("Tree('S', [Tree('N', [dog])])", "a quoted word or a tree", 2, 23),
        ("Tree('S', ['\\ud800'])", "no character", 2, 12),
    ],
)
def test_a_broken_tree_is_placed_and_its_neighbours_survive(broken, cause, line, column):
    scan = scan_trees(f"{TREE}\n{broken}\n{OTHER}\n", "f.mrg")
    (error,) = scan.errors
    assert cause in error.cause
    assert (error.source, error.line, error.column) == ("f.mrg", line, column)
    assert [(str(placed.tree), placed.line) for placed in scan.found] == [(TREE, 1), (OTHER, 3 + broken.count("\n"))]


def test_two_mistakes_that_cancel_are_noticed():
    (notice,) = scan_trees(f"{TREE[:-1]}\n{OTHER})").notices
    assert "runs on over line 2" in notice.text


def test_skipped_text_is_never_silent():
    with pytest.warns(SkippedTextWarning, match="line 1: .*Parsing file"):
        assert str(read_tree(f"Parsing file 1\n{TREE}")) == TREE


def test_read_tree_refuses_to_choose():
    with pytest.raises(InputError, match="line 2: one tree was expected, and there are 2"):
        read_tree(f"{TREE}\n{OTHER}")


def test_cleaning_is_counted_and_can_be_turned_off():
    text = "(ROOT (S (NP-SBJ-1 (-NONE- *)) (VP-TPC (V go))))"
    assert scan_trees(text).cleaning == Cleaning(wrappers=1, traces=1, function_tags=1)
    assert written(text, clean=False) == [text]
    assert not scan_trees(text, clean=False).cleaning


@pytest.mark.parametrize("label", ["-LRB-", "N-bar", "N-BAR", "NP|<DT-JJ>", "-", "=", "A-"])
def test_hyphens_that_belong_to_a_label_stay(label):
    assert bare_label(label) == label


@pytest.mark.parametrize(
    ("text", "expected"),
    [(TREE, True), (TREE[:-1], True), ("[S [NP a]]", True), ("(NN dog)", True), (f"# note\n{TREE}", True)]
    + [(text, False) for text in ("", "A cat (mine) sat.", "(Reuters) - Oil fell.", "(He left early.)", "(so he said")],
)
def test_looks_like_tree(text, expected):
    assert looks_like_tree(text) == expected


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("(A " * 100_000, "levels"),
        ("[A " * 100_000, "levels"),
        ("Tree('A', [" * 10_000, "levels"),
        ("(A (B b)" + " w" * 100_000 + ")", "words"),
        ("(A " + ("(B " * 20 + "w" + ")" * 20) * 300 + ")", "nodes"),
        ("(A " + "w" * 100_000 + ")", "characters"),
        ("(A (B b)\n" * 1_100, "broken trees"),
    ],
    ids=range(7),
)
def test_limits(text, unit):
    with pytest.raises(LimitError, match=f"too many {unit}"):
        read_trees(text)


def test_the_deepest_tree_reads_and_writes():
    tree = read_tree("(A " * limits.DEPTH.most + "w" + ")" * limits.DEPTH.most)
    assert tree.depth == limits.DEPTH.most
    assert read_tree(indented(tree)) == tree


@settings(max_examples=100)
@given(awkward_trees, st.integers(1, 40))
def test_writing_then_reading_changes_nothing(tree, width):
    assert read_tree(str(tree), clean=False) == tree
    assert read_tree(indented(tree, width), clean=False) == tree
    assert read_tree(repr(tree.to_nltk()), clean=False) == tree
    cleaned, _ = clean_tree(tree)
    assert read_tree(str(cleaned)) == cleaned


@given(trees(AWKWARD_LABELS, [word for word in AWKWARD_WORDS if "\u00a0" not in word]))
def test_exported_latex_reads_back(tree):
    assert scan_trees(forest(tree), clean=False).trees == [tree]


@given(
    st.lists(trees(), min_size=1, max_size=4), st.sampled_from(["\n", "\r\n\r\n", " ", "", "\nSome prose (really).\n"])
)
def test_agrees_with_nltk_on_its_own_output(forest, separator):
    texts = [tree.to_nltk().pformat(margin=20) for tree in forest]
    assert scan_trees(separator.join(texts)).trees == [Tree.from_nltk(nltk.Tree.fromstring(text)) for text in texts]


@settings(max_examples=150)
@given(st.data(), st.sampled_from([form["input"] for form in FORMS if form["input"]]))
def test_damaged_text_gives_trees_that_read_back_or_a_placed_error(data, text):
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = (
            text[:at]
            + data.draw(st.text("()[]{}'\"\\,.#% \na", max_size=3))
            + text[at + data.draw(st.integers(0, 3)) :]
        )
    scan = scan_trees(text, clean=False)
    assert scan.found or scan.errors
    assert all(read_tree(str(tree), clean=False) == tree for tree in scan.trees)
    assert all(error.line is None or error.line <= text.count("\n") + text.count("\r") + 1 for error in scan.errors)


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(["(", ")", "(A ", "(B wörd)", " wörd ", "\n", "\n  ", "[", "]", "\t", ", "]), max_size=14)
)
def test_no_word_is_dropped_silently(pieces):
    text = unicodedata.normalize("NFD", "".join(pieces))
    scan = scan_trees(text, clean=False)
    kept = sum(str(tree).count("wörd") for tree in scan.trees)
    assert kept == "".join(pieces).count("wörd") or scan.notices or scan.errors


def test_real_treebank_keeps_every_word(shared_data):
    text = (shared_data / "wsj-sample" / "test.mrg").read_text("utf-8")
    expected = [word for word, tag in nltk.Tree.fromstring(f"(ALL {text})").pos() if tag != "-NONE-"]
    assert [word for tree in read_trees(text) for word in tree.words] == expected


def test_a_comment_and_a_score_for_every_tree_are_counted_and_prose_is_still_quoted():
    scanned = scan_trees("# one parse\n(S (NP we) (VP row))\t1e-3\n" * 10 + "Parse failed\n(S (NP I) (VP row))")
    assert len(scanned.trees) == 11
    assert [str(each) for each in scanned.notices] == [
        "line 21: skipped text that is not a tree: 'Parse failed'",
        "line 1: skipped 20 comments or scores, of which this is the first",
    ]
