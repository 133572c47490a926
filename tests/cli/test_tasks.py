import csv
import json
from pathlib import Path

import pytest

from dtk_core.experiments.tasks import sentences

ASSETS = Path(__file__).resolve().parents[2] / "assets" / "tasks"
PAIRS = "5\tA dog ran.\tA dog ran.\n3\tA dog ran.\tA puppy walked.\n0\t=1+1 is a sum.\tShares fell in Tokyo.\n"


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.model
def test_sts_prints_json_and_saves_csv(dtk, tmp_path):
    done = dtk("sts", "-", "--json", "-o", tmp_path / "scores.csv", stdin=PAIRS)
    pearson = json.loads(done.out)["pearson"]
    assert {"ptk", "sptk", "csptk", "tuned", "tuned-no-phrases", "word-average", "sentence-embedding"} < set(pearson)
    assert pearson["tuned"] > 0.9
    same, _, formula = rows_of(tmp_path / "scores.csv")
    assert [float(same[name]) for name in pearson] == pytest.approx([1] * len(pearson), abs=1e-4)
    assert formula["sentence1"] == "'=1+1 is a sum."


@pytest.mark.model
def test_sts_without_gold_prints_scores_and_reuses_saved_parses(dtk, tmp_path, monkeypatch):
    arguments = ("sts", "-", "--score", "none", "--method", "ptk", "--parses", tmp_path / "parses.json")
    first = dtk(*arguments, stdin=PAIRS)
    assert "1.000  A dog ran. | A dog ran." in first.out
    sentences._PARSES.clear()
    monkeypatch.delattr(sentences, "load_parser")
    assert dtk(*arguments, stdin=PAIRS).out == first.out


@pytest.mark.model
def test_roles_beat_both_baselines_on_the_held_out_pairs(dtk):
    names = ("tuned-roles", "word-average", "sentence-embedding")
    done = dtk("sts", ASSETS / "roles-held-out.tsv", "--json", *(f"--method={name}" for name in names))
    found = json.loads(done.out)
    assert found["pearson_interval"]["tuned-roles"][0] > max(found["pearson"][name] for name in names[1:])


@pytest.mark.model
def test_classify_reports_and_answers(dtk, tmp_path):
    files = (ASSETS / "questions-train.tsv", ASSETS / "questions-test.tsv")
    done = dtk("classify", *files, "--method=combined", "--json", "--ask=Who built Rome?", "-o", tmp_path / "out.csv")
    found = json.loads(done.out)
    rows = rows_of(tmp_path / "out.csv")
    assert list(found["accuracy"]["combined"]) == ["1", "2", "5"]
    assert found["accuracy"]["combined"]["5"] == sum(row["gold"] == row["combined c=5"] for row in rows) / 36 > 0.5
    assert found["asked"] == {"Who built Rome?": "HUM"}
    printed = dtk("classify", files[0], "--method=ptk", "-c", "2", "--mistakes")
    assert "takes 18 sentences at random" in printed.err
    assert "F1" in printed.out and "nearest in training" in printed.out


@pytest.mark.parametrize(
    ("arguments", "table", "message"),
    [
        (["sts"], "1,2,A dog ran.,A cat ran.\n3,4,It rains.,It pours.", 'Give --score 1 for column 1 ("1"); --score 2'),
        (["sts", "--score", "9"], PAIRS, "has no column '9'"),
        (["sts", "--method", "magic"], PAIRS, "must be one of ptk"),
        (["sts", "-o", "no/such/folder.csv"], PAIRS, "its folder does not exist"),
        (["classify"], "LOC:city Where ?\nHUM:ind Who ?\nNo label here\n", "standard input, line 3"),
    ],
)
def test_bad_input_exits_2_with_its_cause(dtk, arguments, table, message):
    done = dtk(*arguments, "-", stdin=table)
    assert (done.status, done.out) == (2, "")
    assert message in done.err
