import json
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from dtk_core import DtkError, Encoder, read_trees
from dtk_core.experiments.parser_errors.scoring import parser_errors
from dtk_core.experiments.reconstruction.running import evaluate
from dtk_core.experiments.review.notes import Note, tree_key
from dtk_core.store import workspace as workspaces
from dtk_core.store.database import EXPIRY_DAYS, Store
from dtk_core.store.exchange import import_text, run_text, with_notes, work_text
from dtk_core.store.notes import Subject, change_tags, change_text, notes_of
from dtk_core.store.runs import add_run, runs_of, unfinished_runs
from dtk_core.store.shares import open_share, share, shares_of, withdraw
from dtk_core.store.sqlite_file import FILE_NAME, FORMAT_VERSION, StoreError
from dtk_core.store.workspace import Workspace

KEPT_STORE, KEPT_WORK = (Path(__file__).with_name(name) for name in ("store-v1.sqlite", "work-v1.json"))
KEY = "k" * 43
TIDE = "(S (NP (DT the) (NN tide)) (VP (VBD turned)))"
KEPT_RUNS = [("a parser", 1, 1, 1), ("a sweep", 3, 4, 2), ("a model", 1, 1, 0)]
KEPT_NOTES = {TIDE: Note(("tagger", "größe"), "Look again.\nSecond line.")}


@pytest.fixture
def kept(tmp_path):
    """A folder with a store that format version 1 wrote."""
    shutil.copy(KEPT_STORE, tmp_path / FILE_NAME)
    return tmp_path


def parser_run(workspace):
    return add_run(workspace, parser_errors(read_trees(TIDE), read_trees(TIDE.replace("VBD", "VBN"))), "a parser")


def outline(workspace):
    return [(run.title, run.done, run.planned, run.failed) for run in runs_of(workspace)]


def test_a_store_of_version_1_opens_whole_and_its_run_goes_on(kept):
    store = Store(kept)
    own = Workspace.of_key(store, KEY)
    assert not store.trouble
    assert outline(own) == KEPT_RUNS
    assert notes_of(own) == KEPT_NOTES
    assert own.input("tree") == TIDE and own.file(json.loads(own.input("~files"))[0][1]) == TIDE.encode()
    assert json.loads(own.tabs()["tab"])["page"] == "errors"
    parser, sweep, model = runs_of(own)
    attempt = model.plan().attempt(model.head.setups[0], 0)
    assert attempt.given.vector == pytest.approx(Encoder(256).encode(TIDE).vector, abs=1e-6)
    assert attempt.vocabulary.words == ("the", "tide", "turned")
    assert parser.results()[0].errors == ("tag",) and sweep.made_by == "0.2.0"
    assert [setup.encoder.d for setup in sweep.head.setups] == [8, 2048] and sweep.results(0)[0].diagnosis
    assert open_share(store, shares_of(sweep)[0].token)[1:] == (sweep, 0, 1)
    assert unfinished_runs(store) == [sweep]
    assert [each.exact for each in evaluate(sweep.evaluation()).runs[1].values()] == [True, True]


