"""The scores of a pair: each kernel, the measures to judge them against, and the method that Tasks used."""

from collections.abc import Iterator
from typing import NamedTuple

from dtk_core.base.errors import DtkError
from dtk_core.encoding.encoder import Encoder
from dtk_core.experiments.tasks.methods import method_named
from dtk_core.experiments.tasks.sentences import Sentence, SentenceStore
from dtk_core.kernels.comparing import PairScores, compare_pair
from dtk_core.kernels.explain.calculation import number
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import mark_up
from dtk_core.kernels.records import RECORDS
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import ModelSpace, WordSpace
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, Group, Html, Table, Text
from dtk_core.scenes.compare.pair import Pair
from dtk_core.scenes.messages import error_blocks
from dtk_core.trees.tree import Tree


class Gauge(NamedTuple):
    key: str
    title: str
    """Markdown, as is the meaning."""
    value: float | None
    meaning: str
    note: str = ""
    moved: str = ""

    @property
    def block(self) -> Block:
        figure = "–" if self.value is None else f"{self.value:.3f}"
        bar = f'<div class="dtk-bar"><i style="width:{max(0.0, min(self.value or 0, 1)):.0%}"></i></div>'
        score = Html(f'<div class="dtk-score"><b>{figure}</b> <small>{self.note}</small>{bar}{self.moved}</div>')
        return Group([Text(self.title, meaning=self.meaning), score], f"score-{self.key}", None, width=176)


def scores_block(pair: Pair) -> Block:
    return Group(_score_blocks(pair), "compare-scores", "xsmall", is_row=True)


def raw_scores_block(pair: Pair) -> Block:
    rows = [
        [RECORDS[name].title, number(score.raw), f"{score.normalised:.3f}"]
        for name, score in _own_scores(pair).kernels.items()
        if score and RECORDS[name].counts_fragments
    ]
    return Table(["Kernel", "Raw score", "Normalised"], rows)


def _own_scores(pair: Pair) -> PairScores:
    trees = tuple(side.tree for side in pair.sides)
    return pair.worked_out(_scores, pair.marked, trees, tuple(pair.kernels.values()), pair.inputs.encoder)


def _score_blocks(pair: Pair) -> Iterator[Block]:
    (a, b), kernels, encoder = pair.sides, tuple(pair.kernels.values()), pair.inputs.encoder
    scores = before = _own_scores(pair)
    if a.heads or b.heads:
        before = pair.worked_out(_scores, (mark_up(a.tree), mark_up(b.tree)), None, kernels, encoder)
    if (method := pair.inputs["method"]) and method not in scores.kernels and pair.space is not None:
        sentences = tuple(Sentence("", side.tree, side.marked) for side in pair.sides)
        try:
            yield pair.worked_out(_method_gauge, method, sentences, kernels).block
        except DtkError as error:
            yield from error_blocks(error)
    yield from (gauge.block for gauge in _gauges(scores, encoder.d, before))


def _scores(
    space: WordSpace | None, marked: tuple[MarkedTree, MarkedTree], plain: tuple[Tree, Tree] | None,
    kernels: tuple[KernelSettings, ...], encoder: Encoder,
) -> PairScores:  # fmt: skip
    return compare_pair(marked, plain, {settings.kernel: settings for settings in kernels}, space, encoder)


def _method_gauge(
    space: WordSpace, name: str, pair: tuple[Sentence, Sentence], kernels: tuple[KernelSettings, ...]
) -> Gauge:
    method = method_named(name, {settings.kernel: settings for settings in kernels})
    store = SentenceStore(None if isinstance(space, ModelSpace) else space)
    score = float(method.measure.pair_scores([pair], store)[0])
    meaning = literal(f"{method.meaning} ({method.measure.made_with(store)})")
    return Gauge("method", f"**{method.title}**", score, meaning, "as on Tasks")


def _gauges(scores: PairScores, d: int, before: PairScores) -> Iterator[Gauge]:
    """`before` has the scores with the usual heads."""
    for name, score in scores.kernels.items():
        old, kernel = before.kernels[name], RECORDS[name]
        moved = f"{score.normalised - old.normalised:+.4f} by your heads" if score and old and score != old else ""
        value = score.normalised if score else None
        yield Gauge(name, f"**{kernel.title}**: {kernel.matches}", value, kernel.meaning, moved=moved)
    meaning = "The cosine of the sentences' average word vectors. It knows no syntax: a kernel must do better."
    yield Gauge("average", "Word average", scores.word_average, meaning)
    meaning = f"The cosine of the two trees packed into vectors of {d:,} numbers, as on the Decode page."
    yield Gauge("distributed", "Distributed trees", scores.distributed_tree, meaning)
