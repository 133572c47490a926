"""A run's figures as tables of text, for the command, the page and the report."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from dtk_core.experiments.reconstruction.results import Note
from dtk_core.experiments.reconstruction.summary import MEASURES
from dtk_core.experiments.review.findings import Findings
from dtk_core.trees.scoring.scores import Score


class Table(NamedTuple):
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]


def measures_table(findings: Findings) -> Table:
    summary = findings.summary
    rows: list[tuple[str, ...]] = [
        (title, f"{summary.rate(name):.1%}", "{:.1%} to {:.1%}".format(*summary.interval(name)))
        for name, title in MEASURES.items()
    ]
    return Table((f"{summary.score.sentences:,} sentences", "Rate", "95% interval"), rows)


def breakdown_tables(findings: Findings, notes: Mapping[int, Note]) -> list[Table]:
    """Those of the counts that have rows, then the tables by length and by label."""
    summary = findings.summary
    sentences = Counter(kind for result in findings.results.values() for kind in set(result.errors or ()))
    tags = findings.groups("tag", notes)
    tables = [
        Table(
            ("Kind of error", "Errors", "Sentences"),
            [(kind.description, f"{count:,}", f"{sentences[kind]:,}") for kind, count in summary.errors.most_common()],
        ),
        Table(("Cause", "Sentences"), [(it.description, f"{count:,}") for it, count in summary.causes.most_common()]),
        Table(
            ("Your tag", "Sentences", "Failed"),
            [(tag.name, f"{len(tag.failed + tag.exact):,}", f"{len(tag.failed):,}") for tag in tags],
        ),
        Table(
            ("Length", "Sentences", "Exact", "Precision", "Recall", "F1"),
            [(name, f"{it.sentences:,}", f"{it.exact:.1%}", *_rates(it)) for name, it in findings.by_length.items()],
        ),
        Table(
            ("Label", *findings.sides, "Precision", "Recall", "F1"),
            [
                (label, f"{it.gold_brackets:,}", f"{it.found_brackets:,}", *_rates(it))
                for label, it in findings.by_label.items()
            ],
        ),
    ]
    return [table for table in tables[:-2] if table.rows] + tables[-2:]


def _rates(score: Score) -> tuple[str, ...]:
    wholes = (score.found_brackets, score.gold_brackets, score.found_brackets + score.gold_brackets)
    rates = (score.precision, score.recall, score.f1)
    return tuple(f"{rate:.1%}" if whole else "–" for rate, whole in zip(rates, wholes, strict=True))
