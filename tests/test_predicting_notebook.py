"""The notebook in which a model predicts vectors, run as a kernel would run it."""

import json
from pathlib import Path

import pytest

import dtk_core as dtk

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "predict-the-vector.ipynb"


@pytest.mark.model
def test_the_notebook_runs_to_a_comparison_with_the_built_in_parser(capsys):
    names = {}
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            assert not cell["outputs"]
            exec(compile("".join(cell["source"]), NOTEBOOK.name, "exec"), names)
    assert not set(names["train"]) & set(names["test"])
    # The bundled trees are too few for a gain in F1, but the model must know far more than the mean vector.
    own, mean = (each.vector for each in names["predicted"]), [names["mean"]] * len(names["test"])
    assert names["mean_cosine"](own) > names["mean_cosine"](mean) + 0.2
    assert (
        dtk.compare_systems(names["test"], names["by_grammar"], names["by_model"]).figures()["systems"][1]["f1"] > 0.7
    )
    assert capsys.readouterr().out.endswith(f"{names['comparison']}\n")
    assert names["comparison"].figures()["systems"][0]["name"] == "Built-in parser"
