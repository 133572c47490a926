import json
import re

import pytest

from dtk_core import default_space, kernel_score, phrase_similarity
from dtk_core.base.assets import asset_text
from dtk_core.kernels.settings import COMPOSITIONS
from dtk_core.language.model.model_files import ModelUnavailable
from dtk_core.scenes.compare import ranking
from pages.widgets import host
from pages.work import language_model
from tests.dependencies import DOG_BIT_MAN
from tests.pages.reading import link_of, text_of

PAIRS = json.loads(asset_text("compare_examples.json"))["pairs"]
DOG, MAN = PAIRS["roles"]["trees"]


def scores(app):
    """PTK, SPTK, CSPTK, roles, the word average and the distributed trees."""
    return re.findall(r'dtk-score"><b>([^<]*)', " ".join(html.proto.body for html in app.get("html")))


def text(app):
    return " ".join(element.value for element in (*app.markdown, *app.caption, *app.warning, *app.error))


@pytest.fixture
def no_model(monkeypatch):
    attempts = []

    def missing():
        attempts.append(1)
        raise ModelUnavailable("The model is missing")

    monkeypatch.setattr(language_model, "get_model", missing)
    for module in (host, ranking):
        monkeypatch.setattr(module, "model_is_present", lambda: False)
    return attempts


def test_without_the_model_ptk_is_scored_explained_and_ranked(open_app, no_model):
    app = open_app("compare")
    assert [score != "–" for score in scores(app)] == [True, False, False, False, False, True]
    assert "same label" in text(app)
    assert "The model is missing" in app.warning[0].value
    app.run()
    assert len(no_model) == 1

    ranked = open_app("compare", compare_view="rank", candidates=f"{DOG}\nA plain sentence\n(NP (NN")
    assert "Line 2 is left out" in text(ranked)
    assert "Line 3 is left out" in text(ranked)
    assert any("The dog bit the man</td>" in html.proto.body for html in ranked.get("html"))


@pytest.mark.model
def test_a_head_moves_csptk_and_roles_alone_and_is_dropped_with_its_tree(open_app):
    app = open_app("compare", tree=DOG, tree_b=MAN, compare_view="heads")
    before = scores(app)
    assert before[4] == "1.000"
    app.selectbox(key="child-heads").select_index(0).run()
    assert [old == new for old, new in zip(before, scores(app), strict=True)] == [True, True, False, False, True, True]
    assert app.session_state["visit"].used["heads"] == "0:0"
    app.text_input(key="line-tree").set_value(MAN).run()
    assert scores(app)[2] == "1.000"


@pytest.mark.model
def test_settings_come_from_the_link_and_go_back_to_the_preset(open_app):
    app = open_app("compare", tree=DOG, tree_b=MAN, compare_view="settings", k_phrase_weight=0)
    assert scores(app)[:3] == ["1.000"] * 3
    next(button for button in app.button if button.label == "Back to the preset").click().run()
    assert float(scores(app)[2]) < 1
    app.number_input(key="param-k_phrase_weight").set_value(0).run()
    assert scores(app)[:3] == ["1.000"] * 3


def test_a_link_with_bad_parts_still_opens(open_app, no_model):
    app = open_app("compare", heads="99:9", nodes="400-x", k_lam="7", k_match="loose", tree="(NN a)")
    assert not app.error
    assert sum("was left out" in warning.value for warning in app.warning) == 3


@pytest.mark.model
def test_the_swap_scores_under_the_passive_with_the_reason_in_view(open_app):
    app = open_app("compare", tree=DOG, tree_b=PAIRS["passive"]["trees"][1], nodes="1-1", kernel="roles")
    passive = [float(score) for score in scores(app)]
    assert text_of(app).count("bite: agent dog, patient man") == 2 and "The same roles" in text_of(app)
    assert link_of(app)["nodes"] == "1-1"
    app.button(key="swap-a").click().run()
    swap = [float(score) for score in scores(app)]
    assert app.text_input(key="line-tree_b").value == "The man bit the dog"
    assert swap[2] > passive[2] and swap[3] < passive[3] - 0.15
    assert "dog and man trade agent and patient" in text_of(app)
    assert "nodes" not in link_of(app)


@pytest.mark.parametrize("view", ["why", "heads", "rank"])
def test_conllu_is_compared_with_derived_arcs(open_app, no_model, view):
    app = open_app("compare", tree_b=DOG, compare_view=view, layout="down", candidates=DOG_BIT_MAN, k_form="lct")
    app.text_input(key="line-tree").set_value(DOG_BIT_MAN.replace("\n", " ")).run()
    assert not app.exception and not app.error
    assert scores(app)[0] == scores(app)[5] == "1.000" and "dependencies of B are derived" in text_of(app)
    assert "take no notice of heads" not in text_of(app)


@pytest.mark.model
def test_the_page_opens_on_composition_and_the_slider_moves_the_totals(open_app):
    a, b = PAIRS["senses"]["trees"]
    app = open_app("compare")
    match = phrase_similarity(("run", "company"), ("run", "marathon"), "support", space=default_space())
    assert f"match by **{match:.2f}**" in text(app) and "operate" in text(app) and "does not reproduce" in text(app)
    app.select_slider(key="param-emphasis").set_value(100).run()
    (table,) = (html.proto.body for html in app.get("html") if "<table" in html.proto.body)
    weights = {"lam": 0.4, "mu": 0.4, "lexical_weight": 0.1, "tag_weight": 0.01}
    expected = [kernel_score(a, b, "sptk", **weights)]
    expected += [kernel_score(a, b, composition=operator, **weights) for operator in COMPOSITIONS]
    assert re.findall(r">([\d.]+)</span>", table)[-6:] == [f"{value:.3f}" for value in expected]


@pytest.mark.model
@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"kernel": "ptk"}, "this one adds most"),
        ({"kernel": "sptk"}, "Similar words match in part"),
        ({"compare_view": "why", "vectors": "named"}, "operate"),
        ({"tree": DOG, "tree_b": MAN}, "hardly notices that dog and man trade"),
        ({"tree": "(Satz (X1 a) (X2 b))", "preset": "kelp"}, "do not know the label Satz"),
        ({"tree": DOG_BIT_MAN, "k_form": "lct", "preset": "tuned"}, "In all, heads and modifiers"),
    ],
)
def test_each_view_explains_itself(open_app, values, said):
    app = open_app("compare", **values)
    assert not app.error and said in text_of(app)


@pytest.mark.model
def test_an_example_pair_leaves_a_typed_tree_under_yours(open_app):
    app = open_app("compare")
    app.text_input(key="line-tree_b").set_value("(S (NP (PRP we)) (VP (VBD rowed)))").run()
    menu = app.menu_button(key="compare-examples")
    menu.click(menu.options[1]).run()
    assert app.text_input(key="line-tree_b").value != "we rowed"
    app.menu_button(key="menu-tree_b").click(app.menu_button(key="menu-tree_b").options[-1]).run()
    assert app.text_input(key="line-tree_b").value == "we rowed"


@pytest.mark.model
def test_the_gauge_from_tasks_goes_with_its_pair(open_app):
    app = open_app("compare", tree=DOG, tree_b=MAN, method="tuned")
    assert "as on Tasks" in text_of(app)
    app.text_input(key="line-tree_b").set_value("(S (NP (PRP we)) (VP (VBD rowed)))").run()
    assert "as on Tasks" not in text_of(app)
