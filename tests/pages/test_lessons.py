"""Every step opens on its page, and the pages agree with what a course may set."""

import pytest

from dtk_core.base.serving import COURSE_VARIABLE
from dtk_core.scenes.parameter import as_text
from dtk_core.scenes.table import PARAMETERS
from dtk_core.teaching.courses.example import Example
from dtk_core.teaching.courses.reading import builtin_lessons
from tests.course.test_reading import WEEK
from tests.pages.reading import click, link_of, text_of


def needing_model(names):
    return [pytest.param(name, marks=[pytest.mark.model] * (name in ("compare", "kernels"))) for name in names]


@pytest.mark.parametrize("name", needing_model(lesson.name for lesson in builtin_lessons()))
def test_each_step_opens_without_a_warning(open_app, name):
    (lesson,) = (each for each in builtin_lessons() if each.name == name)
    for number, step in enumerate(lesson.steps, 1):
        app = open_app(step.page, lesson=name, lesson_step=number, **step.values)
        assert f"{lesson.title}, {number} of" in text_of(app)
        assert not [*app.warning, *app.error, *app.info]
        assert link_of(app).keys() - PARAMETERS[step.page].keys() == {"lesson", "lesson_step"}


@pytest.mark.parametrize("page", needing_model(PARAMETERS))
def test_a_course_has_the_defaults_of_the_page(open_app, page):
    link, example = link_of(open_app(page)), Example(page, {})
    shared = {name: text for name, text in link.items() if name != "start_d"}
    assert shared == {name: as_text(example[name]) for name in shared}


def test_the_app_shows_a_course_file_and_follows_its_edits(open_app, tmp_path, monkeypatch):
    file = tmp_path / "week.toml"
    file.write_text(WEEK, encoding="utf-8")
    monkeypatch.setenv(COURSE_VARIABLE, str(file))
    app = open_app("lessons")
    click(app, "Start lesson 1")
    assert "Week 6: parsing, 1 of 3" in text_of(app)
    assert "2 parses" in text_of(app)

    file.write_text(WEEK.replace("set.d = 256", "set.d = 0"), encoding="utf-8")
    assert "week.toml, line " in text_of(open_app("lessons"))
