"""The settings that steer a search."""

from dataclasses import dataclass

from dtk_core.base.limits import Limit
from dtk_core.base.settings import Setting, Switch, check_fields, declare

PCFG_WORDS = Limit(120, "words for the PCFG decoder", "The residual decoder takes longer sentences")
FILTER = Setting(
    "p", "rule filter", 2.0, 1.0, 100.0,
    "A rule is tried only if it scores at least 1/p of what a rule of the gold tree should. "
    "A higher p lets through more true rules, and more false ones.",
    steps=(1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 6.0, 10.0, 100.0),
)  # fmt: skip
BEAM = Setting(
    "m", "trees per cell", 2, 1, 16,
    "How many subtrees each cell keeps. With more, the gold tree is lost less often, and decoding takes longer.",
)  # fmt: skip
INCOMPLETE_BEAM = Setting(
    "k", "incomplete items per cell", 4, 1, 32,
    "How many half-finished rules a cell of CYK+ keeps; over a single word it keeps all. "
    "As printed, the paper keeps m.",
    link="k", overruled_by="as_printed",
)  # fmt: skip
BUDGET = Setting(
    "budget", "budget", 1.0, 0.01, 100.0,
    "How much work a decoder may do before it settles for the best it has, as a multiple of the usual amount.",
    steps=(0.01, 0.05, 0.1, 0.2, 0.4, 1.0, 2.0),
)  # fmt: skip
TRUST = Setting(
    "trust", "trust", 1.0, 0.0, 100.0,
    "How much the vector counts against the grammar's probabilities. At 0 the grammar decides alone. "
    "At 1, the nearer the vector is to some parse, the more it counts. That suits exact and predicted vectors alike.",
    steps=(0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 100.0),
)  # fmt: skip
NOISE = Setting(
    "noise", "noise", 0.0, 0.0, 4.0,
    "Moves the vector in a random direction by this share of its own length. "
    "This does not imitate a model's errors, which are not random and do far more harm.",
    steps=(0.0, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0),
)  # fmt: skip
AS_PRINTED = Switch(
    "As printed in the paper", False,
    "Turns off our two departures: reranking by distance to the vector, and CYK+'s own beam for incomplete items.",
    "as printed",
)  # fmt: skip
ROOT_VARIETY = Switch(
    "Keep other roots", True,
    "Each cell also keeps trees whose root differs from its best tree's, in case a larger rule needs one.",
    "no other roots",
)  # fmt: skip
RERANK = Switch(
    "Rerank the last cell", True,
    "Encodes each tree of the last cell again, and picks the one that matches the vector best.",
    "no reranking",
)  # fmt: skip


@dataclass(frozen=True)
class SearchSettings:
    """Each decoder's record names the ones that it reads."""

    p: float = declare(FILTER)
    m: int = declare(BEAM)
    incomplete_beam: int = declare(INCOMPLETE_BEAM)
    as_printed: bool = declare(AS_PRINTED)
    root_variety: bool = declare(ROOT_VARIETY)
    rerank: bool = declare(RERANK)
    budget: float = declare(BUDGET)
    trust: float = declare(TRUST)

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def incomplete_items(self) -> int:
        """How many a cell of CYK+ keeps."""
        return self.m if self.as_printed else self.incomplete_beam
