"""The causes that a failure can have. Each failure has exactly one."""

from dataclasses import dataclass
from enum import StrEnum


class Cause(StrEnum):
    """The values are written to saved runs."""

    NOT_IN_GRAMMAR = "not_in_grammar"
    TAG_LOST = "tag_lost"
    RULE_FILTERED = "rule_filtered"
    COMPLETE_PRUNED = "complete_pruned"
    INCOMPLETE_PRUNED = "incomplete_pruned"
    RERANKING = "reranking"
    BUDGET_SPENT = "budget_spent"
    NOT_REPRESENTABLE = "not_representable"
    NOT_IN_VOCABULARY = "not_in_vocabulary"
    ONLY_NOISE = "only_noise"
    VECTOR = "vector"
    OTHER_SETTINGS = "other_settings"
    OVERRULED = "overruled"

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    Cause.NOT_IN_GRAMMAR: "Rule or label not in the grammar",
    Cause.TAG_LOST: "Tag lost in a word cell",
    Cause.RULE_FILTERED: "Rule filtered by p",
    Cause.COMPLETE_PRUNED: "Complete item pruned by m",
    Cause.INCOMPLETE_PRUNED: "Incomplete item pruned by k",
    Cause.RERANKING: "Lost in final reranking",
    Cause.BUDGET_SPENT: "Budget spent",
    Cause.NOT_REPRESENTABLE: "Tree not representable",
    Cause.NOT_IN_VOCABULARY: "Word not in the vocabulary",
    Cause.ONLY_NOISE: "Nothing above the noise",
    Cause.VECTOR: "The vector is wrong",
    Cause.OTHER_SETTINGS: "Vector made with other settings",
    Cause.OVERRULED: "The grammar overruled the vector",
}


@dataclass(frozen=True)
class Diagnosis:
    """The first place where the gold derivation was lost. Numbers that do not apply to the cause are None."""

    cause: Cause
    start: int
    end: int
    """The cell: the words from `start` up to `end`."""
    rule: str
    """The rule or tag that was lost there."""
    explanation: str
    """The numbers in a sentence or two of plain text."""
    score: float | None = None
    threshold: float | None = None
    """What the score had to beat: the filter's threshold, or the score of `beaten_by`."""
    rank: int | None = None
    beaten_by: str | None = None

    def where(self, quoted: str) -> str:
        """A sentence about the cell, given its words. It is empty where the explanation says all there is to say."""
        if self.rule and self.cause != Cause.NOT_IN_VOCABULARY:
            return f"The gold tree's {self.rule} over {quoted} was lost."
        return f"The search stopped at {quoted}." * (self.cause == Cause.BUDGET_SPENT)
