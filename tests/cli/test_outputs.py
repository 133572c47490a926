import subprocess
import sys
import time

import psutil
import pytest

from tests.treebank import toy_text

TREES = "(S (NP a) (VP b))\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "bank").mkdir()
    for name in ("in", "other", "bank/in"):
        (tmp_path / name).write_text(TREES)
    (tmp_path / "link").symlink_to("in")
    (tmp_path / "hard").hardlink_to(tmp_path / "in")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "encode in -o in",
        "encode other link -o bank/../in",
        "encode in -o hard",
        "encode bank -o bank/in",
        "gram in -o link",
        "gram other --against in -o in",
        "gram other --labels in -o in",
        "sts other --space in --summary in",
        "sts in --parses in",
        "sts other -o new --summary ./new",
        "classify other in -o in",
        "evaluate other --grammar in --csv in",
        "evaluate in -o new --csv new",
        "wordspace in -o in",
    ],
)
def test_no_output_takes_the_place_of_an_input_or_another_output(command, dtk, folder):
    outcome = dtk(*command.split())
    assert outcome.status == 2 and "would overwrite" in outcome.err
    assert {path.read_text() for path in folder.rglob("*") if path.is_file()} == {TREES}


def test_standard_input_is_an_input_too(folder):
    with (folder / "in").open() as file:
        done = subprocess.run([sys.executable, "-m", "dtk_core", "encode", "-", "-o", "in"], stdin=file)
    assert (done.returncode, (folder / "in").read_text()) == (2, TREES)


def test_an_earlier_output_may_be_replaced(dtk):
    assert [dtk("encode", "bank", "-d", 8, "-o", "bank/v.npz").status for _ in range(2)] == [0, 0]


def test_workers_end_with_a_command_that_is_killed(folder):
    (folder / "many").write_text(toy_text(2000))
    arguments = ["evaluate", "many", "--grammar", "many", "-d", "100", "--jobs", "2", "-o", "run.json"]
    process, journal = psutil.Popen([sys.executable, "-m", "dtk_core", *arguments]), folder / "run.json.journal"
    try:
        while process.poll() is None and not (journal.exists() and journal.read_bytes().count(b"\n") > 1):
            time.sleep(0.02)
        workers = process.children(recursive=True)
    finally:
        process.kill()
        process.wait()
    left = [worker for worker in psutil.wait_procs(workers, 15)[1] if worker.status() != psutil.STATUS_ZOMBIE]
    for worker in left:
        worker.kill()
    assert len(workers) >= 2 and not left
