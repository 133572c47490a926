"""Where a visitor is on a review screen. There is one for a run's failures, and one for a comparison."""

from typing import Any

from pages.shell.slots import InputSlot, Slot
from pages.views.runs.opened import OpenRun

PILE = InputSlot("pile", "")
LINE = Slot[list[Any]]("line of the verdict", ["", 0, "", 0])
"""A run's key, a sentence's index, the screen, and the place of the line whose words the trees show."""
IS_WHOLE = InputSlot("trees are whole", False)
WORKED_ON = Slot[list[Any]]("sentence last tagged or noted", [])
"""A run's key, a sentence's index, and the filters and group under which it was on show."""
_SENTENCE = InputSlot[list[Any]]("sentence on show", ["", -1])
"""A run's key and a sentence's index."""


def sentence_on_show(run: OpenRun, screen: str) -> int | None:
    key, index = _sentence_slot(screen).get()
    return index if key == run.key and index >= 0 else None


def move_to(run: OpenRun, screen: str, index: int) -> None:
    """-1 is the start of the list."""
    _sentence_slot(screen).set([run.key, index])


def _sentence_slot(screen: str) -> InputSlot[list[Any]]:
    return _SENTENCE if screen == "failures" else _SENTENCE.of(screen)
