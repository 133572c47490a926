import csv
import json
import shlex
import subprocess
import sys
import time

import pytest

from dtk_core.experiments.reconstruction.journal import Journal
from dtk_core.experiments.reconstruction.saved import load_evaluation, save_evaluation
from dtk_core.experiments.review.notes import Note
from tests.treebank import toy_text

RUN = ("evaluate", "trees.mrg", "--grammar", "trees.mrg", "--decoder", "cyk+", "-d", "128")
FEW = (*RUN, "--limit", "12", "--jobs", "1")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "trees.mrg").write_text(toy_text(60))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *args, **kwargs: tmp_path / "cache")
    return tmp_path


def saved_by(dtk, name, *arguments):
    outcome = dtk(*arguments, "-o", name)
    assert outcome.status == 0, outcome.err
    return load_evaluation(name)


def test_json_has_a_run_for_each_combination(dtk):
    outcome = dtk(*FEW, "-d", "2048", "--decoder", "cyk", "--json")
    runs = json.loads(outcome.out)["runs"]
    assert [(run["decoder"], run["d"]) for run in runs] == [("cyk+", 128), ("cyk+", 2048), ("cyk", 128), ("cyk", 2048)]
    assert runs[0]["exact"] < runs[1]["exact"] == runs[1]["f1"] == 1
    assert all(sum(run["causes"].values()) == round(run["sentences"] * (1 - run["exact"])) for run in runs)
    assert "takes 12 of 60 trees" in outcome.err


def test_without_a_grammar_it_says_what_is_used_and_test_rules_can_be_added(dtk):
    arguments = ("evaluate", "-", "--decoder", "cyk+", "-d", "1024")
    plain = dtk(*arguments, stdin="(Q (R a) (R b))")
    assert "built-in" in plain.err
    assert "not_in_grammar" in plain.out
    assert " 100.0% " in dtk(*arguments, "--add-test-rules", stdin="(Q (R a) (R b))").out


def test_the_saved_command_repeats_the_run(dtk, folder):
    flags = "--lam 0.5 --seed 3 -m 3 -p 1.5 --lexicalized --unlexicalized --as-printed --no-rerank --no-root-variety"
    more = "--noise 0.1 --budget 0.5 --incomplete-beam 2 --split 0.5 --add-test-rules --max-words 8 --no-clean"
    first = saved_by(dtk, "a.json", *FEW, *flags.split(), *more.split())
    command = json.loads((folder / "a.json").read_text("utf-8"))["command"]
    assert saved_by(dtk, "b.json", *shlex.split(command)[1:]) == first


def test_a_saved_run_is_never_lost(dtk, folder):
    noted = saved_by(dtk, "run.json", *FEW)
    noted.notes[0] = Note(("=1+1",), "mine")
    save_evaluation(noted, "run.json")
    refused = dtk(*FEW, "--seed", "1", "-o", "run.json")
    assert (refused.status, "--overwrite" in refused.err) == (2, True)
    assert saved_by(dtk, "run.json", *FEW, "--csv", "run.csv") == noted
    rows = list(csv.DictReader((folder / "run.csv").read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[0]["tags"]) == (12, "'=1+1")
    assert saved_by(dtk, "run.json", *FEW, "--seed", "1", "--overwrite").plan.setups[0].encoder.seed == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--decoder", "earley"), "no decoder 'earley'"),
        (("-d", "1"), "vector size (d) must be"),
        (("--max-words", "1"), "at most 1 word, so"),
        (("--split", "1"), "split must be"),
        (("-o", "nowhere/run.json"), "cannot be written"),
        (("--csv", "trees.mrg"), "one of the inputs"),
    ],
)
def test_bad_arguments(dtk, arguments, message):
    outcome = dtk(*FEW, *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_ctrl_c_is_resumed_even_without_an_output_file(dtk, monkeypatch, folder):
    whole = json.loads(dtk(*FEW, "--json").out)["runs"][0]
    add = Journal.add

    def add_five(journal, *finished):
        if journal.done == 5:
            raise KeyboardInterrupt
        add(journal, *finished)

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "add", add_five)
        assert dtk(*FEW).status == 130
    (journal,) = (folder / "cache").rglob("*.journal")
    lines = journal.read_text("utf-8").splitlines()
    entry = json.loads(lines[1])
    for sentence, damage in enumerate([{"score": {"sentences": 7}}, {"seconds": "1"}, {"found": "(S"}], 6):
        lines.append(json.dumps(entry | {"sentence": sentence, "result": entry["result"] | damage}))
    journal.write_text("\n".join(lines) + "\n", "utf-8")
    resumed = dtk(*FEW, "--json")
    assert "3 damaged lines will be decoded again" in resumed.err
    assert "resuming: 5 of 12" in resumed.err
    assert json.loads(resumed.out)["runs"][0] | {"median_seconds": 0} == whole | {"median_seconds": 0}
    assert not list((folder / "cache").rglob("*.journal"))


def test_a_run_killed_halfway_resumes_on_two_cores_to_the_same_result(dtk, folder):
    journal = folder / "killed.json.journal"
    process = subprocess.Popen([sys.executable, "-m", "dtk_core", *RUN, "--jobs", "1", "-o", "killed.json"])
    try:
        while process.poll() is None and not (journal.exists() and journal.read_bytes().count(b"\n") > 10):
            time.sleep(0.005)
    finally:
        process.kill()
        process.wait()
    assert not (folder / "killed.json").exists()
    with journal.open("ab") as file:
        file.write(b'junk\n{"run": 0, "sentence": 59, "res')
    assert "other trees or settings" in dtk(*FEW, "-o", "killed.json").err
    assert saved_by(dtk, "killed.json", *RUN, "--jobs", "2") == saved_by(dtk, "whole.json", *RUN, "--jobs", "1")
    assert not journal.exists()


def test_a_dask_cluster_gives_the_local_result(dtk):
    distributed = pytest.importorskip("distributed")
    arguments = (*RUN, "--limit", "32")
    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None, "processes": False}
    loopback = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=loopback, **options) as cluster:
        on_cluster = saved_by(dtk, "cluster.json", *arguments, "--scheduler", cluster.scheduler_address)
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) == 4
    assert on_cluster == saved_by(dtk, "local.json", *arguments, "--jobs", "1")
