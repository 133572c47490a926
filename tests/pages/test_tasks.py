import json

import pytest

from dtk_core.kernels.records import SHOWN_KERNELS
from dtk_core.store.database import Store
from dtk_core.store.exchange import import_text, work_text
from dtk_core.store.task_results import tasks_of
from dtk_core.store.workspace import Workspace
from pages.work import jobs
from tests.pages.reading import job_of, link_of, text_of
from tests.pages.test_compare import scores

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


VECTORS = b"dog 1 0 0\nman 0 1 0\nbit 0 0 1\nthe 1 1 1\nwho 1 0 1\n"
ONE_PAIR = "The dog bit the man.\tThe man bit the old dog."


def with_own_vectors(app):
    app.session_state["visit"].texts["~files upload-vectors"] = json.dumps(
        [["mine.txt", app.session_state["visit"].slots["workspace"].add_file(VECTORS)]]
    )
    return app.radio(key="param-vectors").set_value("file").run()


def finished(app, name, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    job = job_of(app, name)
    assert job.wait(120)
    app.run()
    return job.result


def opened_score(app, key, name):
    """Presses a Compare button, reads the method's score there, and comes back."""
    app.button(key=key).click().run()
    assert not app.exception and not app.warning
    found = scores(app)[SHOWN_KERNELS.index(name) if name in SHOWN_KERNELS else 0]
    app.switch_page("../../pages/tasks.py").run()
    return found


@pytest.mark.parametrize("own", [False, True])
def test_a_pair_opens_with_the_score_that_it_had_for_every_method(open_app, own):
    app = open_app("tasks", pairs="paste", pairs_text=ONE_PAIR, task_kernels=own, preset="kelp", k_mu=0.7, k_idf=2)
    result = finished(with_own_vectors(app) if own else app, "similarity", "Score")
    assert ("old::j" in text_of(app)) == own
    # The run's settings and vectors count, and not those that the page has since been given.
    app.session_state["visit"].texts |= {"k_mu": "0.2", "vectors": "context"}
    for method in result.methods:
        app.selectbox(key="param-pairs_method").set_value(method.name).run()
        assert opened_score(app, "compare-chosen", method.name) == f"{result.scores[method.name][0]:.3f}", method.name


def test_bundled_questions_use_uploaded_vectors_say_so_and_open_with_their_scores(open_app):
    app = open_app("tasks", task="classification", vectors="context", questions_method="csptk")
    assert not app.warning and link_of(app)["vectors"] == "context"
    assert "word vectors: MiniLM, words in context" in text_of(app)
    for name in ("csptk", "combined", "combined-no-phrases"):
        app.selectbox(key="param-questions_method").set_value(name).run()
        shown = app.text[0].value.split()[0]
        assert float(opened_score(app, "compare-typed-0", name)) == pytest.approx(float(shown), abs=0.0056)

    result = finished(with_own_vectors(app), "classification", "Train")
    assert "mine.txt" in result.made_with["csptk"] and "word vectors: mine.txt" in text_of(app)
    app.text_input(key="param-question").set_value("Who tamed the quagga?").run()
    shown = text_of(app)
    assert len(result.unknown) > 100 and all(str(word) in shown for word in result.unknown)
    assert "quagga" in shown and not any(word.text in "?," for word in result.unknown)


@pytest.mark.parametrize(
    ("name", "label", "parameters"),
    [
        (
            "similarity",
            "Score",
            {"pairs": "paste", "pairs_text": f"{ONE_PAIR}\t1\nWho bit?\tThe man bit.\t3\nA dog.\tThe dog.\t5"},
        ),
        ("classification", "Train", {"task": "classification"}),
    ],
)
def test_results_outlast_a_restart_and_an_export_until_they_are_deleted(open_app, name, label, parameters):
    app = with_own_vectors(open_app("tasks", **parameters))
    result = finished(app, name, label)
    tables = [each.proto.body for each in app.get("html") if "<table" in each.proto.body]
    jobs._latest.clear()
    app.run()
    assert tables and [each.proto.body for each in app.get("html") if "<table" in each.proto.body] == tables

    other = Workspace(Store(None), "other")
    for _ in range(2):
        import_text(other, work_text(app.session_state["visit"].slots["workspace"]), "work.json")
    (read,) = (each.run().result for each in tasks_of(other))
    assert read.as_json() == result.as_json() and read.methods == result.methods
    assert getattr(read, "predictions", None) == getattr(result, "predictions", None)

    app.button(key=f"delete-{name}").click().run()
    assert not [each for each in app.get("html") if "<table" in each.proto.body]
