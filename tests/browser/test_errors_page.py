import json
import re

from playwright.sync_api import expect

from tests.browser.player_tools import Player
from tests.treebank import toy_text

UNKNOWN_RULE = "(S (NP (NN <script>) (NN **x**)) (VP (VBD left) (DT a) (PRP it) (DT the)) (. .))\n"


def upload(place, name, text):
    place.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def test_upload_a_treebank_run_it_and_follow_a_cause_to_its_cell(visitor):
    page = visitor.open("errors", treebank="upload", run_d=256)
    page.get_by_text("Trees and grammar").click()
    upload(page.locator(".st-key-run-upload-trees"), "class.mrg", toy_text(8) + "(S (NP (PRP it)\n" + UNKNOWN_RULE)
    expect(page.get_by_text("class.mrg, line 9, column 1: 2 closing brackets are missing")).to_be_visible()
    run = page.get_by_role("button", name=re.compile(r"\bRun$"))
    expect(run).to_be_disabled()
    page.get_by_text("Go on without what is broken", exact=True).click()
    run.click()
    expect(page.get_by_text("of 9 decoded", exact=True)).to_be_visible()
    visitor.idle()

    bars = page.locator(".st-key-errors-bars")
    row = bars.locator(".ytick", has_text="not in the grammar")
    row.scroll_into_view_if_needed()
    box = row.bounding_box()
    page.mouse.click(box["x"] + box["width"] + 20, box["y"] + box["height"] / 2)
    page.locator(".st-key-errors-list").get_by_text("<script> **x** left a it the").click()
    sentence = page.locator(".st-key-errors-sentence")
    expect(sentence).to_contain_text("VP → VBD DT PRP DT was lost")
    visitor.idle()

    page.get_by_label("Your tags").fill("odd verb phrase")
    page.get_by_label("Your tags").press("Enter")
    visitor.idle()
    page.get_by_role("button", name="Show this cell in the chart").click()
    expect(Player(page).root).to_have_attribute("data-position", re.compile("^at2-6_"))
    visitor.idle()

    visitor.go_to("Errors")
    expect(page.get_by_label("Your tags")).to_have_value("odd verb phrase")
    page.get_by_role("tab", name="Save and repeat").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the run with its notes").click()
    saved = download.value.path().read_text("utf-8")
    assert json.loads(saved)["notes"] == [{"sentence": 8, "tags": ["odd verb phrase"], "text": ""}]

    page = visitor.open("errors", treebank="upload")
    page.get_by_role("button", name=re.compile(r"\bOpen\b")).click()
    upload(page.locator(".st-key-run-open"), "run.json", saved)
    expect(page.get_by_text("of 9 decoded", exact=True)).to_be_visible()


def test_a_square_of_the_map_opens_in_the_player(visitor):
    page = visitor.open("sweep", tree="(S (NN tea) (VBD cooled))", seeds=1)
    page.get_by_text("Or choose a square").wait_for()
    visitor.idle()
    box = page.locator(".st-key-chance-map .textpoint").nth(6).bounding_box()
    page.mouse.click(box["x"] - 35, box["y"] + box["height"] / 2)
    Player(page).root.wait_for()
    visitor.idle()
    assert {"d=256", "p=1.5"} <= set(re.split("[?&]", visitor.copy_link()))
