import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from tests.browser.player_tools import serious_faults

SENTENCE = "My sister carried two boxes."
TREE = "(S (NP (PRP$ My) (NN sister)) (VP (VBD carried) (NP (CD two) (NNS <b>boxes))) (. .))"


def test_a_typed_sentence_is_hidden_and_comes_back(visitor):
    page = visitor.open()
    visitor.type_line(SENTENCE)
    page.get_by_role("button", name="Hide the sentence").click()
    view = page.locator(".wordless")
    expect(view).to_be_visible()
    expect(page.locator(".st-key-line-tree input")).to_be_hidden()
    expect(view.locator(".sentence.whole")).to_have_text(SENTENCE)
    expect(view.locator(".share")).to_have_text("0%")
    assert serious_faults(view) == []

    view.get_by_role("slider").press("Home")
    expect(view.locator(".share")).to_have_text("100%")
    expect(page.get_by_text("sister").locator("visible=true")).to_have_count(0)
    page.get_by_role("button", name="Show the sentence").click()
    expect(page.locator(".st-key-line-tree input")).to_have_value(SENTENCE)

    visitor.open("decode", decoder="wordless", tree=TREE)
    view.get_by_role("slider").press("End")
    expect(view.locator(".sentence")).to_have_text("My sister carried two ‹?›.")
    expect(view.locator(".boxes .gap")).to_have_count(1)


def test_a_name_that_no_list_has_arrives_letter_by_letter(visitor):
    page = visitor.open(tree="(S (NP (NNP Siobhán)) (VP (VBD sang) (NP (SYM <b>🎂))) (. .))", hide=1)
    view = page.locator(".wordless")
    view.get_by_role("slider").press("End")
    view.evaluate("""(view) => {
      window.shownWords = new Set();
      const note = () => view.querySelectorAll(".word text").forEach((text) => window.shownWords.add(text.textContent));
      new MutationObserver(note).observe(view, { childList: true, subtree: true });
    }""")
    view.get_by_role("button", name="Again").click()
    expect(view.locator(".sentence.whole")).to_have_text("Siobhán sang <b>🎂.")
    assert {"S", "Si", "Sio", "Siobhá", "Siobhán", "<b>"} <= set(page.evaluate("[...window.shownWords]"))
