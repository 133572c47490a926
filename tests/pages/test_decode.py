import io
import zipfile

import pytest

from dtk_core import Encoder, Grammar, builtin_grammar, read_tree
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.settings import NOISE
from dtk_core.encoding.storage import vectors_to_bytes
from dtk_core.scenes.decode.outcome import outcome
from dtk_core.scenes.examples import EXAMPLES
from dtk_core.scenes.host import Host
from pages.shell.parameters import SETUP
from tests.pages.reading import click, link_of, text_of

ODD = "(Top (Left (A a) (B b)) (Right (C c)))"


def upload(app, key, name, data):
    next(each for each in app.file_uploader if each.key.startswith(key)).set_value(
        (name, data, "application/octet-stream")
    ).run()
    assert not app.exception


@pytest.mark.parametrize("title", EXAMPLES)
def test_every_example_comes_back_from_the_residual_decoder_within_the_apps_budget(title):
    tree = read_tree(EXAMPLES[title])
    grammar = builtin_grammar() | Grammar.from_trees([tree])
    assert outcome(Host(), Attempt(tree, "residual", grammar).but(budget=SETUP["budget"].default)).exact


@pytest.mark.parametrize("decoder", RECORDS)
def test_it_opens_on_a_finished_example(open_app, decoder):
    text = text_of(open_app("decode", decoder=decoder))
    assert "✓ Exact" in text
    assert "✓ Verified" in text


def test_a_change_is_applied_and_explained(open_app):
    app = open_app("decode")
    app.select_slider(key="param-d").set_value(32).run()
    assert "✗ Not" in text_of(app)
    assert "How many numbers hold the tree" in text_of(app)


def test_a_link_spells_out_every_setting_and_restores_it(open_app):
    settings = {
        "tree": ODD, "decoder": "cyk", "d": "1000", "lam": "0.52", "seed": "4000000000", "lexicalized": "0", "p": "1.7",
        "m": "3", "k": "5", "budget": "0.2", "noise": "0.02", "as_printed": "1", "root_variety": "0", "rerank": "0",
        "grammar": "own", "view": "candidates", "clean": "0", "projector": "1",
    }  # fmt: skip
    assert settings.keys() <= link_of(open_app("decode")).keys()
    assert settings.items() <= link_of(open_app("decode", **settings)).items()


def test_bad_values_in_a_link_are_named_and_the_rest_is_used(open_app):
    bad = {"d": "1e99", "lam": "nan", "p": "", "m": "9" * 5000, "budget": "100", "decoder": "**x**", "rerank": "maybe"}
    app = open_app("decode", tree=ODD, seed=7, unknown="x", **bad)
    assert len(app.warning) == len(bad)
    assert all(f"“{name}” was left out" in text_of(app) for name in bad)
    assert (link_of(app)["seed"], link_of(app)["d"], link_of(app)["tree"]) == ("7", "8192", ODD)


def test_an_overlong_link_is_refused(open_app):
    assert "limit is 16,000" in text_of(open_app("decode", tree="(S " + "word " * 4000 + ")"))


def test_work_past_the_limit_is_refused_and_the_controls_stay(open_app):
    app = open_app("decode", tree="(S " + "(W w) " * 100 + ")", d=65536)
    assert "up to a vector size (d) of 41,943" in text_of(app)
    assert app.select_slider(key="param-d").value == 65536


def test_missing_rules_are_listed_diagnosed_and_added(open_app):
    app = open_app("decode", tree=ODD, grammar="builtin", view="why")
    assert "lacks these rules of the tree: Top → Left Right; Left → A B; the tag A" in text_of(app)
    assert "not in the grammar" in text_of(app)
    click(app, "Apply")
    assert "✓ Exact" in text_of(app)


def test_a_suggested_setting_really_fixes_the_tree(open_app):
    app = open_app("decode", d=128, view="why")
    assert "the noise at these settings is to blame" in text_of(app)
    click(app, "Show this cell in the chart")
    assert link_of(app)["step"].startswith("at")
    click(app, "Apply")
    assert int(link_of(app)["d"]) > 128
    assert "✓ Exact" in text_of(app)


def test_a_typed_grammar_is_used_and_its_faults_are_placed(open_app):
    rules = "Top -> Left Right\nLeft -> A B\nRight -> C\nA -> 'a'\nB -> 'b'\nC -> 'c'"
    assert "✓ Exact" in text_of(open_app("decode", tree=ODD, grammar="typed", rules=rules))
    broken = text_of(open_app("decode", tree=ODD, grammar="typed", rules=rules + "\nTop ->"))
    assert "Grammar: Line 7" in broken


