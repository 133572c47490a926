"""Textbook CKY. One recurrence counts the parses, finds the best, or sums them all: only the semiring differs."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.charts.normal_form import NormalForm, NormalRule
from dtk_core.charts.semirings import Semiring

FEW_LABELS = 32
"""Where the rules allow many more labels than a cell holds, it is quicker to go through the cell."""
Cell = dict[str, Any]
"""A value for each label that covers the cell's words."""
Step = tuple[NormalRule, int, Any]
"""One way to build a label: its rule, where its second child begins, and the value of that way."""


class Chart(NamedTuple):
    cells: dict[tuple[int, int], Cell]
    before_unary: dict[tuple[int, int], Cell]


def fill_chart(
    words: Sequence[str],
    rules: NormalForm,
    semiring: Semiring,
    watch: Callable[[int, int, list[Step], Cell], None] | None = None,
    progress: Progress = ignore_progress,
) -> Chart:
    """cell[i, j][A] = ⊕ over rules A → B C and splits k of weight(A → B C) × cell[i, k][B] × cell[k, j][C]."""
    plus, weight, chains_over = semiring
    cells, before_unary = chart = Chart({}, {})
    for start, end in spans(len(words), progress):
        if end - start == 1:
            steps = [(rule, end, weight(rule)) for rule in rules.lexical.get(words[start], ())]
        else:
            steps = [
                (rule, split, weight(rule) * left_value * right[c])
                for split in range(start + 1, end)
                if (right := cells[split, end])
                for b, left_value in cells[start, split].items()
                if (after_b := rules.binary.get(b))
                for c in (after_b if len(after_b) <= len(right) + FEW_LABELS else right)
                if c in right and c in after_b
                for rule in after_b[c]
            ]
        built = before_unary[start, end] = {}
        for rule, _, value in steps:
            built[rule.parent] = plus(built.get(rule.parent, 0), value)
        # A unary chain A → … → B stands for the rules of the normal form that A has taken over from B.
        cell = cells[start, end] = dict(built)
        for b in [label for label in built if label in chains_over]:
            for a, chain_value in chains_over[b].items():
                cell[a] = plus(cell.get(a, 0), chain_value * built[b])
        if watch:
            watch(start, end, steps, cell)
    return chart


def spans(length: int, progress: Progress = ignore_progress) -> Iterator[tuple[int, int]]:
    """Shortest first, so that both parts of any split are ready."""
    for width in range(1, length + 1):
        for start in range(length - width + 1):
            progress(width - 1, length)
            yield start, start + width
