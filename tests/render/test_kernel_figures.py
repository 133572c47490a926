import json
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from dtk_core.kernels.explain.explanation import explain
from dtk_core.kernels.markup import mark_up
from dtk_core.kernels.presets import preset
from dtk_core.render.plots.node_pairs import MOST_ROWS, heat_map
from dtk_core.render.trees.arcs import arcs_svg
from dtk_core.render.trees.marked_tree import marked_looks, marked_svg
from dtk_core.trees.reading import read_tree
from dtk_core.trees.tree import Tree
from pages.shell.assets import asset_text
from tests import strategies
from tests.dependencies import token_lists

SVG = "{http://www.w3.org/2000/svg}"


def test_thick_lines_follow_the_heads():
    marked = mark_up(read_tree("(S (NP (DT the) (NN dog)) (VP (VB run)))"))
    thick = [marked.nodes[index].label for index, look in marked_looks(marked).items() if look.edge]
    assert thick == ["NN", "dog::n", "VP", "VB", "run::v"]


@settings(max_examples=30)
@given(strategies.trees(labels=strategies.LABELS + strategies.AWKWARD_LABELS))
def test_sideways_boxes_stay_inside_and_apart(tree):
    figure = marked_svg(tree, mark_up(tree), chosen=0, sideways=True)
    rects = ElementTree.fromstring(figure.svg).findall(f".//{SVG}g[@data-index]/{SVG}rect")
    boxes = [[float(rect.get(name)) for name in ("x", "y", "width", "height")] for rect in rects]
    assert len(boxes) == tree.size
    assert all(0 <= x <= figure.width - w and 0 <= y <= figure.height - h for x, y, w, h in boxes)
    for (x, y, w, h), (x2, y2, w2, h2) in combinations(boxes, 2):
        assert x + w <= x2 or x2 + w2 <= x or y + h <= y2 or y2 + h2 <= y


def test_twenty_words_fit_half_a_page():
    for tree in map(read_tree, json.loads(asset_text("compare_examples.json"))["pairs"]["long"]["trees"]):
        assert marked_svg(tree, mark_up(tree), sideways=True).width < 660


@pytest.mark.parametrize("word", ["<script>", "&lt;", "$a$"])
def test_labels_stay_text(word):
    tree = Tree("NP", [Tree("NN", [word]), Tree("NN", ["b"])])
    for figure in (marked_svg(tree, mark_up(tree)), heat_map(explain(tree, tree, preset("paper", "ptk")))):
        assert f"{word}::n" in [text.text for text in ElementTree.fromstring(figure.svg).iter(f"{SVG}text")]


def test_a_long_sentences_heat_map_keeps_its_strongest_pair():
    a, b = (Tree("NP", [Tree("NN", [word]) for word in [*(f"{side}{n}" for n in range(60)), "dog"]]) for side in "ab")
    found = explain(a, b, preset("paper", "ptk"))
    cells = ElementTree.fromstring(heat_map(found, "word").svg).findall(f".//{SVG}g[@data-index]")
    assert len(cells) == MOST_ROWS**2
    assert int(cells[-1].get("data-index")) == found.delta.size - 1


def test_the_heat_map_shows_the_largest_pairs_of_any_kind():
    a, b = map(read_tree, json.loads(asset_text("compare_examples.json"))["pairs"]["long"]["trees"])
    for found in (explain(a, other, preset("paper", "ptk").but(lexical_weight=10)) for other in (a, b)):
        cells = {
            int(cell.get("data-index"))
            for cell in ElementTree.fromstring(heat_map(found).svg).iter(f"{SVG}g")
            if cell.get("data-index")
        }
        assert all(pair.x * len(found.right.nodes) + pair.y in cells for pair in found.ranked(MOST_ROWS))


def test_sideways_words_come_first():
    tree = read_tree(json.loads(asset_text("compare_examples.json"))["pairs"]["long"]["trees"][0])
    texts = ElementTree.fromstring(marked_svg(tree, mark_up(tree), sideways=True).svg).iter(f"{SVG}text")
    assert max(float(text.get("x")) for text in texts if text.get("font-style") == "italic") < 120


@settings(max_examples=20)
@given(token_lists())
def test_arcs_name_every_word_and_relation_inside_the_figure(tokens):
    tokens = (tokens[0]._replace(form="<b>&", relation="<i>"), *tokens[1:])
    figure = arcs_svg(tokens)
    texts = list(ElementTree.fromstring(figure.svg).iter(f"{SVG}text"))
    assert [text.text for text in texts] == [part for one in tokens for part in (one.relation, one.form, one.tag)]
    assert all(0 < float(text.get("x")) < figure.width and 10 < float(text.get("y")) < figure.height for text in texts)
