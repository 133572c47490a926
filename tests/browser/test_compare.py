import json
import re

import pytest

from dtk_core.scenes.examples import FIRST_EXAMPLE
from tests.dependencies import DOG_BIT_MAN

pytestmark = pytest.mark.model


def score(page, name):
    return page.locator(f".st-key-score-{name} .dtk-score b").inner_text()


def test_type_two_sentences_read_the_scores_and_open_a_calculation(visitor, dtk):
    from playwright.sync_api import expect

    sentences = ("A small dog chased the cat.", "The big wolf hunted a rabbit.")
    page = visitor.open("compare")
    expect(page.locator(".st-key-line-tree input")).to_have_value("He runs a company")
    expect(page.locator(".st-key-compare-verdict")).to_be_in_viewport(ratio=1)
    for sentence, suffix, word in zip(sentences, ("", "_b"), ("cat::n", "rabbit::n"), strict=True):
        visitor.type_line(sentence, suffix)
        expect(page.locator(f".st-key-compare-tree-{'b' if suffix else 'a'}")).to_contain_text(word)
    visitor.idle()
    expect(page.locator(".st-key-param-phrases input")).to_have_value(re.compile(r"\(wolf, big\)|\(hunt, rabbit\)"))
    expected = json.loads(dtk("compare", *sentences, "--json").out)
    for kernel in ("ptk", "sptk", "csptk", "roles"):
        assert score(page, kernel) == f"{expected[kernel]:.3f}"

    calculation = page.locator(".st-key-compare-calculation")
    left, right = (page.locator(f".st-key-compare-tree-{side} [data-index]") for side in "ab")
    left.filter(has_text="(chase::v, cat::n)").click()
    expect(page.locator(".st-key-compare-named")).to_contain_text("B: (hunt, rabbit)")
    visitor.idle().get_by_role("tab", name="Where the score comes from").click()
    visitor.idle()
    page.locator(".st-key-compare-ranked").get_by_role("button", name=re.compile(r"dog::n ~ wolf")).click()
    expect(calculation).to_contain_text("two words")
    expect(right.filter(has_text="●")).to_contain_text("wolf::n")

    page.locator(".st-key-compare-heat [data-index]").filter(has_text="NP (dog, small) and NP (wolf, big)").click()
    expect(calculation).to_contain_text("general case")
    expect(calculation).to_contain_text("50 of 384 dimensions")
    expect(left.filter(has_text="●")).to_contain_text("(dog::n, small::j)")

    visitor.idle()
    right.filter(has_text="(hunt::v, rabbit::n)").click()
    expect(calculation).to_contain_text("grammatical types differ")
    visitor.idle()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save tree a as SVG").click()
    assert "●" not in saving.value.path().read_text(encoding="utf-8")
    visitor.open(visitor.copy_link())
    expect(calculation).to_contain_text("grammatical types differ")
    assert score(page, "csptk") == f"{expected['csptk']:.3f}"


def test_an_example_pair_a_setting_and_a_head(visitor):
    from playwright.sync_api import expect

    page = visitor.open("compare", compare_view="settings", tree=FIRST_EXAMPLE)
    csptk = page.locator(".st-key-score-csptk")
    page.get_by_role("button", name="Example pairs").click()
    page.get_by_text("the same words in swapped roles").click()
    expect(page.locator(".st-key-score-average")).to_contain_text("1.000")
    visitor.idle()
    expect(csptk).not_to_contain_text("1.000")

    weight = page.locator(".st-key-param-k_phrase_weight input")
    weight.fill("0")
    weight.press("Enter")
    expect(csptk).to_contain_text("1.000")
    visitor.idle()
    page.get_by_role("button", name="Back to the preset").click()
    expect(csptk).not_to_contain_text("1.000")
    expect(weight).to_have_value("")

    visitor.idle()
    page.get_by_role("tab", name="Change a head").click()
    visitor.idle()
    visitor.choose("child-heads", "1. NP: The dog")
    expect(csptk).to_contain_text("by your heads")

    visitor.idle()
    page.locator(".st-key-compare-tree-a [data-index]").filter(has_text="vp, vbd/np").click()
    expect(csptk).not_to_contain_text("by your heads")

    visitor.idle()
    page.locator(".st-key-line-tree input").fill("")
    page.keyboard.insert_text(DOG_BIT_MAN)
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-compare-tree-a")).to_contain_text("nsubj")
    visitor.idle()
    before = score(page, "roles")
    page.get_by_role("button", name="Edit tree").first.click()
    page.get_by_role("group", name="Tree editor").locator("[data-index]").filter(has_text="obj").click()
    page.keyboard.type("obl\n")
    expect(page.get_by_label("The tree as CoNLL-U")).to_have_value(re.compile(r"bit\tbite.*3\tobl", re.S))
    expect(page.locator(".st-key-score-roles")).not_to_contain_text(before)
    expect(page.locator(".st-key-score-roles")).to_be_in_viewport(ratio=1)
    visitor.idle()
    expect(visitor.go_to("Decode").get_by_text("100% of words have the right head")).to_be_visible()
