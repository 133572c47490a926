import tomllib

import pytest

from dtk_core import cky
from pages.shell.assets import asset_text
from tests.grammars import optional_parts, unary_chain
from tests.pages.reading import click, link_of, text_of

EXAMPLES = tomllib.loads(asset_text("grammars.toml"))
SOUP = EXAMPLES["Two readings, with probabilities"]["grammar"]


def test_the_examples_are_what_their_titles_say():
    counts = [cky(example["words"], example["grammar"]).count for example in EXAMPLES.values()]
    assert counts == [2, 1, 2, 5, 0]


def test_the_conversion_is_listed_rule_by_rule(open_app):
    text = text_of(open_app("parse", cfg="S -> A\nA -> 'x' B B\nB -> 'b'", words="x b b", parse_view="normal"))
    assert "S → X1 B" in text and "A → X1 B\nX1 → X_x B\nX_x → 'x'" in text


def test_a_fault_keeps_the_text_and_the_last_good_chart(open_app):
    app = open_app("parse")
    app.text_area(key="param-cfg").set_value("S -> NP\nNP -> | '**x**'").run()
    assert "Line 2" in text_of(app) and "2 parses" in text_of(app)
    assert link_of(app)["cfg"].endswith("'**x**'")


def test_the_start_symbol_can_be_changed_and_slips_are_shown(open_app):
    app = open_app("parse", words="soup with friends")
    assert "Start from NP" in text_of(app)
    app.selectbox(key="param-start").select("NP").run()
    assert "1 parse" in text_of(app) and "No rule leads from NP to: S, VP, V" in text_of(app)


@pytest.mark.parametrize("decoder", ["cyk", "residual"])
def test_decode_parses_a_sentence_with_the_typed_grammar(open_app, decoder):
    app = open_app("decode", grammar="typed", rules=SOUP, sentence="we eat soup with noodles", decoder=decoder)
    assert "Reading 1 of your grammar" in text_of(app) and "favour too" in text_of(app)
    click(app, "*eat soup* is one VP")
    assert link_of(app)["tree"] == "(S (NP we) (VP (VP (V eat) (NP soup)) (PP (P with) (NP noodles))))"
    assert "favour reading 1. The vector chose reading 2" in text_of(app)


@pytest.mark.parametrize("text", [optional_parts(48, 12, 101), unary_chain(600)], ids=["optional parts", "chain"])
def test_a_grammar_past_a_limit_is_a_fault_of_its_text(open_app, text):
    app = open_app("parse")
    app.text_area(key="param-cfg").set_value(text).run()
    assert "the limit is" in text_of(app) and "2 parses" in text_of(app)


def test_a_chart_too_large_to_show_is_refused_beside_its_count(open_app):
    text = text_of(open_app("parse", cfg=unary_chain(100) + " | A0 A0", words="a " * 12))
    assert "58,786 parses" in text and "along unary chains" in text


def test_a_reading_is_encoded_with_the_grammar_on_show_and_a_link_shows_that_too(open_app):
    app = open_app("parse", cfg=SOUP)
    app.text_area(key="param-cfg").set_value("S -> | |").run()
    assert "2 parses" in text_of(open_app("parse", **link_of(app)))
    click(app, "Encode this reading")
    assert link_of(app)["rules"] == SOUP


def test_a_typed_grammar_is_kept_under_yours(open_app):
    app = open_app("parse")
    app.text_area(key="param-cfg").set_value("S -> 'mine'").run()
    for place in (1, -1):
        app.menu_button(key="grammar-examples").click(app.menu_button(key="grammar-examples").options[place]).run()
    assert link_of(app)["cfg"] == "S -> 'mine'"
