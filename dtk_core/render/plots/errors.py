"""Plots of an error analysis, to print: what each kind of error costs, a rate by length, and confused labels."""

import math
from collections.abc import Sequence

from dtk_core.experiments.review.table import Number, Table
from dtk_core.experiments.systems.comparison import SystemComparison
from dtk_core.render.palette import TONES
from dtk_core.render.sketch import FONT_SIZE, Sketch
from dtk_core.render.svg import text_width

_WIDTH, _MARGIN, _ROW, _SMALL = 480, 8, 18, 11
_DASHES = (0, 7, 2, 12, 4, 1)
"""So that lines differ in grey print too."""
_HEADING_CHARACTERS = 10


def kinds_plot(comparison: SystemComparison) -> Sketch:
    costs = [{kind: 100 * cost for kind, cost in system.costs.items()} for system in comparison.systems]
    kinds = {kind for each in costs for kind, cost in each.items() if cost}
    ranked = sorted(kinds, key=lambda kind: (-sum(each.get(kind, 0) for each in costs), kind))
    bar, top = 15 if len(costs) == 1 else 11, _legend_height(comparison)
    step, title = bar * len(costs) + 7, f"Cost in points of {comparison.systems[0].rates.main_title}"
    floor = top + step * len(ranked)
    sketch = Sketch(f"{title}, by kind of error", _WIDTH, floor + 24)
    left = max((text_width(kind, FONT_SIZE) for kind in ranked), default=0) + 2 * _MARGIN
    scale = (_WIDTH - left - 36) / (max((cost for each in costs for cost in each.values()), default=0) or 1)
    for row, kind in enumerate(ranked):
        sketch.text(left - _MARGIN, top + row * step + bar * len(costs) / 2 + 4, kind, "end")
        for number, each in enumerate(costs):
            cost, y = each.get(kind, 0), top + row * step + number * bar
            sketch.box(left, y, cost * scale, bar - 1, TONES[number])
            sketch.text(left + cost * scale + 4, y + bar / 2 + 3.5, f"{cost:.1f}", size=_SMALL)
    sketch.line([(left, top - 3), (left, floor - 4)], "grey", 1)
    sketch.text((left + _WIDTH) / 2, floor + 14, title, "middle")
    for number, (y, name) in enumerate(_legend(comparison)):
        sketch.box(left, y - 10, 11, 11, TONES[number])
        sketch.text(left + 17, y, name, size=_SMALL + 1)
    return sketch


def length_plot(comparison: SystemComparison) -> Sketch:
    bands, rates = comparison.systems[0].by_length, [system.rates for system in comparison.systems]
    lines = [[100 * each.value(each.main, indexes) for indexes in bands.values()] for each in rates]
    least = min(map(min, lines))
    tick = next(step for step in (1, 2, 5, 10, 20) if 100 - least <= 6 * step)
    low, top, left = min(least // tick * tick, 100 - tick), _legend_height(comparison) + _ROW + 6, 40
    floor, step = top + 220, (_WIDTH - left - _MARGIN) / len(bands)
    sketch = Sketch(f"{rates[0].main_title} by length", _WIDTH, floor + 56)

    def height_of(value: float) -> float:
        return floor - (floor - top) * (value - low) / (100 - low)

    sketch.text(_MARGIN, top - 12, f"{rates[0].main_title} (%)")
    for value in range(int(low), 101, tick):
        sketch.line([(left, height_of(value)), (_WIDTH - _MARGIN, height_of(value))], "grey", 0.3)
        sketch.text(left - 6, height_of(value) + 4, str(value), "end", _SMALL)
    places = [left + (at + 0.5) * step for at in range(len(bands))]
    for x, (band, indexes) in zip(places, bands.items(), strict=True):
        words = band.removesuffix(" words").replace(" to ", "–").replace("over ", ">")
        sketch.text(x, floor + 16, words, "middle", min(_SMALL, step / 3.2))
        sketch.text(x, floor + 29, f"({len(indexes):,})", "middle", min(_SMALL - 1, step / 3.6))
    sketch.text((left + _WIDTH) / 2, floor + 48, "Length in words (number of sentences)", "middle")
    for number, values in enumerate(lines):
        points = [(x, height_of(value)) for x, value in zip(places, values, strict=True)]
        sketch.line(points, TONES[number], 2, _DASHES[number])
        for x, y in points:
            sketch.box(x - 2.5, y - 2.5, 5, 5, TONES[number])
    for number, (y, name) in enumerate(_legend(comparison)):
        sketch.line([(left, y - 4), (left + 26, y - 4)], TONES[number], 2, _DASHES[number])
        sketch.text(left + 32, y, name, size=_SMALL + 1)
    return sketch


def confusion_plot(table: Table) -> Sketch:
    """Mistakes are shaded by their number, and the diagonal is grey."""
    labels = [_clipped(label) for label in table.header[1:]]
    counts = [[int(cell.value or 0) for cell in row if isinstance(cell, Number)] for row in table.rows]
    columns = zip(labels, zip(*counts, strict=True), strict=True)
    widths = [max(text_width(text, _SMALL) for text in (label, f"{max(own):,}", "000")) + 6 for label, own in columns]
    left, top = max(text_width(label, _SMALL) for label in labels) + 2 * _MARGIN, 42
    sketch = Sketch(table.title, left + sum(widths) + _MARGIN, top + _ROW * len(labels) + _MARGIN)
    most = max((it for a, row in enumerate(counts) for b, it in enumerate(row) if a != b), default=0) or 1
    sketch.text(left + sum(widths) / 2, 16, "The system's", "middle")
    sketch.text(left - _MARGIN, top - 6, "Gold", "end")
    for at, (label, width) in enumerate(zip(labels, widths, strict=True)):
        x = left + sum(widths[:at])
        sketch.text(x + width / 2, top - 6, label, "middle", _SMALL)
        sketch.text(left - _MARGIN, top + at * _ROW + 13, label, "end", _SMALL)
        for row, times in enumerate(each[at] for each in counts):
            shade = ("grey", 0.3) if row == at else ("red", 0.6 * math.sqrt(times / most))
            sketch.box(x, top + row * _ROW, width - 1, _ROW - 1, *(shade if times else ("grey", 0.07)))
            if times:
                sketch.text(x + width / 2, top + row * _ROW + 13, f"{times:,}", "middle", _SMALL)
    return sketch


def _clipped(label: str) -> str:
    return label if len(label) <= _HEADING_CHARACTERS else f"{label[: _HEADING_CHARACTERS - 1]}…"


def _legend(comparison: SystemComparison) -> Sequence[tuple[float, str]]:
    titles = comparison.titles if len(comparison.titles) > 1 else ()
    return [(_MARGIN + 10 + number * _ROW, title) for number, title in enumerate(titles)]


def _legend_height(comparison: SystemComparison) -> float:
    return _MARGIN + 4 + _ROW * len(_legend(comparison))
