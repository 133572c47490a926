import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from dtk_core import read_trees
from dtk_core.experiments.parser_errors.scoring import parser_errors
from dtk_core.store.database import Store
from dtk_core.store.exchange import import_text, work_text
from dtk_core.store.notes import Subject, change_text, erase_notes, notes_of
from dtk_core.store.runs import add_run, runs_of
from dtk_core.store.sqlite_file import FILE_NAME
from dtk_core.store.workspace import Workspace
from tests.store.test_store import KEPT_STORE, KEY, TIDE

PAGE = 4096
SENTENCES = 120


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir() if file.is_file())


def run_over(workspace, word, count=SENTENCES):
    gold = "".join(TIDE.replace("tide", f"{word}{number}") for number in range(count))
    return add_run(workspace, parser_errors(read_trees(gold), read_trees(gold.replace("VBD", "VBN"))), "a run")


@pytest.fixture
def filled(tmp_path):
    """A closed store with one browser's run and another's note."""
    with closing(Store(tmp_path)) as store:
        change_text(Workspace(store, "noter"), Subject(TIDE), "mine")
        run_over(Workspace(store, "runner"), "tide")
    return tmp_path / FILE_NAME


def zero_page(file, number):
    with file.open("r+b") as opened:
        opened.seek(number * PAGE)
        opened.write(bytes(PAGE))


def page_of_results(file):
    return file.read_bytes().index(b'(NN tide60)) (VP (VBN turned)))", "errors') // PAGE


def test_a_removed_upload_and_a_deleted_run_leave_no_trace_and_give_their_room_back(tmp_path):
    own, chance = Workspace(Store(tmp_path), "own"), random.Random(0)
    words = [f"licensed{letter}" for letter in "abcdefgh"]
    removals = {}
    for word in words:
        digest = own.add_file(word.encode() * chance.choice([3, 300, 30_000]))
        removals[word] = digest, run_over(own, word, chance.choice([2, 60]))
    full = len(on_disk(tmp_path))
    for word in chance.sample(words, len(words)):
        assert word.encode() in on_disk(tmp_path)
        own.remove_file(removals[word][0])
        removals[word][1].delete()
        assert word.encode() not in on_disk(tmp_path)
    assert len(on_disk(tmp_path)) < full / 4


def test_what_an_earlier_release_removed_is_erased_on_opening(tmp_path):
    shutil.copy(KEPT_STORE, tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as old:
        old.execute("PRAGMA secure_delete = OFF")
        old.execute("INSERT INTO files SELECT id, 'gone', 0, ? FROM workspaces", (b"licensed" * 9000,))
        old.execute("DELETE FROM files WHERE digest = 'gone'")
    assert b"licensed" in on_disk(tmp_path)
    assert len(runs_of(Workspace.of_key(Store(tmp_path), KEY))) == 3
    assert b"licensed" not in on_disk(tmp_path)


def test_erased_notes_leave_no_tree_on_the_disk_and_spare_other_visitors(tmp_path):
    store, licensed = Store(tmp_path), TIDE.replace("tide", "licensed")
    own, other = Workspace(store, "own"), Workspace(store, "other")
    for subject in (Subject(licensed), Subject(licensed, "some tree")):
        change_text(own, subject, "mine")
    change_text(other, Subject(TIDE), "theirs")
    erase_notes(own)
    assert not notes_of(own) and notes_of(other)[TIDE].text == "theirs"
    assert b"licensed" not in on_disk(tmp_path)


def test_a_zeroed_page_is_announced_left_alone_and_all_else_is_exported(filled, dtk):
    zero_page(filled, page_of_results(filled))
    before, store = filled.read_bytes(), Store(filled.parent)
    (run,) = runs_of(Workspace(store, "runner"))
    assert "is damaged" in store.trouble
    assert SENTENCES - 20 < run.done == run.failed == len(run.results()) < SENTENCES
    change_text(Workspace(store, "noter"), Subject(TIDE), "more")

    done = dtk("work", "--data-dir", filled.parent, "--to", filled.parent / "out")
    assert "is damaged" in done.err and filled.read_bytes() == before
    noter, runner = (json.loads(file.read_text("utf-8")) for file in sorted((filled.parent / "out").iterdir()))
    assert noter["notes"][TIDE]["text"] == "mine"
    assert [each["predicted"] for each in runner["runs"][0]["run"]["sentences"]] == [
        TIDE.replace("tide", f"tide{number}").replace("VBD", "VBN") for number in range(SENTENCES)
    ]


def test_whichever_page_is_lost_it_is_announced_and_the_rest_can_be_imported(filled):
    sound, notes_saved = filled.read_bytes(), 0
    pages = len(sound) // PAGE
    for number in range(pages):
        filled.write_bytes(sound)
        zero_page(filled, number)
        before = filled.read_bytes()
        with closing(Store(filled.parent)) as store:
            assert "is damaged" in store.trouble, number
            import_text(Workspace(Store(None), "new"), work_text(Workspace(store, "runner")), "rescued")
            notes_saved += bool(notes_of(Workspace(store, "noter")))
        assert filled.read_bytes() == before
    # The note needs its own page, and those that describe the tables.
    assert notes_saved >= pages - 4


@pytest.mark.parametrize(("kept_share", "cause"), [(0, "is empty"), (0.75, "is damaged"), (0.999, "is damaged")])
def test_a_cut_off_or_empty_file_is_announced_and_left_alone(filled, dtk, kept_share, cause):
    left = filled.read_bytes()[: int(filled.stat().st_size * kept_share)]
    filled.write_bytes(left)
    assert cause in Store(filled.parent).trouble
    assert cause in dtk("work", "--data-dir", filled.parent, "--to", filled.parent / "out").err
    assert filled.read_bytes() == left
    if kept_share:
        assert "mine" in (filled.parent / "out" / "dtk-work-noter.json").read_text("utf-8")


def test_damage_under_a_running_server_stops_the_writing(filled):
    own = Workspace(Store(filled.parent), "runner")
    (run,) = runs_of(own)
    zero_page(filled, page_of_results(filled))
    own.store.read("PRAGMA shrink_memory")
    assert SENTENCES - 20 < len(run.results()) < SENTENCES and "is damaged" in own.store.trouble
    before = on_disk(filled.parent)
    change_text(own, Subject(TIDE), "written afterwards")
    assert on_disk(filled.parent) == before and "written afterwards" in work_text(own)


def test_a_removed_folder_is_announced_and_the_work_can_still_be_exported(tmp_path):
    own = Workspace(Store(tmp_path / "data"), "own")
    change_text(own, Subject(TIDE), "mine")
    shutil.rmtree(tmp_path / "data")
    assert "was removed" in own.store.trouble and "mine" in work_text(own)
