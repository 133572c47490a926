"""Rights that end, and what "Saved" promises."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from dtk_core.experiments.parser_errors.scoring import parser_errors
from dtk_core.store.exchange import run_text
from tests.browser.harness import CLASSROOM_HOST, PATIENCE_SECONDS, Visitor, running_server
from tests.browser.test_errors_page import Wire, annotate, button, upload
from tests.store.test_store import KEPT_WORK

GOLD = [f"(S (NP (NN tide{number})) (VP (VBD turned)))" for number in range(90)]
RUN = run_text(parser_errors(GOLD, [tree.replace("VBD", "VBN") for tree in GOLD]))


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    with running_server(folder) as address:
        yield address, folder


@pytest.fixture
def owner(browser, served):
    visitor = Visitor(browser, served[0])
    visitor.wire = Wire(visitor.page)
    imported(visitor, RUN)
    expect(visitor.page.get_by_text("90 of 90 wrong")).to_be_visible()
    stored(served[1], "DELETE FROM tree_notes")
    visitor.idle()
    yield visitor
    visitor.check()
    visitor.context.close()


def imported(visitor, text):
    page = visitor.open("errors", errors_view="runs")
    button(page, "Import").click()
    upload(page.locator(".st-key-run-import"), "saved.json", text)
    return page


def stored(folder, query):
    with closing(sqlite3.connect(folder / "work.sqlite")) as database, database:
        return database.execute(query).fetchall()


def expect_notes(page, folder, wanted):
    """By the number of the sentence: its tags and its text."""
    deadline = time.monotonic() + PATIENCE_SECONDS / 4
    while True:
        rows = stored(folder, "SELECT tree, tags, text FROM tree_notes")
        found = {GOLD.index(tree): (json.loads(tags), text) for tree, tags, text in rows}
        if found == wanted or time.monotonic() > deadline:
            break
        page.wait_for_timeout(100)
    assert found == wanted


def delete_run_in_another_tab(owner):
    tab = owner.context.new_page()
    tab.goto(f"{owner.server}/errors?errors_view=runs")
    button(tab, "Delete").click()
    button(tab, "Delete this run").click()
    expect(tab.get_by_text("Your runs will be listed here")).to_be_visible()
    tab.close()


@pytest.mark.parametrize("ending", ["withdrawn", "deleted"])
def test_an_open_tab_reads_nothing_once_its_link_has_ended(browser, owner, ending):
    page = owner.page
    page.get_by_role("tab", name="Share and export").click()
    button(page, "Share this run").click()
    reader = Visitor(browser, owner.server)
    reader.open(page.locator("code", has_text="shared=").inner_text())
    expect(reader.page.locator(".place")).to_contain_text("1 of 90")
    if ending == "withdrawn":
        button(page, "Withdraw").click()
        expect(button(page, "Share this run")).to_be_visible()
        page.get_by_role("tab", name="Failures").click()
        annotate(page, "secret", "written afterwards")
    else:
        delete_run_in_another_tab(owner)
    reader.page.get_by_placeholder("Find words").fill("tide0")
    reader.page.keyboard.press("Enter")
    expect(reader.page.get_by_text("This link has been withdrawn")).to_be_visible()
    expect(reader.page.locator(".review")).to_have_count(0)
    reader.check()
    reader.context.close()


def test_a_note_is_stored_though_its_run_was_deleted_in_another_tab(owner, served):
    delete_run_in_another_tab(owner)
    owner.page.get_by_label("Your note").fill("outlives its run")
    expect_notes(owner.page, served[1], {0: ([], "outlives its run")})


@pytest.mark.parametrize("way_out", ["another page", "another address"])
def test_a_note_typed_just_before_leaving_is_stored(owner, served, way_out):
    owner.page.get_by_label("Your note").fill("last words")
    if way_out == "another page":
        owner.page.get_by_test_id("stHeader").get_by_role("link", name="Lessons").dispatch_event("click")
    else:
        owner.open("lessons")
    expect_notes(owner.page, served[1], {0: ([], "last words")})


def test_no_key_is_lost_or_lands_elsewhere_however_far_behind_the_server_is(owner, served):
    page = owner.page
    page.keyboard.type("tzeugma\n")
    expect(page.locator(".saving")).to_have_text("Saved")
    page.keyboard.type("j1" * 10, delay=20)
    page.keyboard.type("tapposition\nj1j2")
    wanted = {number: (["zeugma"], "") for number in range(12)}
    wanted |= {10: (["zeugma", "apposition"], ""), 12: (["apposition"], "")}
    expect_notes(page, served[1], wanted)

    owner.wire.cut()
    page.keyboard.type("j" * 58 + "1jnjust 1 joke")
    owner.wire.mend()
    expect_notes(page, served[1], wanted | {70: (["zeugma"], ""), 71: ([], "just 1 joke")})
    page.reload()
    expect(owner.idle().locator(".chips button")).to_have_text(["1zeugma", "2apposition"])


def test_a_sentence_that_a_tag_takes_out_of_its_group_stays_for_the_next_key(owner, served):
    page = owner.page
    page.keyboard.type("tfirst,second\nj1j1j1")
    expect(page.locator(".saving")).to_have_text("Saved")
    page.get_by_label("Group by").select_option("tag")
    page.locator(".piles button", has_text="first").click()
    expect(page.locator(".place")).to_contain_text("1 of 4")
    for key in "j12j2":
        owner.idle().keyboard.press(key)
    both = (["first", "second"], "")
    expect_notes(page, served[1], {0: both, 1: (["second"], ""), 2: both, 3: (["first"], "")})


def test_an_export_of_over_50_megabytes_imports(owner, tmp_path):
    work = json.loads(KEPT_WORK.read_text("utf-8"))
    (tmp_path / "work.json").write_text(json.dumps(work) + " " * 55_000_000)
    page = owner.open("errors", errors_view="runs")
    button(page, "Import").click()
    page.locator(".st-key-run-import input[type=file]").set_input_files(tmp_path / "work.json")
    expect(page.get_by_text("1 of 1 wrong")).to_be_visible()


def test_a_proxy_makes_guests_and_a_removed_folder_saves_nothing(browser, tmp_path):
    data = tmp_path / "data"
    with running_server(tmp_path, {"DTK_APP_DATA_DIR": str(data)}) as address:
        guest = Visitor(browser, address.replace("127.0.0.1", CLASSROOM_HOST))
        page = guest.open("errors", errors_view="runs")
        expect(page.get_by_text("of your 200 MB")).to_contain_text("deleted 30 days after")
        page.get_by_role("tab", name="Failures").click()
        annotate(page, "kept", "on disk")
        shutil.rmtree(data)
        page.get_by_label("Your note").fill("nowhere")
        expect(page.locator(".saving")).to_have_text("Not saved: the data folder was removed while the server ran")
        guest.context.close()
