from pathlib import Path

import pytest

from dtk_core.experiments.reconstruction.results import Note
from dtk_core.experiments.reconstruction.samples import find_in_sample
from dtk_core.experiments.reconstruction.saved import load_evaluation
from dtk_core.trees.reading import gather
from pages.views.runs.shelf import Shelf
from tests.pages.reading import job_of

SAVED_RUN = Path(__file__).parents[1] / "experiments" / "saved_run_1.json"


def finished(app, job="reconstruction"):
    assert job_of(app, job).wait(120)
    app.run()
    assert not app.exception
    assert not app.error
    return app


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def shelf_of(app):
    return app.session_state["visit"].slots["shelf"]


def test_the_bundled_corpus_is_large_and_reads_cleanly():
    scan = gather(find_in_sample("bundled"))
    assert not scan.errors
    assert len(set(scan.trees)) >= 150


def test_errors_opens_on_a_run_that_can_be_noted_and_compared(open_app):
    app = finished(open_app("errors", run_limit=5, run_max_words=8, run_d=64, run_add_rules=True, budget=0.01))
    (results,) = shelf_of(app).evaluations[1].runs
    assert app.metric[0].value == str(sum(not result.exact for result in results.values()))
    assert any("Cause: " in text.value for text in app.markdown)

    app.text_input[0].set_value("mine, <b>").run()
    assert list(shelf_of(app).notes.values()) == [Note(("mine", "<b>"))]

    app.select_slider(key="param-run_d").set_value(4096).run()
    finished(press(app, "Run"))
    app.session_state["visit"].texts["errors_view"] = "changes"
    app.run()
    assert any("as it failed in that run" in text.value for text in app.markdown)

    app.session_state["visit"].texts["errors_view"] = "files"
    assert app.run().code[0].value.startswith("dtk evaluate --sample bundled --max-words 8 --limit 5 --add-test-rules")


def test_no_run_starts_until_a_treebank_is_uploaded(open_app):
    app = open_app("errors", treebank="upload")
    assert next(button for button in app.button if button.label == "Run").disabled


def test_opening_a_run_keeps_the_notes_of_both_sides():
    saved, shelf = load_evaluation(SAVED_RUN), Shelf()
    text = saved.plan.sentences[1].text
    shelf.notes[text] = Note(("mine",), "typed here")
    shelf.add(saved)
    shelf.add(saved)
    assert shelf.notes[text] == Note(("mine", "attachment"), "typed here\nby the pond")


@pytest.mark.parametrize(("decoder", "squares"), [("cyk", 35), ("residual", 7)])
def test_the_map_has_a_square_for_each_setting_that_matters(open_app, decoder, squares):
    app = finished(open_app("sweep", tree="(S (NN tea) (VBD cooled))", seeds=1, decoder=decoder), "tree map")
    options = app.selectbox[-1].options
    assert len(options) == squares
    assert options[-1].endswith("1 of 1")


def test_a_treebank_sweep_stands_beside_the_papers_figures(open_app):
    app = finished(open_app("sweep", sweep="treebank", sweep_limit=2, run_max_words=8, ds=1024, decoders="cyk+"))
    assert any("full Penn Treebank" in caption.value for caption in app.caption)
    assert "<td>1,024</td>" in (
        table := next(html for html in app.get("html") if ">paper<" in html.proto.body).proto.body
    )
    assert "<td>15.0%</td>" in table
