import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from pages.shell.lesson_files import lessons
from tests.browser.player_tools import Player, serious_faults


def walk(visitor, lesson):
    page, place = visitor.page, list(lessons()).index(lesson.name) + 1
    bar = page.locator(".st-key-lesson-bar")
    page.get_by_role("button", name=f"Start lesson {place}").click()
    for number, step in enumerate(lesson.steps, 1):
        expect(bar).to_contain_text(f"{lesson.title}, {number} of {len(lesson.steps)}.")
        visitor.idle()
        assert page.title().startswith(step.page.title())
        expect(page.get_by_test_id("stAlert")).to_have_count(0)
        if "step" in step.values:
            Player(page).is_at(step.values["step"])
        bar.get_by_role("button", name="Next" if number < len(lesson.steps) else "Finish").click()
    expect(page.get_by_role("button", name=f"Repeat lesson {place}")).to_be_visible()
    visitor.idle()
    expect(bar).to_have_count(0)


def test_walk_a_lesson_across_pages(visitor):
    visitor.open("lessons")
    walk(visitor, lessons()["cky"])


def test_a_step_can_be_reset_and_leaving_gives_the_visitors_tree_back(visitor):
    page = visitor.open("lessons", tree="(S (NP mine) (VP stays))")
    page.get_by_role("button", name="Start lesson 3").click()
    player = Player(page)
    player.is_at("start_code")
    visitor.idle()
    expect(player.caption).to_be_in_viewport()
    assert serious_faults(page.locator(".st-key-lesson-bar")) == []
    player.press("End")
    page.get_by_role("button", name="Reset step").click()
    player.is_at("start_code")
    visitor.idle()
    page.get_by_role("button", name="Leave").click()
    expect(page.get_by_role("button", name="Start lesson 3")).to_be_visible()
    visitor.idle()
    expect(visitor.go_to("Decode").locator(".st-key-line-tree input")).to_have_value("mine stays")


def test_on_a_phone_the_text_and_its_subject_are_in_view_together(new_visitor):
    page = new_visitor(viewport={"width": 390, "height": 780}).open("lessons")
    page.get_by_role("button", name="Start lesson 5").click()
    page.get_by_role("button", name="Next").click()
    chosen = Player(page).inspector.locator('.row[aria-pressed="true"]')
    expect(chosen).to_contain_text("VP → VBD • NP PP")
    expect(chosen).to_be_in_viewport(ratio=1)
    expect(page.locator(".st-key-lesson-text")).to_be_in_viewport(ratio=1)
