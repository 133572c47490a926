"""The chart filled again over a forest, with every tree scored by its probability and by its distance to the vector."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.decoding.pcfg.chart import Chart, Forest, Item, Way
from dtk_core.decoding.pcfg.subtrees import Row, Subtrees, total_of
from dtk_core.encoding.space import Vectors
from dtk_core.trees.grammars.rule_counts import WORD_MARK

BEAM = 2


class Scored(NamedTuple):
    """A symbol's tree, or the children that a state has so far."""

    score: float
    log_probability: float
    row: Row


def rescore(
    chart: Chart,
    forest: Forest,
    terminals: Sequence[str],
    subtrees: Subtrees,
    target_for: Callable[[int, int], Vectors] | None,
    weight: float,
    progress: Progress = ignore_progress,
) -> dict[Item, list[Scored]]:
    """Each item's best few by log p − weight · ‖target − DT(tree)‖², where each cell has a target of its own."""
    labels = chart.model.labels
    kept: dict[Item, list[Scored]] = defaultdict(list)
    misfits: dict[Row, float] = {}

    def built(item: Item, way: Way) -> Iterator[tuple[float, Row]]:
        label = labels[item.target] if item.target < len(labels) else None
        if way.child is None:
            tag = None if label is None or label.startswith(WORD_MARK) else label
            yield way.log_probability, (subtrees.word(terminals[item.start], tag),)
            return
        for rank, begun in enumerate(kept[way.begun] if way.begun else [Scored(0.0, 0.0, ())]):
            for child in kept[way.child][: BEAM - rank]:
                row = begun.row + child.row
                log_probability = way.log_probability + begun.log_probability + child.log_probability
                yield log_probability, row if label is None else (subtrees.phrase(label, row),)

    def fill(item: Item, target: Vectors | None) -> None:
        rivals: dict[Row, float] = {}
        for way in forest[item]:
            for log_probability, row in built(item, way):
                rivals[row] = max(log_probability, rivals.get(row, log_probability))
        for row in rivals.keys() - misfits.keys():
            total = total_of(row)
            # ‖target − total‖², less the part that all of the cell's trees share.
            misfits[row] = 0.0 if target is None else weight * float(total @ total - 2 * (total @ target))
        scored = [
            Scored(log_probability - misfits[row], log_probability, row) for row, log_probability in rivals.items()
        ]
        kept[item] = sorted(scored, key=lambda each: -each.score)[:BEAM]

    # From right to left, so that the rules begun at one word can be forgotten at the next.
    order = sorted(forest, key=lambda item: (-item.start, item.end, item.target >= len(labels), -chart.score(item)))
    for (start, end), cell in groupby(order, lambda item: item[:2]):
        progress(chart.length - start, chart.length)
        if end == start + 1:
            subtrees.forget_rows()
        items, target = list(cell), target_for(start, end) if target_for else None
        misfits.clear()
        symbols = [item for item in items if item.target < len(labels)]
        # A unary rule may stand over a symbol that comes later in this order.
        late = [
            item
            for place, item in enumerate(symbols)
            if any(way.child in symbols[place:] for way in forest[item] if not way.begun)
        ]
        for item in (*symbols, *late, *items[len(symbols) :]):
            fill(item, target)
    return kept
