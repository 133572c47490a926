"""Figures for the similarity and classification tasks."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from dtk_core.experiments.tasks.methods import Method
from dtk_core.experiments.tasks.similarity import SimilarityResult
from dtk_core.experiments.tasks.statistics import Confusion, Estimate
from dtk_core.render.palette import colour, plotly_text, sequential

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_LOOKS = {"kernel": ("blue", "circle"), "ablation": ("orange", "diamond"), "baseline": ("grey", "square")}
_MOST_POINTS = 3000
_MOST_WRITTEN_CLASSES = 14


def interval_figure(methods: Sequence[Method], estimates: Mapping[str, Estimate], axis: str, dark: bool) -> Figure:
    """A dot for each method, with its interval as a bar."""
    from plotly import graph_objects as go

    figure = go.Figure()
    for kind, (tone, symbol) in _LOOKS.items():
        shown = [one for one in methods if one.kind == kind and estimates[one.name].value is not None]
        value, low, high = np.array([estimates[one.name] for one in shown], float).reshape(-1, 3).T
        figure.add_scatter(
            x=value, y=[one.title for one in shown], name=kind, mode="markers",
            marker={"color": colour(tone, dark), "symbol": symbol, "size": 11},
            error_x={"array": high - value, "arrayminus": value - low, "color": colour(tone, dark), "width": 0},
            hovertemplate="%{y}: %{x:.3f}<extra></extra>",
        )  # fmt: skip
    figure.update_yaxes(categoryorder="array", categoryarray=[one.title for one in reversed(methods)], fixedrange=True)
    return figure.update_xaxes(title=axis, fixedrange=True)


def scatter_figure(result: SimilarityResult, method: Method, marked: Sequence[int], dark: bool) -> Figure:
    """Scores against gold. Each point's `customdata` is its pair's index; `marked` pairs are numbered."""
    from plotly import graph_objects as go

    others = [place for place in result.graded if place not in marked]
    thinned = others[:: len(others) // _MOST_POINTS + 1]
    groups = (
        ("pairs", thinned, {"color": colour("blue", dark), "opacity": 0.6, "size": 8}),
        ("worst disagreements", list(marked), {"color": colour("red", dark), "symbol": "diamond", "size": 11}),
    )  # fmt: skip
    figure = go.Figure()
    for name, places, marker in groups:
        pairs = [result.pairs[place] for place in places]
        figure.add_scatter(
            x=[pair.gold for pair in pairs], y=result.scores[method.name][places].tolist(), customdata=places,
            name=name, mode="markers", marker=marker,
            hovertext=[f"{_wrapped(pair.first)}<br>{_wrapped(pair.second)}" for pair in pairs],
            hovertemplate="%{hovertext}<br>gold %{x:g}, score %{y:.3f}<extra></extra>",
        )  # fmt: skip
    ranks = [str(rank) for rank in range(1, len(marked) + 1)]
    figure.update_traces(selector=1, mode="markers+text", text=ranks, textposition="middle right", cliponaxis=False)
    return figure.update_xaxes(title="gold score", zeroline=False).update_yaxes(title=f"{method.title} score")


def confusion_figure(confusion: Confusion, dark: bool) -> Figure:
    """Each row is shaded by its own shares, so that small classes show as well as large ones."""
    from plotly import graph_objects as go

    places = list(range(len(confusion.labels)))
    names = [plotly_text(label if len(label) <= 20 else label[:19] + "…") for label in confusion.labels]
    counts = confusion.counts
    heat = go.Heatmap(
        z=counts / np.maximum(1, counts.sum(axis=1, keepdims=True)), zmin=0, zmax=1.6, colorscale=sequential(dark),
        text=[[str(count or "") for count in row] for row in counts.tolist()],
        texttemplate="%{text}" if len(places) <= _MOST_WRITTEN_CLASSES else "",
        textfont={"color": colour("ink", dark)},
        hovertext=[[f"{counts[i, j]} of {names[i]} taken for {names[j]}" for j in places] for i in places],
        hoverinfo="text", showscale=False, xgap=2, ygap=2,
    )  # fmt: skip
    axis = {"tickvals": places, "ticktext": names, "showgrid": False, "zeroline": False, "fixedrange": True}
    figure = go.Figure(heat).update_xaxes(title="predicted", **axis)
    return figure.update_yaxes(title="gold", autorange="reversed", **axis)


def _wrapped(sentence: str) -> str:
    return "<br>  ".join(map(plotly_text, textwrap.wrap(sentence, 60, max_lines=3, placeholder=" …")))
