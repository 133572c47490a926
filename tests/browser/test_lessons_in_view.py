"""On a small phone, what a step speaks of is in view under its text."""

import re

import pytest

pytest.importorskip("playwright")

from dtk_core.teaching.courses.lessons import Course
from dtk_core.teaching.courses.reading import builtin_lessons
from dtk_core.teaching.site.building import site_files
from dtk_core.teaching.site.folder import write_site
from dtk_core.teaching.site.reach import Reach

WIDTH, HEIGHT = 390, 720


def _in_view(page, locator):
    """For each match that is drawn."""
    bar = page.locator(".step").bounding_box()
    boxes = locator.evaluate_all(
        "all => all.filter((one) => !one.closest('.step')).map((one) => one.getBoundingClientRect())"
    )
    return [
        box["top"] >= bar["y"] + bar["height"] - 1 and box["bottom"] <= HEIGHT + 1 for box in boxes if box["height"]
    ]


@pytest.mark.model
def test_every_step_shows_its_subject(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(Reach, "holds", lambda *_: False)  # Only each step's first scene is looked at.
    write_site(site_files(Course("Lessons", "", builtin_lessons())), tmp_path)
    hidden = []
    with browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}) as context:
        page = context.new_page()
        for lesson in builtin_lessons():
            for number, step in enumerate(lesson.steps, 1):
                page.goto(f"{(tmp_path / 'index.html').as_uri()}#{lesson.name}/{number}")
                page.wait_for_selector(f'main[data-shown="#{lesson.name}/{number}"]')
                numbers = "|".join(map(re.escape, re.findall(r"\d+\.\d+", step.text)))
                spoken = {
                    "a number": numbers and page.get_by_text(re.compile(numbers)),
                    "the cell": step.subject == "cell" and page.locator(".triangle .active"),
                    "the chart": step.subject == "chart" and page.locator(".viewport"),
                    "Play": "Press Play" in step.text and page.get_by_role("button", name="Play", exact=True),
                }
                seen = {what: _in_view(page, locator) for what, locator in spoken.items() if locator}
                hidden += [(lesson.name, number, what) for what, places in seen.items() if places and not any(places)]
    assert hidden == []
