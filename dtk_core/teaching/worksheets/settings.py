"""What goes on a worksheet."""

from dataclasses import dataclass

from dtk_core.base.limits import Limit
from dtk_core.base.settings import Choice, Setting, check_fields, declare
from dtk_core.charts.written import LAYOUT

SENTENCES = Limit(30, "sentences on a worksheet")
RULES = Limit(150, "rules to print on a worksheet")
WORDS = Limit(30, "words in a worksheet's sentence")
CHART_WORDS = Limit(10, "words in a worksheet's chart")

EXERCISE = Choice("exercise", "chart", {
    "chart": "Fill a chart", "readings": "Draw the readings", "probabilities": "Work out probabilities",
    "heads": "Mark heads", "kernel": "Count shared fragments",
})  # fmt: skip
GIVEN = Choice(
    "cells given", "none", {"none": "None", "words": "Over the words", "half": "Half"},
    "Which cells of a chart are filled already. With half, the seed picks them.",
)  # fmt: skip
SEED = Setting(
    "seed", "seed", 0, 0, 1_000_000,
    "At 0, the sheet has your sentences. Any other number gives a variant: new sentences from the grammar, as long as "
    "yours and, where it can, with as many readings.",
)  # fmt: skip
VARIANTS = Setting("variants", "variants", 1, 1, 500, "How many sheets go into the file. Each takes the next seed.")
COUNT = Setting(
    "count", "count", 0, 0, SENTENCES.most,
    "How many sentences the sheet has. With 0, it has all of yours, or 3 that the grammar makes.",
)  # fmt: skip


@dataclass(frozen=True)
class SheetSettings:
    exercises: tuple[str, ...] = ()
    """With none, those that suit each sentence."""
    given: str = declare(GIVEN)
    layout: str = declare(LAYOUT)
    seed: int = declare(SEED)
    variants: int = declare(VARIANTS)
    count: int = declare(COUNT)

    def __post_init__(self) -> None:
        check_fields(self)
        for exercise in self.exercises:
            EXERCISE.check(exercise)
