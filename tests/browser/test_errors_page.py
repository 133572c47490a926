import json
import re
import sqlite3
import time
import zipfile
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.harness import Visitor, free_port, running_server
from tests.browser.player_tools import Player
from tests.treebank import toy_text

UNKNOWN_RULE = "(S (NP (NN <script>) (NN **x**)) (VP (VBD left) (DT a) (PRP it) (DT the)) (. .))\n"
OWN_TREE = "(S (NP (PRP we)) (VP (VBD rowed)))"


def upload(place, name, text):
    place.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def button(page, name):
    return page.get_by_role("button", name=re.compile(rf"(^|\s){re.escape(name)}$"))


def annotate(page, tag, note):
    page.get_by_label("Add a tag").fill(tag)
    page.get_by_label("Your note").press("Control+End")
    page.keyboard.type(note)
    expect(page.locator(".saving")).to_have_text("Saved")


def expect_annotated(page, tag, note):
    expect(page.get_by_label("Your note")).to_have_value(note)
    expect(page.locator('.chips [aria-pressed="true"]', has_text=tag)).to_be_visible()


def test_upload_run_tag_follow_a_cause_to_its_cell_and_share(visitor, new_visitor):
    page = visitor.open("errors", treebank="upload", run_d=256)
    files = page.locator(".st-key-files-run-upload-trees")
    upload(files, "class.mrg", toy_text(8) + "(S (NP (PRP it)\n" + UNKNOWN_RULE)
    expect(page.get_by_text("class.mrg, line 9, column 1: 2 closing brackets are missing")).to_be_visible()
    expect(button(page, "Run")).to_be_disabled()
    page.get_by_text("Go on without what is broken", exact=True).click()
    button(page, "Run").click()
    expect(page.get_by_text("of 9 wrong")).to_be_visible()
    page.locator(".piles").get_by_text("not in the grammar").click()
    visitor.idle()
    page.locator(".rows").get_by_text("<script> **x** left a it the").click()
    expect(page.locator(".verdict")).to_contain_text("VP → VBD DT PRP DT over")
    for part in (".rows", ".trees", "footer"):
        expect(page.locator(f".review {part}")).to_be_in_viewport(ratio=1)
    annotate(page, "odd verb phrase", "lo")
    page.keyboard.type("ok")
    visitor.go_to("Lessons")
    visitor.go_to("Errors")
    expect(page.locator(".saving")).to_have_text("Saved")
    expect(page.locator('.rows [aria-current="true"] .mark')).to_be_visible()

    button(page, "Show this cell in the chart").click()
    expect(Player(page).root).to_have_attribute("data-position", re.compile("^at2-6_"))
    visitor.idle()
    page.go_back()
    expect_annotated(page, "odd verb phrase", "look")
    visitor.idle()

    button(page, "Share").click()
    button(page, "Make the link").click()
    link = page.get_by_role("dialog").locator("code").inner_text()
    reader = new_visitor()
    expect_annotated(reader.open(link), "odd verb phrase", "look")
    expect(reader.page.get_by_label("Your note")).not_to_be_editable()
    assert reader.page.locator(".rows button").count() == 1
    button(page, "Withdraw").click()
    expect(button(page, "Make the link")).to_be_visible()
    expect(reader.open(link).get_by_text("This link has been withdrawn")).to_be_visible()

    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Share and export").click()
    with page.expect_download() as download:
        button(page, "The run with its notes").click()
    notes = json.loads(download.value.path().read_text("utf-8"))["notes"]
    assert [(note["sentence"], it["tags"], it["text"]) for note in notes for it in note["on_trees"]] == [
        (8, ["odd verb phrase"], "look")
    ]


def test_two_parsers_are_compared_tagged_apart_and_saved_for_a_paper(visitor):
    page = visitor.open("errors", run_subject="parser", treebank="upload", predicted="upload")
    upload(page.locator(".st-key-files-run-upload-trees"), "gold.mrg", OWN_TREE)
    expect(page.get_by_text("Read: 1 tree.")).to_be_visible()
    trees = {"a.mrg": OWN_TREE.replace("VP", "PP").replace("VBD", "IN"), "b.mrg": OWN_TREE.replace("VBD", "VBN")}
    files = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in trees.items()]
    page.locator(".st-key-files-run-upload-predicted input[type=file]").set_input_files(files)
    expect(page.get_by_text("Read: 2 systems")).to_be_visible()
    button(visitor.idle(), "Run").click()
    expect(page.locator(".trees figcaption")).to_have_text(["Gold", "a", "b"])
    expect(page.get_by_text("in a paired test of F1")).to_be_visible()
    annotate(page, "participle", "of b")
    button(page, "This error").click()
    annotate(page, "preposition", "of a")
    expect(page.locator(".verdict button", has_text="a · Label")).to_contain_text("● preposition")

    page.get_by_role("tab", name="Failures").click()
    expect(page.locator(".piles")).to_contain_text("1 of 1 tagged")
    page.keyboard.press("ArrowRight")
    expect(visitor.idle().get_by_role("tab", name="Failures")).to_have_attribute("aria-selected", "true")
    expect_annotated(page, "participle", "of b")
    page.get_by_placeholder("Tree pattern").fill("PP")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No tree has the label or word “PP”")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_text("Matches that")).to_have_count(0)

    page.get_by_role("tab", name="Figures").click()
    with page.expect_download() as download:
        button(visitor.idle(), "All for a paper").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        samples = [archive.read(f"sample-{number}.tex").decode() for number in (1, 2)]
    assert [re.findall("preposition|participle", each) for each in samples] == [["preposition"], ["participle"]]

    page.get_by_role("tab", name="Past runs").click()
    visitor.idle().get_by_role("button", name="Delete all notes").click()
    button(page, "Delete them").click()
    visitor.idle().get_by_role("tab", name="Failures").click()
    expect(page.locator(".piles")).to_contain_text("0 of 1 tagged")
    expect(page.locator(".chips button")).to_have_count(0)


