import pytest

from tests.pages.reading import job_of

pytestmark = pytest.mark.model
TWO_RATERS = "ann,bob,s1,s2\n1,5,A dog ran.,A dog ran.\n4,3,A dog ran.,A cat ran.\n5,0,It is **x**.,Shares fell.\n"


def test_a_pasted_table_is_asked_about_and_then_scored(open_app):
    app = open_app("tasks", pairs="paste", pairs_text=TWO_RATERS)
    (question,) = (radio for radio in app.radio if "gold score" in radio.label)
    assert not [button for button in app.button if button.label.startswith("Score")]
    question.set_value("2").run()
    next(button for button in app.button if button.label == "Score 3 pairs").click().run()
    job = job_of(app, "similarity")
    assert job.wait(120)
    app.run()
    assert not app.exception
    assert [pair.gold for pair in job.result.pairs] == [5, 3, 0]
    assert any("It is **x**." in text.value for text in app.text)


def test_a_bad_table_is_explained_and_kept(open_app):
    text = "1,A b c.,D e f.\nhigh,G h i.,J k l.\n3,M n o.,P q r."
    app = open_app("tasks", pairs="paste", pairs_text=text)
    assert "line 2" in app.error[0].value and "not a number" in app.error[0].value
    assert app.text_area[0].value == text
