"""The scores of a pair: each kernel, and the measures to judge them against."""

from collections.abc import Iterator
from typing import NamedTuple

from dtk_core.kernels.comparing import PairScores
from dtk_core.kernels.explain.calculation import number
from dtk_core.kernels.records import RECORDS


class Gauge(NamedTuple):
    key: str
    title: str
    """Markdown, as is the meaning."""
    value: float | None
    meaning: str
    note: str = ""
    moved: str = ""

    @property
    def html(self) -> str:
        figure = "–" if self.value is None else f"{self.value:.3f}"
        bar = f'<div class="dtk-bar"><i style="width:{max(0.0, min(self.value or 0, 1)):.0%}"></i></div>'
        return f'<div class="dtk-score"><b>{figure}</b> <small>{self.note}</small>{bar}{self.moved}</div>'


def gauges(scores: PairScores, d: int, before: PairScores | None = None) -> Iterator[Gauge]:
    """`before` has the scores with the usual heads."""
    for name, score in scores.kernels.items():
        old, kernel = (before or scores).kernels[name], RECORDS[name]
        moved = f"{score.normalised - old.normalised:+.4f} by your heads" if score and old and score != old else ""
        note = f"raw {number(score.raw)}" if score and kernel.counts_fragments else ""
        value = score.normalised if score else None
        yield Gauge(name, f"**{kernel.title}**: {kernel.matches}", value, kernel.meaning, note, moved)
    meaning = "The cosine of the sentences' average word vectors. It knows no syntax: a kernel must do better."
    yield Gauge("average", "Word average", scores.word_average, meaning)
    meaning = f"The cosine of the two trees packed into vectors of {d:,} numbers, as on the Decode page."
    yield Gauge("distributed", "Distributed trees", scores.distributed_tree, meaning)
