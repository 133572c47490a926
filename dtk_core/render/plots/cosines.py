"""A plot of each sentence's F1 against its given vector's cosine to the gold vector."""

import math
from collections.abc import Iterator
from dataclasses import replace

from dtk_core.experiments.reconstruction.cosines import TITLE, Cosines
from dtk_core.experiments.review.table import Table
from dtk_core.experiments.systems.comparison import SystemComparison
from dtk_core.render.sketch import Sketch

_WIDTH, _LEFT, _RIGHT, _TOP, _FLOOR, _SMALL = 480, 40, 466, 44, 254, 11
_MOST_DOTS = 600


def cosine_figures(comparison: SystemComparison) -> Iterator[tuple[Table, Sketch]]:
    """For each system that decoded given vectors."""
    for number, (run, title) in enumerate(zip(comparison.runs, comparison.titles, strict=True), 1):
        if cosines := Cosines(run.sentences, {index: result.score for index, result in run.results.items()}):
            table = cosines.table()
            if comparison.runs[1:]:
                table = replace(table, name=f"{table.name}-{number}", title=f"{table.title}: {title}")
            yield table, cosine_plot(cosines)


def cosine_plot(cosines: Cosines) -> Sketch:
    """A dot for each sentence, a line through the bands, and a dashed one at the mean vector's cosine."""
    sketch, whole = Sketch(TITLE, _WIDTH, _FLOOR + 44), cosines.whole
    low = min(math.floor(5 * whole.low), 0)

    def place(cosine: float, f1: float) -> tuple[float, float]:
        return _LEFT + (_RIGHT - _LEFT) * (5 * cosine - low) / (5 - low), _FLOOR - (_FLOOR - _TOP) * f1

    sketch.text(8, _TOP - 14, "F1 (%)")
    for f1 in range(0, 101, 20):
        sketch.line([place(low / 5, f1 / 100), place(1, f1 / 100)], "grey", 0.3)
        sketch.text(_LEFT - 6, place(0, f1 / 100)[1] + 4, str(f1), "end", _SMALL)
    for fifths in range(low, 6):
        sketch.text(place(fifths / 5, 0)[0], _FLOOR + 16, f"{fifths / 5:g}", "middle", _SMALL)
    sketch.text((_LEFT + _RIGHT) / 2, _FLOOR + 36, "Cosine to the gold vector (a dot for each sentence)", "middle")
    for _, cosine, _, score in cosines.points[:: -(-len(cosines.points) // _MOST_DOTS)]:
        x, y = place(cosine, score.f1)
        sketch.box(x - 2, y - 2, 4, 4, "blue", 0.6)
    sketch.line([place(band.cosine, band.score.f1) for band in cosines.bands], "orange", 2)
    if whole.mean_cosine is not None:
        x = place(max(whole.mean_cosine, low / 5), 0)[0]
        sketch.line([(x, _TOP - 6), (x, _FLOOR)], "grey", 1.5, 5)
        sketch.text(min(max(x, 110), _RIGHT - 30), _TOP - 12, "mean vector", "middle", _SMALL)
    return sketch