def test_all_four_decoders_stand_side_by_side_and_noise_takes_the_mark_away(open_app):
    app = open_app("decode", tree=EXAMPLES["Short"], view="all")
    assert text_of(app).count("✓ Verified") == 1 + len(RECORDS)
    app.select_slider(key="noise-of-all").set_value(NOISE.steps[1]).run()
    assert text_of(app).count("✓ Exact") == 1 + len(RECORDS)
    assert "✓ Verified" not in text_of(app)


def test_an_uploaded_vector_is_decoded_with_no_tree(open_app):
    encoded = [Encoder(d=2048, seed=3).encode(read_tree(EXAMPLES[title])) for title in ("Short", "A question")]
    app = open_app("decode", view="vector")
    upload(app, "vector-upload", "two.npz", vectors_to_bytes(encoded))
    app.number_input(key="param-vector").set_value(2).run()
    assert app.text[0].value == " ".join(encoded[1].words)
    assert "✓ Verified" in text_of(app)
    assert "Exact" not in text_of(app)
    assert "tree" not in link_of(app)
    assert "Upload its file" in text_of(open_app("decode", **link_of(app)))
    click(app, "Back to trees")
    assert "✓ Exact" in text_of(app)


def test_a_file_that_holds_no_vector_gets_a_message(open_app):
    archive = io.BytesIO()
    zipfile.ZipFile(archive, "w").close()
    app = open_app("decode", view="vector")
    upload(app, "vector-upload", "empty.zip", archive.getvalue())
    assert "empty.zip: this is not a file of vectors" in text_of(app)


def test_two_settings_that_are_both_far_off_are_put_back_together(open_app):
    app = open_app("decode", d=64, p=100, view="why")
    assert "With the defaults together" in text_of(app)
    click(app, "Apply")
    assert "✓ Exact" in text_of(app)


def test_missing_words_are_added_by_a_click_that_a_link_repeats(open_app):
    app = open_app("decode", tree="(S (NP (NNP Zyqqat)) (VP (VBD slept)))", decoder="wordless", view="why")
    click(app, "Apply")
    assert "✓ Exact" in text_of(open_app("decode", **link_of(app)))


def test_the_pages_own_vector_is_not_suspected_of_another_seed(open_app):
    text = text_of(open_app("decode", d=16, decoder="wordless"))
    assert "16 numbers are too few" in text and "seed other" not in text and "another encoder" not in text


def test_a_sentence_typed_on_another_page_takes_the_place_of_an_uploaded_vector(open_app):
    app = open_app("decode", view="vector")
    upload(app, "vector-upload", "one.npz", vectors_to_bytes([Encoder(d=2048).encode(read_tree(EXAMPLES["Short"]))]))
    app.switch_page("../../pages/start.py").run()
    app.text_input(key="line-tree").set_value(ODD).run()
    assert link_of(app.switch_page("../../pages/decode.py").run())["tree"] == ODD
    assert "one.npz" not in text_of(app)


def test_a_word_outside_the_list_is_guessed_or_else_spelled(open_app):
    unknown = {"tree": "(S (NP (NNP Zyqqat)) (VP (VBD slept)))", "decoder": "wordless"}
    app = open_app("decode", **unknown)
    assert "not in the vocabulary" in text_of(app)
    app.text_input(key="param-guesses").set_value("**Julia** Zyqqat").run()
    assert "rejects “**Julia**”. The vector confirms “Zyqqat”." in text_of(app) and "✓ Exact" in text_of(app)
    app.text_input(key="param-guesses").set_value("x" * 2000).run()
    assert "characters in one guess" in text_of(app)
    assert "✓ Exact" in text_of(open_app("decode", spelled=True, **unknown))


def test_trust_lets_the_vector_overrule_the_grammar(open_app):
    rules = "S -> NP VP\nVP -> V NP [0.9] | VP PP [0.1]\nNP -> 'I' [0.3] | 'men' [0.3] | NP PP [0.4]\n"
    rules += "PP -> 'with' NP\nV -> 'saw'"
    tree = "(S (NP I) (VP (VP (V saw) (NP men)) (PP with (NP men))))"
    app = open_app("decode", decoder="pcfg", grammar="typed", rules=rules, tree=tree)
    assert "the vector overrules the grammar" in text_of(app) and "4.0 times as likely" in text_of(app)
    app.select_slider(key="param-trust").set_value(0.0).run()
    assert "the grammar overrules the vector" in text_of(app) and "✗ Not exact" in text_of(app)
