"""Inputs of the kinds that users of other tools report. They and their results are model-labelled."""

import json
from pathlib import Path

import pytest

from dtk_core import read_tree

CASES = [json.loads(line) for line in Path(__file__).with_name("reported.jsonl").read_text("utf-8").splitlines()]
PRINTED = {
    "stsb-extra-cells": "4 pairs, 4 with gold scores",
    "id-taken-as-gold": "4 pairs, 0 with gold scores",
    "json-lines-as-csv": "4 pairs, 4 with gold scores",
    "label-space-text": "on 2 sentences, after training on 8",
    "svmlight-tk-classify": "1.000",
}
PARSED = {
    "accent-as-apostrophe": ["I do n´t know ."],
    "sentence-ends-in-letter": ["I like vitamin C .", "It helps ."],
    "emoticon-split": ["She left :--RRB-"],
}
REFUSED = {"trees-given-to-parse": "already a tree", "kelp-pairs": "this line has 2 trees"}


def marked(case):
    marks = [pytest.mark.model] if case["kind"] in PRINTED | PARSED else []
    return pytest.param(case, id=case["kind"], marks=marks)


@pytest.mark.parametrize("case", [marked(case) for case in CASES])
def test_reported_input(case, dtk, tmp_path):
    paths = {"FILE": tmp_path / f"input{case['suffix']}", "VECTORS": tmp_path / "vectors.npz"}
    paths["FILE"].write_text(case["text"], "utf-8")
    if "tree" in case:
        dtk("encode", "-", "-d", 2048, "-o", paths["VECTORS"], stdin=case["tree"])
    outcome, kind = dtk(*(paths.get(argument, argument) for argument in case["args"])), case["kind"]
    assert outcome.status == (2 if kind in REFUSED else 0), outcome.err
    if kind in REFUSED:
        assert REFUSED[kind] in outcome.err
    elif kind in PRINTED:
        assert PRINTED[kind] in outcome.out
    elif kind in PARSED:
        assert [" ".join(read_tree(line).words) for line in outcome.out.splitlines()] == PARSED[kind]
    else:
        assert outcome.out == case["stdout"]
