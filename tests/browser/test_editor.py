import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from tests.browser.player_tools import Player, serious_faults


class Editor:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.root = self.page.get_by_role("group", name="Tree editor")
        self.brackets = self.page.get_by_label("The tree as brackets")

    def part(self, index):
        return self.root.locator(f'[data-index="{index}"]')

    def centre(self, index):
        box = self.part(index).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def holds(self, tree):
        self.page.wait_for_function("tree => new URLSearchParams(location.search).get('tree') === tree", arg=tree)
        assert " ".join(self.brackets.input_value().split()) == tree
        expect(self.page.locator(".dtk-verdict").first).to_contain_text("✓ Exact")


HIGH = "(S (NP (PRP I)) (VP (VBD saw) (NP (DT the) (NN man)) (PP (IN with) (NP (DT the) (NN telescope)))))"
LOW = "(S (NP (PRP I)) (VP (VBD saw) (NP (DT the) (NN man) (PP (IN with) (NP (DT the) (NN telescope))))))"


def test_a_phrase_moves_by_mouse_and_by_keyboard(visitor):
    page = visitor.open("decode", edit=1)
    editor, player = Editor(visitor), Player(page)
    page.mouse.move(*editor.centre(12))
    page.mouse.down()
    page.mouse.move(*editor.centre(7), steps=3)
    expect(editor.root.locator(".target")).to_have_text(["S", "NP"])
    page.mouse.up()
    editor.holds(LOW)
    expect(player.root.locator('.answer[data-cell="2-7"] .label')).to_have_text("NP")

    for key in ("m", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    editor.holds(HIGH)
    expect(player.root.locator('.answer[data-cell="2-7"]')).to_have_count(0)
    page.keyboard.press("Control+z")
    editor.holds(LOW)
    page.keyboard.press("Control+y")
    editor.holds(HIGH)
    assert serious_faults(editor.root) == []


def test_a_tree_is_built_from_bare_words_by_touch_and_by_keys_typed_ahead(new_visitor):
    visitor = new_visitor(has_touch=True)
    page = visitor.open("decode", edit=1, tree="(F (X kucing) (Y itu) (Z tidur))")
    editor = Editor(visitor)
    editor.root.get_by_role("button", name="Bare words").tap()
    editor.holds("(F kucing itu tidur)")
    editor.part(1).tap()
    for name in ("Add next", "Group"):
        editor.root.get_by_role("button", name=name).tap()
    for key in ("F", "N", "Enter", "ArrowRight", "g", "V", "Enter"):
        page.keyboard.press(key)
    editor.holds("(F (FN kucing itu) (V tidur))")
    editor.part(5).click()
    page.keyboard.type("makan\n")
    editor.holds("(F (FN kucing itu) (V makan))")
    expect(Player(page).root.locator('.answer[data-cell="0-2"] .label')).to_have_text("FN")


@pytest.mark.model
def test_another_reading_is_one_click_away_and_typing_keeps_its_focus(visitor):
    page = visitor.open("decode", edit=1)
    visitor.type_line("I shot an elephant in my pajamas")
    page.get_by_role("button", name="in my pajamas goes with elephant").click()
    expect(page.get_by_role("button", name="in my pajamas goes with shot")).to_be_visible()
    visitor.type_line("Birds sing")
    brackets = Editor(visitor).brackets
    brackets.fill("(S (NP Birds)")
    expect(page.get_by_text("last good tree")).to_be_visible()
    expect(brackets).to_be_focused()
    page.keyboard.type(" (VP sing))")
    Editor(visitor).holds("(S (NP Birds) (VP sing))")
