"""Runs of given vectors on Errors."""

import io

import numpy as np

from dtk_core import DistributedTrees, read_trees
from dtk_core.experiments.reconstruction.results import round_trip
from pages.views.runs.opened import example
from tests.pages.reading import click, text_of
from tests.pages.test_errors_and_sweep import finished, runs

LINES = [
    "(S (NP (PRP we)) (VP (VBD rowed)))",
    "(S (NP (DT a) (NN cat)) (VP (VBD sat)))",
    "(S (NP (NNS dogs)) (VP (VBP bark)))",
]


def test_the_example_is_what_the_decoder_gives_today():
    run = example("predicted")
    short = [index for index, each in enumerate(run.findings.sentences) if each.width <= 10][:10]
    fresh, stored = [round_trip(run.attempt(index)) for index in short], [run.findings.results[at] for at in short]
    assert len(short) == 10 and [it.found for it in fresh] == [it.found for it in stored], (
        "make it again with `python -m benchmarks.predicted_vectors example`"
    )


def test_a_skipped_tree_takes_its_row_and_a_wrong_decay_is_named(open_app):
    np.save(file := io.BytesIO(), DistributedTrees(512, 0.4).transform(read_trees("\n".join(LINES))))
    app = open_app("errors", treebank="upload", run_grammar="upload", run_vectors="upload", decoder="pcfg")
    for name, lines in (("trees", [LINES[0], LINES[1][:-1], LINES[2]]), ("grammar", LINES)):
        app.file_uploader(key=f"run-upload-{name}").set_value([(name, "\n".join(lines).encode(), "text/plain")]).run()
    app.file_uploader(key="run-upload-vectors").set_value(("model.npy", file.getvalue(), "text/plain")).run()
    app.toggle(key="param-run_skip_broken").set_value(True).run()
    click(app, "Run")
    (run,) = runs(finished(app))
    assert (run.done, run.failed) == (2, 0) and run.grammar().counts.uses["NP", "NN", (" cat",)] == 1
    assert text_of(app).replace("\\", "").count("made with decay (λ) 0.4, not 0.6") == 1
