import json
from dataclasses import replace

import pytest

from dtk_core import DtkError
from dtk_core.store import workspace as workspaces
from dtk_core.store.database import Store
from dtk_core.store.exchange import claim_imported, import_text, run_text, work_text
from dtk_core.store.notes import notes_of, numbered_tags
from dtk_core.store.runs import runs_of
from dtk_core.store.workspace import Workspace
from tests.store.test_store import KEPT_NOTES, KEPT_RUNS, KEPT_WORK, KEY, outline, parser_run

WORK = KEPT_WORK.read_text("utf-8")


def new_workspace():
    return Workspace(Store(None), "new")


def test_importing_twice_doubles_nothing_even_after_a_renaming():
    own = new_workspace()
    for run in import_text(own, WORK, "work.json"):
        run.rename("renamed")
    once = work_text(own)
    import_text(own, WORK, "again.json")
    for run in runs_of(own):
        import_text(own, run_text(run.evaluation()), "run.json")
    assert work_text(own) == once


def test_two_equal_runs_in_one_export_stay_two():
    old, new = new_workspace(), new_workspace()
    parser_run(old), parser_run(old)
    for _ in range(2):
        import_text(new, work_text(old), "work.json")
        assert len(runs_of(new)) == 2


def test_a_later_export_completes_an_earlier_one_and_other_results_make_another_run():
    own = new_workspace()
    whole = import_text(new_workspace(), WORK, "work.json")[1].evaluation()
    import_text(own, run_text(replace(whole, runs=[whole.runs[0], {}])), "early.json")
    import_text(own, run_text(whole), "late.json")
    assert outline(own) == [("early.json", *KEPT_RUNS[1][1:])]
    whole.runs[0][0] = replace(whole.runs[0][0], verified=not whole.runs[0][0].verified)
    import_text(own, run_text(whole), "rerun.json")
    assert len(runs_of(own)) == 2


def test_an_import_that_the_quota_stops_adds_nothing(monkeypatch):
    roomy, tight = new_workspace(), new_workspace()
    import_text(roomy, WORK, "work.json")
    monkeypatch.setattr(workspaces, "OWN_QUOTA", roomy.bytes_used - 1)
    with pytest.raises(DtkError, match="may take"):
        import_text(tight, WORK, "work.json")
    assert (runs_of(tight), notes_of(tight)) == ([], {})


def test_the_command_imports_for_the_first_browser_and_then_for_the_last(tmp_path, dtk):
    assert "next browser" in dtk("work", "--data-dir", tmp_path, "--from", KEPT_WORK).err
    guest, own = Workspace(Store(tmp_path, is_shared=True), "guest"), Workspace.of_key(Store(tmp_path), KEY)
    for each in (guest, own):
        claim_imported(each)
    guest.set_inputs({"seen": "last"})
    dtk("work", "--data-dir", tmp_path, "--from", KEPT_WORK)
    assert (outline(own), notes_of(own), runs_of(guest)) == (KEPT_RUNS, KEPT_NOTES, [])


def test_a_second_backup_leaves_the_first(tmp_path, dtk):
    dtk("work", "--data-dir", tmp_path, "--from", KEPT_WORK, "--to", tmp_path / "out")
    runs_of(Workspace(Store(tmp_path), "imported"))[0].delete()
    dtk("work", "--data-dir", tmp_path, "--to", tmp_path / "out")
    backups = (json.loads(file.read_text("utf-8")) for file in (tmp_path / "out").iterdir())
    assert sorted(len(each["runs"]) for each in backups) == [2, 3]


def test_a_new_tag_moves_no_key():
    assert numbered_tags(["tagger", "", "zeugma"], KEPT_NOTES) == ["tagger", "größe", "zeugma"]
    assert numbered_tags(["zeugma"], KEPT_NOTES) == ["zeugma", "größe", "tagger"]
