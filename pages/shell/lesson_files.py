"""The lessons on offer: those of the course that `dtk app --course` names, and then our own."""

import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from dtk_core.base.errors import DtkError
from dtk_core.base.serving import COURSE_VARIABLE
from dtk_core.teaching.courses.lessons import Course, Lesson
from dtk_core.teaching.courses.reading import builtin_lessons, load_course


def course() -> Course | DtkError | None:
    """Read again whenever its file changes, so that a lecturer sees each edit."""
    if path := os.environ.get(COURSE_VARIABLE):
        return _course(path, Path(path).stat().st_mtime_ns if Path(path).exists() else 0)
    return None


def course_lessons() -> tuple[Lesson, ...]:
    return own.lessons if isinstance(own := course(), Course) else ()


def lessons() -> dict[str, Lesson]:
    return {lesson.name: lesson for lesson in (*course_lessons(), *builtin_lessons())}


@lru_cache(1)
def _course(path: str, changed: int) -> Course | DtkError:
    try:
        found = load_course(path)
    except DtkError as error:
        return error.with_traceback(None)
    return replace(found, lessons=tuple(replace(lesson, name=f"course-{lesson.name}") for lesson in found.lessons))
