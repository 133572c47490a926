"""All that the chart player says or does differently for one algorithm. The player itself knows none by name."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Narration:
    """Texts are plain, with {names} that the player fills in."""

    pseudocode: Mapping[str, str]
    """By line, of: begin, span, tags, join, filter, score, unary, weigh, keep, answer."""
    opening: str
    """The caption under the empty chart."""
    reasons: Mapping[str, str]
    """Why a candidate met its fate, by fate; "kept dotted" and the like for incomplete items, "unscored" for one
    without numbers, and "close" to add where noise could explain a miss. They may name the candidate's {score},
    {ruleScore}, {threshold}, {rank}, {kind} and {note}."""
    key: tuple[str, ...] = ()
    """Notes on reading the chart."""
    columns: tuple[str, str] = ("", "score")
    """The headings over a candidate's rule score and its score."""
    headline: str = "score"
    """Which of the two a cell shows: "score" or "ruleScore"."""
    scored_lines: tuple[str, ...] = ("tags", "filter", "score", "unary", "keep")
    """The lines by which a candidate's numbers are known."""
    dotted: bool = False
    """Whether all children but the last come from one incomplete item."""
    passes: bool = False
    """Whether the chart is filled again and again, each time nearer the answer."""
    exhaustive: bool = False
    """Whether a cell keeps every label, not the best few. Scores are then base-10 logarithms of probabilities."""
