import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from pages.widgets.lesson_files import lessons
from tests.browser.player_tools import Player, serious_faults

OWN_TREE = "(S (NP mine) (VP stays))"


def each_lesson():
    for place, lesson in enumerate(lessons().values(), 1):
        needs_model = any(step.page == "compare" for step in lesson.steps)
        yield pytest.param(place, lesson, id=lesson.name, marks=[pytest.mark.model] if needs_model else [])


@pytest.mark.parametrize(("place", "lesson"), list(each_lesson()))
def test_walk_the_lesson(visitor, place, lesson):
    page = visitor.open("lessons")
    bar = page.locator(".st-key-lesson-bar")
    page.get_by_role("button", name=f"Start lesson {place}").click()
    for number, step in enumerate(lesson.steps, 1):
        expect(bar).to_contain_text(f"{lesson.title}, {number} of {len(lesson.steps)}.")
        visitor.idle()
        assert page.title().startswith(step.page.title())
        expect(page.get_by_test_id("stAlert")).to_have_count(0)
        if step.page == "decode":
            Player(page).is_at(step.values.get("step", ""))
        bar.get_by_role("button", name="Next" if number < len(lesson.steps) else "Finish").click()
    expect(page.get_by_role("button", name=f"Repeat lesson {place}")).to_be_visible()
    expect(bar).to_have_count(0)


def test_a_step_can_be_reset_and_leaving_gives_the_visitors_tree_back(visitor):
    page = visitor.open("lessons", tree=OWN_TREE)
    page.get_by_role("button", name="Start lesson 2").click()
    player = Player(page)
    player.is_at("start_code")
    visitor.idle()
    assert serious_faults(page.locator(".st-key-lesson-bar")) == []
    player.press("End")
    page.get_by_role("button", name="Reset step").click()
    player.is_at("start_code")
    visitor.idle()
    page.get_by_role("button", name="Leave").click()
    expect(page.get_by_role("button", name="Start lesson 2")).to_be_visible()
    visitor.idle()
    expect(visitor.go_to("Encode").locator(".st-key-line-tree input")).to_have_value("mine stays")
