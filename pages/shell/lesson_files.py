"""Lessons are data: each file in `assets/lessons/` is a title, a summary and steps that set up a real page.

A step's `set` holds link parameters, on top of the lesson's own `set`; all others are at their defaults.
A file is named by its place in the list and by its name in links, as in `2-telescope.toml`.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pages.shell.assets import ASSETS


@dataclass(frozen=True)
class Step:
    page: str
    text: str
    """Markdown."""
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    summary: str
    steps: tuple[Step, ...]


@cache
def lessons() -> dict[str, Lesson]:
    files = sorted((ASSETS / "lessons").glob("*.toml"))
    found = [_lesson(file.stem.partition("-")[2], tomllib.loads(file.read_text(encoding="utf-8"))) for file in files]
    return {lesson.name: lesson for lesson in found}


def _lesson(name: str, data: dict[str, Any]) -> Lesson:
    steps = tuple(
        Step(step.get("page", data["page"]), " ".join(step["text"].split()), data.get("set", {}) | step.get("set", {}))
        for step in data["steps"]
    )
    return Lesson(name, data["title"], data["summary"], steps)
