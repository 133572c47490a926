"""A course is lessons, and a lesson is steps: each a text, and an example on one of the app's pages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from dtk_core.base.errors import InputError, Notice
from dtk_core.teaching.courses.example import Example
from dtk_core.teaching.questions.question import Question

SUBJECTS = ("top", "chart", "cell", "passes", "tabs", "view", "scores", "trees", "calculation")
_STOPS = (".", "?", "!", ":")
GRID = {"d": (64, 128, 256, 1024, 8192), "p": (1.25, 2.0, 4.0, 10.0)}


@dataclass(frozen=True)
class Step:
    page: str
    text: str
    """Markdown."""
    values: Mapping[str, Any]
    """Link parameters; all others are at their defaults."""
    subject: str
    """What is scrolled into view under the text."""
    title: str
    grid: Mapping[str, tuple[float, ...]]
    """Where a site's sliders stop, beside the step's own values."""
    placed: Callable[[InputError], InputError] = field(compare=False, repr=False)
    """Gives a fault of this step its file and line."""
    question: Question | None = None

    @property
    def example(self) -> Example:
        return Example(self.page, self.values)


@dataclass(frozen=True)
class Lesson:
    name: str
    """As links spell it."""
    title: str
    summary: str
    steps: tuple[Step, ...]
    gallery: bool = False
    """Its steps are examples to pick from, in any order."""
    is_homework: bool = False

    @property
    def questions(self) -> list[Question]:
        return [step.question for step in self.steps if step.question]

    def heading(self, number: int) -> str:
        """What stands before the text of a step, counted from 1."""
        place = f"{self.title}{'' if self.title.endswith(_STOPS) else ','} {number} of {len(self.steps)}."
        own = self.steps[number - 1].title
        own += "." * (bool(own) and not own.endswith(_STOPS))
        return own if own and self.gallery else f"{place} {own}".strip()


@dataclass(frozen=True)
class Course:
    title: str
    summary: str
    lessons: tuple[Lesson, ...]
    front: Step | None = None
    """An example for a site's first page."""
    app: str = ""
    """Where a site's links to the app lead. Without it, a site has none."""
    notices: tuple[Notice, ...] = ()