def test_work_outlasts_a_reload_a_dropped_session_and_a_killed_server(browser, tmp_path):
    def stored(query):
        with closing(sqlite3.connect(tmp_path / "work.sqlite")) as database:
            return database.execute(query).fetchall()

    port, impatient = free_port(), {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    with running_server(tmp_path, impatient, port=port) as address:
        owner = Visitor(browser, address)
        page, wire = owner.page, Wire(owner.page)
        owner.open("errors", run_limit=6, run_max_words=9, run_d=64)
        expect(page.get_by_text("of 6 wrong")).to_be_visible()
        owner.idle()
        page.keyboard.press("ArrowRight")
        expect(page.locator(".place")).to_contain_text("2 of")
        annotate(page, "noise", "first")
        page.reload()
        expect_annotated(owner.idle(), "noise", "first")

        page.get_by_placeholder("Find words").fill("*")
        page.keyboard.press("Enter")
        owner.idle()
        first_session = stored("SELECT id FROM tabs")
        wire.cut()
        page.get_by_label("Your note").fill("first, then offline")
        page.wait_for_timeout(2500)
        wire.mend()
        expect(page.locator(".saving")).to_have_text("Saved")
        expect_annotated(owner.idle(), "noise", "first, then offline")
        assert len(stored("SELECT id FROM tabs")) > len(first_session), "Streamlit has begun a new session"
        expect(page.get_by_placeholder("Find words")).to_have_value("*")

        # A run that the kill cuts short.
        second_tab = owner.context.new_page()
        second_tab.goto(f"{address}/errors?run_limit=60&run_max_words=16&run_d=2048")
        while not stored("SELECT 1 FROM runs WHERE planned = 60 AND done > 0"):
            time.sleep(0.02)
    assert stored("SELECT done < planned FROM runs ORDER BY planned") == [(0,), (1,)]
    second_tab.close()

    with running_server(tmp_path, port=port):
        page.get_by_label("Your note").fill("first, then offline, then killed")
        expect(page.locator(".saving")).to_have_text("Saved")
        state = owner.context.storage_state()
        owner.context.close()

        again = Visitor(browser, address, storage_state=state)
        expect_annotated(again.open("errors"), "noise", "first, then offline, then killed")
        again.page.get_by_role("tab", name="Past runs").click()
        while stored("SELECT 1 FROM runs WHERE is_running"):
            time.sleep(0.1)
        assert stored("SELECT done FROM runs ORDER BY planned") == [(6,), (60,)]
        expect(again.page.get_by_label("The run's name")).to_have_count(2)

        stranger = Visitor(browser, address)
        expect(stranger.open("errors", errors_view="runs").get_by_text("Your runs will be listed here")).to_be_visible()
        stranger.open(again.copy_link().replace("errors_view=runs", "errors_view=failures"))
        expect(stranger.page.get_by_text("of 6 wrong")).to_be_visible()
        expect(stranger.page.get_by_label("Add a tag")).to_be_visible()
        expect(stranger.page.locator(".rows .mark, .chips button")).to_have_count(0)
        for each in (again, stranger):
            each.context.close()


class Wire:
    """The page's connection to the server, which a test can cut."""

    def __init__(self, page):
        self.is_cut, self.ends = False, []
        page.route_web_socket(re.compile("/stream"), self._connect)

    def _connect(self, socket):
        if self.is_cut:
            socket.close()
        else:
            self.ends = [socket, socket.connect_to_server()]

    def cut(self):
        self.is_cut = True
        for end in self.ends:
            end.close()

    def mend(self):
        self.is_cut = False


def test_a_square_of_the_map_opens_at_the_cell_that_lost_the_tree(visitor):
    page = visitor.open("sweep", tree=OWN_TREE, seeds=1, noise=4)
    page.get_by_text("Or choose a square").wait_for()
    visitor.idle()
    box = page.locator(".st-key-chance-map .textpoint").nth(6).bounding_box()
    page.mouse.click(box["x"] - 35, box["y"] + box["height"] / 2)
    expect(Player(page).root).to_have_attribute("data-position", re.compile(r"^at\d-\d_"))
    visitor.idle()
    assert {"d=256", "p=1.5"} <= set(re.split("[?&]", visitor.copy_link()))
