import io
import json
from pathlib import Path
from threading import Event

import numpy as np
import pytest

from dtk_core import DistributedTrees, Encoder, read_trees
from dtk_core.decoding.vocabulary import GAP
from dtk_core.experiments.reconstruction.results import round_trip
from dtk_core.experiments.reconstruction.samples import find_in_sample
from dtk_core.store.runs import runs_of
from dtk_core.trees.reading import gather
from pages.views.errors import figures
from pages.views.runs.opened import example
from pages.work import jobs, stored_runs
from tests.pages.reading import click, job_of, link_of, text_of

SAVED_RUN = Path(__file__).parents[1] / "experiments" / "saved_run_1.json"
SMALL = {"run_limit": 5, "run_max_words": 8, "run_d": 64, "run_add_rules": True, "budget": 0.01}


def runs(app):
    return runs_of(app.session_state["visit"].slots["workspace"])


def finished(app):
    assert all(jobs._latest[run.workspace.id, f"run-{run.id}"].wait(120) for run in runs(app) if run.is_running)
    app.run()
    assert not app.exception
    assert not app.error
    return app


def show(app, **values):
    app.session_state["visit"].texts |= values
    return finished(app)


def review(app):
    (screen,) = (each for each in app.get("bidi_component") if each.proto.component_name == "dtk_review")
    data = json.loads(screen.proto.json)
    return json.loads(data) if isinstance(data, str) else data


def test_the_bundled_corpus_is_large_and_reads_cleanly():
    scan = gather(find_in_sample("bundled"))
    assert not scan.errors
    assert len(set(scan.trees)) >= 150


def test_the_example_is_what_the_decoder_gives_today():
    run = example()
    assert [each.tree for each in run.findings.sentences] == gather(find_in_sample("bundled")).trees
    short = [index for index, each in enumerate(run.findings.sentences) if each.width <= 12][:40]
    fresh = [round_trip(run.attempt(index)) for index in short]
    stored = [run.findings.results[index] for index in short]
    assert [(it.found, it.errors, it.diagnosis and it.diagnosis.cause) for it in fresh] == [
        (it.found, it.errors, it.diagnosis and it.diagnosis.cause) for it in stored
    ], "make assets/runs/example.json again, with the command at its top"
    assert any(each.diagnosis for each in fresh)


def test_errors_opens_on_the_finished_example_and_its_link_does_too(open_app):
    app = open_app("errors")
    for each in (app, open_app("errors", **link_of(app))):
        assert "Comes with the app, made by version" in text_of(each)
        assert len(review(each)["piles"]) > 3 and not runs(each)


def test_a_filter_sets_the_matches_failure_rate_beside_the_rest(open_app):
    findings = example().findings
    has_pp = [index for index, each in enumerate(findings.sentences) if "(PP " in each.text]
    failed = sum(not findings.results[index].exact for index in has_pp)
    app = show(open_app("errors"), **{"~pattern": "PP"})
    assert f"Matches that fail: {failed / len(has_pp):.0%} of {len(has_pp)} (" in text_of(app)
    assert review(app)["piles"][0][:3] == ["All failures", failed, len(has_pp) - failed]
    assert [row["index"] for row in review(show(app, **{"~pattern": "", "~search": "#3-4 POE*"}))["rows"]] == [2]
    app.text_input(key="param-~pattern").set_value("NP <").run()
    assert "cannot be read at character" in app.error[0].value and review(app)["rows"]


def test_a_links_run_is_made_compared_and_repeated(open_app):
    app = finished(open_app("errors", **SMALL))
    assert f"{runs(app)[0].failed} of 5 wrong" in text_of(app)
    show(app, errors_view="new").select_slider(key="param-run_d").set_value(4096).run()
    click(app, "Run")
    after, before = runs(finished(app))
    better = sum(after.results()[at].score.f1 > result.score.f1 for at, result in before.results().items())
    assert review(show(app, errors_view="changes"))["piles"][0][1] == better
    assert "in a paired test of F1" in text_of(app)
    command = show(app, errors_view="files").code[0].value
    assert command.startswith("dtk evaluate --sample bundled --max-words 8 --limit 5 --add-test-rules")
    assert (link_of(app)["run_d"], link_of(app)["run_limit"]) == ("4096", "5")


