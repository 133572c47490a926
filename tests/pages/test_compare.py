import re

import pytest

from dtk_core.language.model.model_files import ModelUnavailable
from pages.views.compare import ranking, state
from pages.widgets import word_space

DOG, MAN = state.EXAMPLES["pairs"]["roles"]["trees"]


def scores(app):
    """PTK, SPTK, CSPTK, the word average and the distributed trees."""
    return re.findall(r'dtk-score"><b>([^<]*)', " ".join(html.proto.body for html in app.get("html")))


def text(app):
    return " ".join(element.value for element in (*app.markdown, *app.caption, *app.warning, *app.error))


@pytest.fixture
def no_model(monkeypatch):
    attempts = []

    def missing():
        attempts.append(1)
        raise ModelUnavailable("The model is missing")

    monkeypatch.setattr(word_space, "get_model", missing)
    for module in (state, ranking):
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
def test_a_head_moves_csptk_alone_and_is_dropped_with_its_tree(open_app):
    app = open_app("compare", tree=DOG, tree_b=MAN, compare_view="heads")
    before = scores(app)
    assert before[4] == "1.000"
    app.selectbox(key="child-heads").select_index(0).run()
    assert [old == new for old, new in zip(before, scores(app), strict=True)] == [True, True, False, True, True]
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
