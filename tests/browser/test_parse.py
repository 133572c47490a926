import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from tests.browser.player_tools import Player, serious_faults

GRAMMAR = """S -> VP [0.2] | NP VP [0.8]
VP -> Verb NP [0.6] | Verb NP PP [0.4]
NP -> Det Nom [0.6] | 'Houston' [0.4]
Nom -> Noun [0.7] | Nom PP [0.3]
PP -> 'through' NP [1.0]
Det -> 'the' [1.0]
Noun -> 'book' [0.5] | 'flight' [0.5]
Verb -> 'book' [1.0]"""


def test_a_lecturer_goes_from_an_empty_page_to_the_vector(cold_server, visitor):
    page = visitor.open(f"{cold_server}/parse", cfg="", words="")
    page.get_by_role("textbox", name="Grammar").fill(GRAMMAR)
    page.get_by_role("textbox", name="Sentence").fill("Book the flight through Houston.")
    page.keyboard.press("Enter")
    expect(page.locator(".dtk-verdict")).to_contain_text("The grammar lacks “Book” (it has “book”)")
    page.get_by_role("button", name="Use “book the flight through Houston”").click()
    expect(page.locator(".dtk-verdict")).to_contain_text("2 parses")
    # 0.2 × 0.4 × (0.6 × 0.7 × 0.5) × 0.4, and with 0.6 × 0.3 in place of that first 0.4.
    expect(page.locator(".dtk-verdict")).to_contain_text("probability 0.00672. Inside probability: 0.00974.")

    player = Player(page)
    expect(player.root.locator(".fork")).to_have_attribute("data-cell", "0-5")
    player.button("Table").click()
    player.click_cell("1-3")
    expect(player.inspector).to_contain_text("0.6 × 1 × 0.35 = 0.21")
    player.button("Predict").click()
    player.button("VP").click()
    player.button("Check").click()
    expect(player.inspector).to_contain_text("Missing NP: Det covers “the” and Nom covers “flight”")
    expect(player.inspector).to_contain_text("Not VP: no rule for VP fits")
    assert serious_faults(player.root) == []

    page.locator(".st-key-param-reading").get_by_text("2").click()
    expect(page.locator(".dtk-verdict")).to_contain_text("Reading 2")
    page.get_by_role("button", name="Encode this reading").click()
    expect(page.get_by_text("its probabilities favour reading 1. The vector chose reading 2.").first).to_be_visible()
    page.get_by_text("By the grammar").click()
    expect(Player(page).root.locator('.answer.listing[data-cell="2-5"]')).to_contain_text("Nom")