def test_a_run_that_ends_while_its_page_is_drawn_shows_as_finished(open_app, monkeypatch):
    may_go_on, headline, decodings = Event(), figures.headline, stored_runs._decodings

    def held_decodings(*arguments):
        assert may_go_on.wait(120)
        return decodings(*arguments)

    def headline_and_then_the_end(run):
        headline(run)
        may_go_on.set()
        assert jobs.current_job(stored_runs.job_name(run.stored)).wait(120)

    monkeypatch.setattr(stored_runs, "_decodings", held_decodings)
    monkeypatch.setattr(figures, "headline", headline_and_then_the_end)
    app = open_app("errors", **SMALL)
    (run,) = runs(app)
    assert f"{run.failed} of 5 wrong" in text_of(app)
    assert not any(button.label.startswith("Go on") for button in app.button)


def test_after_an_import_the_link_is_honest_and_run_takes_the_files_trees(open_app):
    app = open_app("errors", errors_view="runs")
    app.file_uploader(key="run-open").set_value(("old.json", SAVED_RUN.read_bytes(), "application/json")).run()
    assert "Imported" in text_of(finished(app)) and "made by version 0.1.0 (this is" in text_of(app)
    assert link_of(app)["treebank"] == "upload" and "not in it" in app.session_state["visit"].read.omissions[-1]
    click(show(app, errors_view="new"), "Run")
    new, old = runs(finished(app))
    assert (new.sentences(), new.grammar(), new.done) == (old.sentences(), old.grammar(), len(old.sentences()))


def test_a_parsers_file_is_scored_and_its_odd_pairs_are_listed(open_app):
    app = open_app("errors", run_subject="parser", treebank="upload", predicted="upload")
    assert next(button for button in app.button if button.label == "Run").disabled
    for name, text in (("trees", "(NP (DT a) (NN b)) (NP (NN c))"), ("predicted", "(NP (DT a) (VB b)) (NP (NN d))")):
        app.file_uploader(key=f"run-upload-{name}").set_value([(name, text.encode(), "text/plain")]).run()
    click(app, "Run")
    assert [pile[:2] for pile in review(finished(app))["piles"]] == [
        ["All failures", 1], ["Random sample", 1], ["Part-of-speech tag", 1],
    ]  # fmt: skip
    assert "word 1 is “c” in the gold tree and “d”" in text_of(show(app, errors_view="figures"))


@pytest.mark.parametrize(("decoder", "squares"), [("cyk", 35), ("residual", 7)])
def test_the_map_has_a_square_for_each_setting_that_matters(open_app, decoder, squares):
    app = open_app("sweep", tree="(S (NN tea) (VBD cooled))", seeds=1, decoder=decoder)
    assert job_of(app, "tree map").wait(120)
    options = finished(app).selectbox[-1].options
    assert len(options) == squares
    assert options[-1].endswith("1 of 1")


def test_the_map_takes_other_axes_and_swaps_them(open_app):
    app = open_app("sweep", tree="(S (NN tea) (VBD cooled))", seeds=1, across="length", up="bits", d=256, budget=0.01)
    assert job_of(app, "tree map").wait(120)
    options = finished(app).selectbox[-1].options
    assert (len(options), options[0][:20], options[5]) == (30, "length = 5, bits = 1", "length = 5, bits = 32: 1 of 1")
    app.selectbox(key="param-across").set_value("bits").run()
    job_of(app, "tree map").cancel()
    assert (link_of(app)["across"], link_of(app)["up"]) == ("bits", "length")


