import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from tests.browser.player_tools import serious_faults


def test_the_slider_breaks_and_mends_the_tree(visitor):
    page = visitor.open()
    outcome, slider = page.locator(".outcome"), page.get_by_label("Vector size (d)")
    expect(outcome).to_have_text("✓ The same tree")
    assert page.locator(".recovered text").all_text_contents() == page.locator(".original text").all_text_contents()
    doors = page.locator(".st-key-start-doors a")
    expect(doors).to_have_count(6)
    expect(doors.last).to_be_in_viewport(ratio=1)

    slider.press("Home")
    expect(outcome).to_contain_text("✕")
    expect(page.locator(".count")).to_have_text("25 numbers")
    assert serious_faults(page.locator(".round-trip")) == []
    assert "start_d=25" in visitor.copy_link()
    page.wait_for_url("**/*start_d=25*")
    page.reload()
    expect(page.locator(".count")).to_have_text("25 numbers")
    visitor.idle()
    slider.press("End")
    expect(outcome).to_have_text("✓ The same tree")

    doors.filter(has_text="Encode").click()
    expect(page.get_by_text("470 fragments")).to_be_visible()
    visitor.idle()
    page.get_by_role("button", name="Fragment (PP IN NP)").click()
    expect(page.locator(".st-key-tree .box")).to_have_count(3)
    visitor.idle()
    page.locator(".st-key-tree").get_by_role("button", name="VP", exact=True).press("Enter")
    expect(page.get_by_text("that start at VP")).to_be_visible()
    visitor.idle()
    assert serious_faults(page.locator(".gallery")) + serious_faults(page.locator(".st-key-tree")) == []


@pytest.mark.model
def test_the_audiences_sentence_comes_back_in_one_screen(visitor):
    page = visitor.open()
    visitor.type_line("Our neighbours finally painted the old fence behind their house green last summer.")
    expect(page.locator(".outcome")).to_have_text("✓ The same tree")
    expect(page.locator(".recovered")).to_contain_text("fence")
    expect(page.locator(".legend")).to_contain_text("this tree's own are added")
    expect(page.locator(".legend")).to_be_in_viewport(ratio=1)
