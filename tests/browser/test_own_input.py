"""Nothing typed is lost: not to Back, a reload, a link, a lesson or a quick change of page."""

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
    expect(line(visitor.idle())).to_have_value("they swam")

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