def test_a_treebank_sweep_of_noise_by_length_counts_each_band_apart(open_app):
    link = {"along": "noise", "against": "length", "noises": "0,4", "decoders": "cyk+", "d": 1024, "budget": 0.05}
    app = finished(open_app("sweep", sweep="treebank", sweep_limit=4, run_max_words=11, run_add_rules=True, **link))
    (run,) = runs(app)
    assert [(setup.noise, setup.encoder.d) for setup in run.head.setups] == [(0, 1024), (4, 1024)]
    short = [result.exact for at, result in run.results(0).items() if run.sentences()[at].width <= 10]
    table = next(html for html in app.get("html") if "length = 11–20" in html.proto.body).proto.body
    assert f"<td>0</td><td>{sum(short) / len(short):.1%}" in table and "<td>4</td><td>0.0%" in table


def test_a_models_vectors_are_scored_against_gold_trees_and_kept_with_the_run(open_app):
    trees = read_trees("(S (NP (PRP we)) (VP (VBD rowed))) (S (NP (NNS dogs)) (VP (VBP bark)))")
    vectors, file = DistributedTrees(512, 0.5, 7, normalise=True).transform(trees), io.BytesIO()
    np.save(file, [vectors[0], np.roll(vectors[1], 1)])
    app = open_app("errors", treebank="upload", run_vectors="upload", decoder="residual", lam=0.5, seed=7, budget=0.05)
    app.file_uploader(key="run-upload-trees").set_value(
        [("gold", f"{trees[0]}{trees[1]}".encode(), "text/plain")]
    ).run()
    app.file_uploader(key="run-upload-vectors").set_value(("model.npy", file.getvalue(), "text/plain")).run()
    click(app, "Run")
    (row,) = review(finished(app))["rows"]
    assert (row["index"], row["wording"], row["isExact"]) == (1, "dogs bark", False)
    click(show(app, errors_view="new", treebank="run", run_grammar="run", run_vectors="run", decoder="cyk+"), "Run")
    again, first = runs(finished(app))
    assert again.plan().sentences == first.plan().sentences and "vectors: model.npy" in again.title
    assert again.head.setups[0].encoder == Encoder(512, 0.5, 7) and again.failed == 1


def test_a_wordless_run_keeps_its_vocabulary_and_names_the_word_that_it_lacked(open_app):
    app = open_app("errors", treebank="upload", decoder="wordless", vocabulary="file", run_d=2048, budget=0.1)
    trees = "(S (NP (PRP we)) (VP (VBD rowed))) (S (NP (DT the) (NNS dogs)) (VP (VBD rowed)))"
    app.file_uploader(key="run-upload-trees").set_value([("gold", trees.encode(), "text/plain")]).run()
    app.file_uploader(key="vocabulary-upload").set_value(("words", b"we\nthe\nrowed\ncats\n", "text/plain")).run()
    click(app, "Run")
    (case,) = review(finished(app))["cases"].values()
    assert (f"“dogs” came back as “{GAP}”.", [1, 2]) in [(line["text"], line["stretch"]) for line in case["lines"]]
    assert "not in the other sentence" in case["legend"]
    assert runs(app)[0].vocabulary().words == ("we", "the", "rowed", "cats")
    click(show(app, errors_view="new", run_own_words="1"), "Run")
    assert (runs(finished(app))[0].failed, runs(app)[0].head.selection.vocabulary_file) == (0, "gold")


def test_a_treebank_sweep_stands_beside_the_papers_figures(open_app):
    app = finished(open_app("sweep", sweep="treebank", sweep_limit=2, run_max_words=8, ds=1024, decoders="cyk+"))
    assert any("full Penn Treebank" in caption.value for caption in app.caption)
    table = next(html for html in app.get("html") if ">paper<" in html.proto.body).proto.body
    assert "<td>1,024</td>" in table and "<td>15.0%</td>" in table
