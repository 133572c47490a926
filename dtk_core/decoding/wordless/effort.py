"""How far one round looks. Effort rises while rounds change nothing, and then falls back."""

import math
from typing import NamedTuple


class Effort(NamedTuple):
    beams: tuple[int, ...]
    """How many beginnings of rules are tried, by their number of children. Endings get several times as many."""
    cost_of_bare: float
    """What it costs a new phrase to leave a slot open."""
    clarity: float
    """Enough numbers are read for a word's energy to be this many times the variance of the noise."""
    trials: int
    """How many doubtful proposals are measured exactly."""
    daring: float
    """How much less likely a new node may make the forest."""
    is_thorough: bool = False
    """Whether to search the whole vocabulary, and to let a new phrase take children from another."""
    is_closing: bool = False
    """Whether it takes nearly all children to be found, and looks for the wide rules that join them."""
    is_flat: bool = False
    """Whether it looks for such a rule by the children's labels alone, and leaves their order to the links."""

    @property
    def beginnings(self) -> int:
        """How many beginnings of a spelled word are followed."""
        return 32 if self.is_thorough else 4

    @property
    def clears_words(self) -> bool:
        """Whether a word in a slot is worked out by least squares before it is spelled."""
        return self != EFFORTS[0]

    @property
    def legible(self) -> float:
        """In standard deviations: a word that can score no more is not worth spelling."""
        return 5.0 if self.is_thorough else 7.5


EFFORTS = (
    Effort((50, 45, 20), 0.0, 36, 10, 0.0),
    Effort((50, 80, 80, 40), 3.0, 64, 15, 0.0),
    Effort((80, 200, 400, 400, 200), math.inf, 48, 30, 0.0, is_closing=True),
    Effort((20, 100, 250, 400, 400, 300, 200), math.inf, 48, 10, 0.0, is_closing=True, is_flat=True),
    Effort((120, 250, 200, 100), 0.0, 200, 60, 1.0, is_thorough=True),
    Effort((120, 600, 1200, 2000, 2000, 1000, 500), 2.0, 48, 60, 0.0, is_closing=True),
    Effort((160, 600, 600, 400), 2.0, 1000, 150, 2.5, is_thorough=True),
    Effort((160, 1000, 3000, 6000, 8000, 8000, 4000, 2000), math.inf, 48, 100, 0.0, is_closing=True),
)
