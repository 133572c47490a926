import csv
import io

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.model]
PATIENCE = 120_000
TABLE = """My pairs;;
Sentence 1;Sentence 2;Score
The dog bit the man.;The man was bitten by the dog.;4,8
;;
None;<script>alert(1)</script> costs $5 or $6.;0,2
=1+1 is a sum.;A sum is easy.;2,5
A cat slept.;A kitten was sleeping.;4
"""


def test_an_uploaded_table_is_scored_exported_and_opened_on_compare(visitor):
    page = visitor.open("tasks", pairs="upload")
    page.locator(".st-key-pairs-upload input[type=file]").set_input_files(
        {"name": "mine.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
    )
    page.get_by_role("button", name="Score 4 pairs").click()
    page.get_by_text("Worst disagreements", exact=True).wait_for()
    visitor.idle()
    expect(
        page.get_by_test_id("stText").filter(has_text="<script>alert(1)</script> costs $5 or $6.").first
    ).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("button", name="Scores as CSV").click()
    rows = list(csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig"))))
    assert [(row["sentence1"], row["gold"]) for row in rows[1:3]] == [("None", "0.2"), ("'=1+1 is a sum.", "2.5")]

    worst = page.get_by_test_id("stText").filter(has_text="1. ").first.inner_text().removeprefix("1. ").split("\n")
    page.locator(".st-key-compare-worst-1").get_by_role("button").first.click()
    page.wait_for_url("**/compare?**")
    visitor.idle()
    assert [page.locator(f".st-key-line-tree{side} input").input_value() for side in ("", "_b")] == worst
    assert "preset=tuned" in page.url

    visitor.go_to("Tasks").reload()
    expect(page.get_by_text("In use: mine.csv")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("Worst disagreements", exact=True)).to_be_visible(timeout=PATIENCE)


def test_a_typed_question_is_classified_and_a_mistake_shows_its_neighbours(visitor):
    page = visitor.open("tasks", task="classification")
    box = page.get_by_label("Type a question to classify")
    box.fill("How many moons does Mars have?")
    box.press("Enter")
    page.get_by_text("NUM (number or date)", exact=True).wait_for()
    visitor.idle()
    mistake = page.get_by_test_id("stExpander").filter(has_text="taken for").first
    mistake.locator("summary").click()
    expect(mistake.get_by_role("button", name="Compare")).to_have_count(5, timeout=PATIENCE)
