"""Nothing typed is lost: not to Back, a reload, a link, a lesson or a quick change of page."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

FIRST, SECOND = "(S (NP (PRP we)) (VP (VBD rowed)))", "(S (NP (PRP they)) (VP (VBD swam)))"
SMALL = {"d": 64, "view": "vector"}


def line(page, suffix=""):
    return page.locator(f".st-key-line-tree{suffix} input")


def test_own_trees_outlast_back_a_reload_a_link_and_a_quick_tap(visitor):
    page = visitor.open("decode", **SMALL)
    visitor.type_line(FIRST)
    visitor.go_to("Encode")
    line(page).fill(SECOND)
    visitor.go_to("Lessons")
    page.go_back()
    expect(line(page)).to_have_value("they swam")
    visitor.idle()
    page.go_back()
    page.wait_for_function("document.title.startsWith('Decode')")
    expect(line(visitor.idle())).to_have_value("we rowed")

    visitor.open("encode", tree="(NP (DT a) (NN link))")
    expect(line(page)).to_have_value("a link")
    visitor.open("encode")
    expect(line(page)).to_have_value("they swam")
    page.get_by_role("button", name="Examples").click()
    page.get_by_role("menuitem", name="we rowed").click()
    expect(line(page)).to_have_value("we rowed")


def test_a_lesson_follows_back_and_gives_back_ones_own_tree_after_a_reload(visitor):
    page = visitor.open("encode", d=64)
    visitor.type_line(FIRST)
    visitor.go_to("Lessons")
    page.locator(".st-key-start-vectors button").click()
    bar = page.locator(".st-key-lesson-text")
    expect(bar).to_contain_text("1 of")
    visitor.idle()
    page.locator(".st-key-lesson-next button").click()
    expect(bar).to_contain_text("2 of")
    visitor.idle()
    page.go_back()
    expect(bar).to_contain_text("1 of")
    visitor.idle()
    page.reload()
    visitor.idle()
    page.locator(".st-key-lesson-leave button").click()
    expect(bar).to_have_count(0)
    visitor.idle()
    expect(line(visitor.go_to("Encode"))).to_have_value("we rowed")


def test_apply_is_undone_by_back_and_edits_after_it_stay(visitor):
    page = visitor.open("decode", d=128, view="why")
    size = page.locator(".st-key-param-d")
    page.get_by_role("button", name="Apply").first.click()
    expect(page.locator(".dtk-verdict")).to_contain_text("✓ Exact")
    visitor.idle()
    visitor.type_line(FIRST)
    visitor.go_to("Encode")
    expect(line(visitor.go_to("Decode"))).to_have_value("we rowed")
    for _ in range(3):
        visitor.back()
    expect(size).to_contain_text("128")
    expect(line(page)).to_have_value("I saw the man with the telescope")
    page.go_forward()
    expect(line(page)).to_have_value("we rowed")


def test_a_link_is_not_overridden_by_an_upload_that_a_reload_keeps(visitor):
    page = visitor.open("parse", words="we sleep")
    link = visitor.copy_link()
    visitor.upload_grammar("S -> 'we' 'sleep'")
    page.reload()
    expect(visitor.idle().locator(".dtk-verdict")).to_contain_text("1 parse")
    expect(visitor.open(link).locator(".dtk-verdict")).to_contain_text("No parse")


def test_copy_link_takes_text_that_was_not_entered(visitor):
    page = visitor.open("parse")
    page.get_by_role("textbox", name="Sentence").fill("we eat soup")
    assert parse_qs(urlsplit(visitor.copy_link()).query)["words"] == ["we eat soup"]


def test_a_hidden_sentence_is_in_no_link_and_outlasts_a_reload_but_not_its_tab(visitor):
    page = visitor.open()
    visitor.type_line(FIRST)
    page.get_by_role("button", name="Hide the sentence").click()
    page.wait_for_url("**/*hide=1*")
    visitor.idle()
    assert "rowed" not in page.url + visitor.copy_link()
    page.reload()
    expect(line(visitor.idle())).to_have_count(0)
    hidden = page.url
    expect(line(visitor.open())).to_have_value("we rowed")
    visitor.type_line(SECOND)
    visitor.open(hidden).get_by_role("button", name="Show the sentence").click()
    expect(line(page)).to_have_value("we rowed")
