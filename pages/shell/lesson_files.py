"""Lessons are data: each file in `assets/lessons/` is a title, a summary and steps that set up a real page.

A step's `set` holds link parameters, on top of the lesson's own `set`; all others are at their defaults.
A file is named by its place in the list and by its name in links, as in `2-telescope.toml`.
"""

import re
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
    subject: str
    """What is scrolled into view under the text: top, chart, cell, passes, tabs, view, scores, trees or calculation."""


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
    return Lesson(name, data["title"], data["summary"], tuple(_step(step, data) for step in data["steps"]))


def _step(step: dict[str, Any], lesson: dict[str, Any]) -> Step:
    page, values = step.get("page", lesson["page"]), lesson.get("set", {}) | step.get("set", {})
    in_cell = re.search(r"(at|open)\d", values.get("step", ""))
    usual = {"decode": "chart", "parse": "chart", "encode": "view", "compare": "scores"}.get(page, "top")
    return Step(page, " ".join(step["text"].split()), values, step.get("subject", "cell" if in_cell else usual))
