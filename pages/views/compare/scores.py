"""The scores: each kernel, the measures to judge them against, and the method of a pair that came from Tasks."""

import streamlit as st

from dtk_core.experiments.tasks.methods import METHOD_TITLES, method_named
from dtk_core.experiments.tasks.sentences import Sentence, SentenceStore
from dtk_core.kernels.comparing import PairScores
from dtk_core.kernels.markup import mark_up
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import ModelSpace, WordSpace
from dtk_core.render.scenes.scores import Gauge, gauges
from pages.shell.parameters import current_encoder
from pages.shell.safe_text import errors_shown, literal
from pages.shell.state import choice_param
from pages.views.compare.state import Side, remembered, scores_of

METHOD = choice_param("method", ("", *METHOD_TITLES), "")
"""One of the Tasks page's, to score beside the kernels."""


def show_scores(sides: tuple[Side, Side], kernels: tuple[KernelSettings, ...], space: WordSpace | None) -> None:
    a, b = sides
    encoder = current_encoder()
    scores: PairScores = remembered(scores_of, space, a.marked, b.marked, (a.tree, b.tree), kernels, encoder)
    before = scores
    if a.heads.get() or b.heads.get():
        before = remembered(scores_of, space, mark_up(a.tree), mark_up(b.tree), None, kernels, encoder)
    with st.container(key="compare-scores", horizontal=True, gap="xsmall"):
        if METHOD.get() and METHOD.get() not in scores.kernels and space is not None:
            with errors_shown():
                pair = tuple(Sentence("", side.tree, side.marked) for side in sides)
                own, meaning = remembered(_method_score, space, METHOD.get(), pair, kernels)
                _show_score(Gauge("method", f"**{METHOD_TITLES[METHOD.get()]}**", own, literal(meaning), "as on Tasks"))
        for gauge in gauges(scores, encoder.d, before):
            _show_score(gauge)


def _method_score(
    space: WordSpace, name: str, pair: tuple[Sentence, Sentence], kernels: tuple[KernelSettings, ...]
) -> tuple[float, str]:
    method = method_named(name, {settings.kernel: settings for settings in kernels})
    store = SentenceStore(None if isinstance(space, ModelSpace) else space)
    return float(method.measure.pair_scores([pair], store)[0]), f"{method.meaning} ({method.measure.made_with(store)})"


def _show_score(gauge: Gauge) -> None:
    with st.container(key=f"score-{gauge.key}", gap=None, width=176):
        st.markdown(gauge.title, help=gauge.meaning)
        st.html(gauge.html)
