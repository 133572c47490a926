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
    gain = dtk.compare_systems(names["test"], names["by_grammar"], names["by_model"]).figures()["difference"]["f1"]
    assert gain["value"] > 0.03 and gain["p"] < 0.05
    assert capsys.readouterr().out.endswith(f"{names['comparison']}\n")
    assert names["comparison"].figures()["systems"][0]["name"] == "Built-in parser"
