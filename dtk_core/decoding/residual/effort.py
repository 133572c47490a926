"""How far one round looks beyond the obvious. Effort rises while rounds find nothing, and then falls back to 0."""

from typing import NamedTuple


class Effort(NamedTuple):
    reach: float
    """The most that a run of children may cost."""
    widening: float
    """What it costs a run to grow e times as long."""
    runs_per_word: int
    least_weight: float
    least_gain: float
    """What a node must show to enter the pool."""
    margin: float
    """How far a label's gain may lie below that of the best label over the same children."""
    is_thorough: bool
    """Whether to read every frequency, and to try words again that have a tag."""
    retries: bool
    """Whether to try runs again that earlier rounds refuted."""
    any_label: bool
    """Whether a tag may head a phrase."""


EFFORTS = (
    Effort(2.6, 2.0, 8, 0.35, 0.0, 8, is_thorough=False, retries=False, any_label=False),
    Effort(4.0, 2.0, 8, 0.35, 0.0, 8, is_thorough=False, retries=False, any_label=False),
    Effort(5.5, 1.5, 12, 0.09, -0.5, 16, is_thorough=True, retries=True, any_label=False),
    Effort(7.0, 0.8, 18, 0.04, -1.0, 24, is_thorough=True, retries=False, any_label=False),
    Effort(8.5, 0.5, 27, 0.02, -1.5, 32, is_thorough=True, retries=True, any_label=True),
    Effort(10.0, 0.3, 40, 0.01, -2.0, 40, is_thorough=True, retries=False, any_label=True),
    Effort(11.5, 0.2, 60, 0.01, -2.5, 48, is_thorough=True, retries=False, any_label=True),
    Effort(13.0, 0.2, 90, 0.01, -3.0, 56, is_thorough=True, retries=False, any_label=True),
)