def test_a_store_of_version_2_has_its_notes_on_sentences_and_its_errors_named_again(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(KEPT_STORE.with_name("store-v2.sql").read_text("utf-8"))
    own = Workspace(Store(tmp_path), "own")
    (run,) = runs_of(own)
    assert not own.store.trouble and notes_of(own) == {run.sentences()[0].text: Note(("stop",), "Too low.")}
    assert (run.results()[0].errors, run.results()[0].costs) == (("punctuation",), (2,))
    assert "punctuation" in own.store.read("SELECT result FROM results")[0][0]
    assert own.store.read("PRAGMA user_version") == [(3,)]


def test_notes_on_trees_leave_only_with_their_own_run_and_in_a_version_that_older_readers_refuse(kept):
    own = Workspace.of_key(Store(kept), KEY)
    parser, sweep, _ = runs_of(own)
    other = add_run(own, parser_errors([TIDE], [None]), "no parse")
    found, decoded = parser.results()[0].found, sweep.results(0)[0].found_text(sweep.sentences()[0])
    change_tags(own, Subject(TIDE, tree_key(found), "tag 3-3"), ["participle"])
    change_text(own, Subject(sweep.sentences()[0].text, tree_key(decoded)), "noise")
    texts = [run_text(with_notes(run, notes_of(own))) for run in (parser, sweep)]
    assert "participle" in texts[0] and "participle" not in texts[1] + run_text(with_notes(other, notes_of(own)))
    assert [json.loads(text)["version"] for text in (*texts, work_text(own))] == [2, 3, 2]
    for files in (texts, [work_text(own)] * 2):
        new = Workspace(Store(None), "new")
        for text in files:
            import_text(new, text, "file.json")
        assert notes_of(new) == notes_of(own)


def test_exported_work_of_version_1_is_imported_whole_and_the_command_rescues_it(kept, dtk):
    assert "a parser" in dtk("work", "--data-dir", kept, "--to", kept / "out").out
    for file in (KEPT_WORK, *(kept / "out").iterdir()):
        other = Workspace(Store(None), "other")
        parser = import_text(other, file.read_text("utf-8"), file.name)[-1]
        parser.add_results((0, *each) for each in parser.evaluation().remaining())
        assert (outline(other), notes_of(other)) == (KEPT_RUNS, KEPT_NOTES)
        assert runs_of(other)[2].plan() == runs_of(Workspace.of_key(Store(kept), KEY))[2].plan()
    assert "has kept no work here" in dtk("work", "--data-dir", kept / "out").err


def test_another_key_finds_nothing_and_a_withdrawn_link_opens_nothing(kept):
    store = Store(kept)
    stranger = Workspace.of_key(store, "s" * 43)
    assert (runs_of(stranger), notes_of(stranger), stranger.inputs(), stranger.tabs()) == ([], {}, {}, {})
    assert json.loads(work_text(stranger))["runs"] == [] and KEY.encode() not in KEPT_STORE.read_bytes()
    parser, sweep, _ = runs_of(Workspace.of_key(store, KEY))
    links = share(parser, 0), shares_of(sweep)[0]
    withdraw(links[0])
    sweep.delete()
    assert [open_share(store, link.token) for link in links] == [None, None]


def test_two_tabs_undo_nothing_of_each_others(tmp_path):
    one, other = (Workspace.of_key(Store(tmp_path), KEY) for _ in range(2))
    for tab, word in ((one, "first"), (other, "second")):
        change_tags(tab, Subject(TIDE), add=[word])
        change_text(tab, Subject(TIDE), word, seen=[""])
        tab.set_inputs({word: "1"})
    assert notes_of(one) == {TIDE: Note(("first", "second"), "first\nsecond")}
    assert one.inputs().keys() == {"first", "second"}


def test_a_quota_refuses_growth_and_never_a_deletion(monkeypatch):
    guest = Workspace(Store(None, is_shared=True), "guest")
    run = parser_run(guest)
    monkeypatch.setattr(workspaces, "GUEST_QUOTA", guest.bytes_used - 1)
    with pytest.raises(StoreError, match="delete a past run"):
        guest.add_file(b"more")
    run.delete()
    assert guest.file(guest.add_file(b"more")) == b"more"


@pytest.mark.parametrize(("is_shared", "left"), [(True, [1, 0, 1]), (False, [1, 1, 1])])
def test_only_absent_guests_of_a_shared_server_expire(tmp_path, monkeypatch, is_shared, left):
    parser_run(Workspace(Store(tmp_path), "owner"))
    parser_run(Workspace(Store(tmp_path, is_shared=True), "absent"))
    later = time.time() + (EXPIRY_DAYS + 1) * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    store = Store(tmp_path, is_shared)
    parser_run(Workspace(store, "present"))
    store.expire()
    assert [len(runs_of(Workspace(store, name))) for name in ("owner", "absent", "present")] == left


def test_a_full_disk_is_named_and_spoils_nothing(kept):
    own = Workspace.of_key(Store(kept), KEY)
    own.store.read("PRAGMA max_page_count = 1")
    with pytest.raises(DtkError, match="the disk is full"):
        own.add_file(bytes(100_000))
    assert "the disk is full" in own.store.trouble and notes_of(own) == KEPT_NOTES
    own.store.read("PRAGMA max_page_count = 100000")
    own.add_file(bytes(100_000))
    assert not own.store.trouble


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (f"user_version = {FORMAT_VERSION + 1}", "needs a newer"),
        ("application_id = 1", "another program"),
        ("", "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_alone_and_work_goes_on_in_memory(kept, change, reason):
    file = kept / FILE_NAME
    if change:
        with closing(sqlite3.connect(file)) as database:
            database.execute(f"PRAGMA {change}")
    else:
        file.write_bytes(b"not a database" * 100)
    before, own = file.read_bytes(), Workspace(Store(kept), "own")
    parser_run(own)
    assert reason in own.store.trouble and len(runs_of(own)) == 1 and file.read_bytes() == before


def test_the_store_says_nothing_that_sqlite_before_3_35_lacks(tmp_path, monkeypatch):
    said, connect = [], sqlite3.connect

    def listening(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(said.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", listening)
    for _ in range(2):
        import_text(Workspace(Store(tmp_path), "own"), KEPT_WORK.read_text("utf-8"), "work.json")[0].delete()
    own_statements = [each for each in said if not each.startswith("--")]
    assert own_statements and not re.search("sqlite_schema|ON CONFLICT DO|RETURNING", "\n".join(own_statements))
