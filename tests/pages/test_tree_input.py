import pytest

from dtk_core import DtkError, read_tree
from dtk_core.scenes.examples import EXAMPLES
from dtk_core.scenes.shared import typed_trees
from dtk_core.scenes.table import outdated
from pages.widgets import host
from pages.work import language_model
from tests.pages.reading import click, link_of, text_of

SLEPT = "(S (NP (PRP I)) (VP (VBD slept)))"
GUESS = "(S (NP (NNS Dogs)) (VP (VBP bark)))"


@pytest.fixture
def parsed(monkeypatch):
    """Stands in for the parser, and lists what it was asked."""
    asked = []

    def parse(host, text):
        if text != "Dogs bark":
            host.need_model()
        asked.append(text)
        return read_tree(GUESS)

    def missing():
        asked.append("the model")
        raise DtkError("the language model is missing")

    monkeypatch.setattr(typed_trees, "parse_sentence", parse)
    monkeypatch.setattr(language_model, "get_model", missing)
    monkeypatch.setattr(host, "model_is_present", lambda: False)
    return asked


def type_line(app, text):
    app.text_input(key="line-tree").set_value(text).run()


def test_the_sentence_follows_from_a_typed_tree(open_app):
    app = open_app("decode")
    type_line(app, SLEPT)
    assert app.text_input(key="line-tree").value == "I slept"
    assert link_of(app)["tree"] == SLEPT


def test_a_bracket_error_is_pointed_at_and_the_last_good_result_stays(open_app):
    app = open_app("decode", tree=SLEPT, view="vector")
    vector = app.text[0].value
    type_line(app, "(S (NP we) (VP ran)))")
    assert app.text_input(key="line-tree").value == "(S (NP we) (VP ran)))"
    assert "column 21" in text_of(app)
    assert any("(VP ran))<mark>)</mark>" in element.proto.body for element in app.get("html"))
    assert app.text[0].value == vector


def test_a_sentence_gives_a_labelled_draft_whose_link_needs_no_parser(open_app, parsed):
    app = open_app("decode")
    type_line(app, "Dogs bark")
    again = open_app("decode", **link_of(app))
    assert link_of(again)["tree"] == GUESS
    assert "parser's guess" in text_of(again)
    assert parsed == ["Dogs bark"]


def test_an_edited_draft_is_no_longer_called_a_guess(open_app, parsed):
    app = open_app("decode", sentence="Dogs bark", edit=True)
    assert read_tree(app.text_area(key="brackets-tree").value) == read_tree(GUESS)
    app.text_area(key="brackets-tree").set_value("(S\n  (N Dogs)\n  (V bark))").run()
    assert link_of(app)["tree"] == "(S (N Dogs) (V bark))"
    assert "guess" not in text_of(app)


def test_without_the_model_the_sentence_is_kept_and_tried_only_on_request(open_app, parsed):
    app = open_app("decode", sentence="Cats purr")
    app.run()
    assert "language model is missing" in text_of(app)
    assert "✓ Exact" in text_of(app)
    assert (app.text_input(key="line-tree").value, len(parsed)) == ("Cats purr", 1)
    click(app, "Try again")
    assert len(parsed) == 2


def test_a_sentence_and_a_tree_are_set_against_each_other_word_by_word(open_app, parsed):
    app = open_app("decode", tree=SLEPT, edit=True)
    type_line(app, "I snored")
    (table,) = (element.proto.body for element in app.get("html") if "<table" in element.proto.body)
    assert "<td>I</td><td><mark>snored</mark></td>" in table
    assert "<td>I</td><td><mark>slept</mark></td>" in table
    click(app, "Use the tree's words")
    assert (app.text_input(key="line-tree").value, parsed) == ("I slept", [])


def test_an_example_does_not_throw_away_the_visitors_own_tree(open_app):
    app = open_app("decode")
    type_line(app, SLEPT)
    app.menu_button(key="menu-tree").click("Short").run()
    assert link_of(app)["tree"] == EXAMPLES["Short"]
    app.menu_button(key="menu-tree").click(app.menu_button(key="menu-tree").options[-1]).run()
    assert link_of(app)["tree"] == SLEPT


def test_cleaning_is_reported_and_can_be_turned_off(open_app):
    app = open_app("decode", tree="(ROOT (S (NP-SBJ (PRP I)) (VP (VBD slept))))", grammar="builtin")
    assert "function tag" in text_of(app)
    assert "NP-SBJ" not in text_of(app)
    app.toggle(key="param-clean").set_value(False).run()
    assert "S → NP-SBJ VP" in text_of(app)


def test_only_a_tree_inputs_own_names_clear_what_described_its_tree():
    texts = {"heads": "0:0", "heads_b": "0:0", "method": "cyk+", "nodes": "1-1"}
    assert outdated(texts, {"treebank": "upload", "sentences": "3"}) == set()
    assert outdated(texts, {"sentence_b": "Hi"}) == {"heads_b", "nodes"}


def test_the_last_good_tree_is_in_the_link_of_a_broken_one(open_app):
    app = open_app("decode", view="vector")
    type_line(app, SLEPT)
    type_line(app, "(S (NP we) (VP ran)))")
    again = open_app("decode", **link_of(app))
    assert "last good tree" in text_of(again) and again.text[0].value == app.text[0].value
