"""The settings that steer a search."""

from dataclasses import dataclass

from dtk_core.base.settings import Setting

DECODERS = ("cyk", "cyk-debinarized", "cyk+", "residual")
BINARY_DECODERS = ("cyk", "cyk-debinarized")
"""These expect a vector that was encoded with `binarize=True`."""

FILTER = Setting(
    "p", "rule filter", 2.0, 1.0, 100.0,
    "A rule is tried only if it scores at least 1/p of what a rule of the tree should. "
    "Higher lets through more true rules, and more false ones.",
)  # fmt: skip
BEAM = Setting(
    "m", "trees per cell", 2, 1, 16,
    "How many partial trees each cell keeps. More give the right one a better chance to survive, and take longer.",
)  # fmt: skip
INCOMPLETE_BEAM = Setting(
    "k", "incomplete items per cell", 4, 1, 32,
    "How many half-finished rules each cell of CYK+ keeps. As printed, the paper keeps m.",
)  # fmt: skip
BUDGET = Setting(
    "budget", "budget", 1.0, 0.01, 100.0,
    "How much work a decoder may do before it settles for the best it has, as a multiple of the usual amount.",
)  # fmt: skip
NOISE = Setting(
    "noise", "noise", 0.0, 0.0, 4.0,
    "Moves the vector in a random direction by this share of its own length, as a learned model's errors would.",
)  # fmt: skip


@dataclass(frozen=True)
class SearchSettings:
    """`budget` bounds every decoder; the rest steer only the paper's three."""

    p: float = FILTER.default
    m: int = BEAM.default
    incomplete_beam: int = INCOMPLETE_BEAM.default
    as_printed: bool = False
    root_variety: bool = True
    rerank: bool = True
    budget: float = BUDGET.default

    def __post_init__(self) -> None:
        for name, setting in (("p", FILTER), ("m", BEAM), ("incomplete_beam", INCOMPLETE_BEAM), ("budget", BUDGET)):
            object.__setattr__(self, name, setting.check(getattr(self, name)))
