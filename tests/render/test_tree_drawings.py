import itertools
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given

from dtk_core.render.palette import TONES, colour, plotly_text, tint
from dtk_core.render.trees.comparison import compare
from dtk_core.render.trees.latex import forest
from dtk_core.render.trees.tree_graphviz import tree_graph
from dtk_core.render.trees.tree_layout import lay_out
from dtk_core.render.trees.tree_svg import Look, tree_svg
from dtk_core.trees.reading import read_tree
from dtk_core.trees.tree import Tree, label_of
from tests.strategies import AWKWARD_LABELS, trees

HOSTILE = ("<script>", "**x**", "$a$", "10:30", "\\", "&lt;", "=1+1", '"', "]", "a,b", "<b>", "\\N", "%", "}")


def texts_of(figure):
    return [element.text for element in ElementTree.fromstring(figure.svg).iter("{http://www.w3.org/2000/svg}text")]


@given(trees(labels=(*AWKWARD_LABELS, "A-VERY-LONG-LABEL"), max_words=12))
def test_words_stand_in_order_and_nothing_overlaps(tree):
    layout = lay_out(tree, {0: Look(lines=("a second line",), tone="blue")})
    words = [box for box in layout.boxes if box.is_word]
    assert tuple(box.text for box in sorted(words, key=lambda box: box.x)) == tree.words
    assert len({box.top for box in words}) == 1
    for box in layout.boxes:
        assert box.width / 2 <= box.x <= layout.width - box.width / 2 and box.bottom <= layout.height
    for a, b in itertools.combinations(layout.boxes, 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or a.bottom <= b.top or b.bottom <= a.top


@given(trees(labels=HOSTILE, words=HOSTILE))
def test_svg_holds_every_label_as_text(tree):
    assert texts_of(tree_svg(tree)) == [label_of(part) for part in tree.walk()]


def test_svg_stays_well_formed_with_characters_that_xml_forbids():
    assert texts_of(tree_svg(Tree("A\x01", ["\ud800"]))) == ["A\ufffd", "\ufffd"]


def test_a_very_deep_tree_is_drawn():
    tree = Tree("A", ["word"])
    for _ in range(1500):
        tree = Tree("A", [tree])
    assert len(texts_of(tree_svg(tree))) == 1502
    assert forest(tree).count("[{") == 1502


def test_dot_spells_out_what_graphviz_would_interpret():
    source = tree_graph(Tree("<b>", ["\\N", "&lt;", 'say"'])).source
    for label in ('"<b>"', r'"\\N"', '"&amp;lt;"', r'"say\""'):
        assert f"label={label}" in source


@given(trees(labels=HOSTILE, words=HOSTILE))
def test_forest_has_the_shape_of_the_tree_whatever_the_labels(tree):
    body = re.sub(r"\\[#$%&_{}]", "", forest(tree).split("\n", 1)[1])
    assert not set("#$%&_<>") & set(body)
    while "{" in body:
        body, count = re.subn(r"\{[^{}]*\}", "", body)
        assert count
    assert re.sub(r"[^][]", "", body) == tree.fold(lambda word: "[]", lambda node, parts: f"[{''.join(parts)}]")


def test_differences_are_marked_by_signs():
    original = read_tree("(S (NP (DT a) (NN b)) (VP (V c) (NP (N d))))")
    found = read_tree("(S (DT a) (X (NN b) (PP (V c) (NP (N d)))))")
    marks = compare(original, found)
    assert {"− NP", "≠ VP"} == {text for text in texts_of(tree_svg(original, marks.original)) if " " in text}
    assert {"+ X", "≠ PP"} == {text for text in texts_of(tree_svg(found, marks.reconstructed)) if " " in text}
    assert all(sign in marks.legend for sign in "−+≠")
    assert not compare(original, original).legend


def contrast(a, b):
    def luminance(hex_colour):
        channels = [value / 255 for value in bytes.fromhex(hex_colour[1:])]
        linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    low, high = sorted((luminance(a), luminance(b)))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("dark", [False, True])
def test_text_meets_wcag_contrast_on_every_background(dark):
    backgrounds = [colour("paper", dark), colour("panel", dark), *(tint(tone, dark=dark) for tone in TONES)]
    for text, background in itertools.product(("ink", "muted"), backgrounds):
        assert contrast(colour(text, dark), background) >= 4.5


def test_plotly_text_leaves_no_tag_maths_or_template():
    assert plotly_text("<b>$a$ %{x} &lt;") == "&lt;b&gt;&#36;a&#36; &#37;{x} &amp;lt;"
