"""Plots of scores against the noise in them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from dtk_core.encoding.inspection import Answer
from dtk_core.encoding.vector_size import Convergence, Separation
from dtk_core.render.palette import colour, tint
from dtk_core.render.vector_figures import signed

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_BIN_EDGES = np.linspace(-1.55, 2.55, 42)


def probe_plot(answer: Answer, dark: bool = False) -> Figure:
    """The score between two noise bands: around what an absent fragment gets, and around what a present one gets."""
    from plotly import graph_objects as go

    plot = go.Figure()
    present = answer.expected or answer.probe.weight
    for row, centre, tone, hatch in (("if absent", 0.0, "orange", "/"), ("if present", present, "blue", "")):
        marker = {"color": tint(tone, 0.4, dark), "pattern": {"shape": hatch, "fgcolor": colour(tone, dark)}}
        plot.add_bar(y=[row], x=[2 * answer.band], base=centre - answer.band, orientation="h", width=0.5, marker=marker)
        tick = {"symbol": "line-ns", "size": 34, "line": {"width": 3, "color": colour(tone, dark)}}
        plot.add_scatter(y=[row], x=[centre], mode="markers", marker=tick)
    score = answer.probe.score
    plot.add_vline(score, line={"color": colour("ink", dark), "width": 2.5}, opacity=1)
    plot.add_annotation(x=score, y=1, yref="paper", yanchor="bottom", showarrow=False, text=f"<b>{signed(score)}</b>")
    low, high = min(score, -answer.band), max(score, present + answer.band)
    margin = (high - low) / 12
    plot.update_xaxes(title="dot product with the tree's vector", range=[low - margin, high + margin], zeroline=False)
    return plot.update_layout(showlegend=False, barmode="overlay", hovermode=False)


def separation_plot(separation: Separation, dark: bool = False) -> Figure:
    """Scores beyond the axis are counted in its outermost bars."""
    from plotly import graph_objects as go

    plot = go.Figure()
    centres = (_BIN_EDGES[1:] + _BIN_EDGES[:-1]) / 2
    groups: Sequence[tuple[str, Sequence[float], str, str]] = (
        ("absent", separation.absent, "orange", "/"),
        ("present", separation.present, "blue", ""),
    )
    for name, scores, tone, hatch in groups:
        counts, _ = np.histogram(np.clip(scores, centres[0], centres[-1]), _BIN_EDGES)
        marker = {"color": colour(tone, dark), "pattern": {"shape": hatch, "fillmode": "overlay", "size": 5}}
        plot.add_bar(x=centres.round(1).tolist(), y=counts.tolist(), name=name, marker=marker, opacity=0.72)
    plot.add_vline(0.5, line={"color": colour("ink", dark), "dash": "dash", "width": 1.5}, opacity=1)
    plot.update_xaxes(title="score, as a share of the expected score", zeroline=False, dtick=1)
    return plot.update_layout(barmode="overlay", bargap=0.05, yaxis_title="fragments")


def convergence_plot(convergence: Convergence, chosen: int, dark: bool = False) -> Figure:
    from plotly import graph_objects as go

    sizes, exact = sorted(convergence.dots), convergence.exact
    outline = [exact + convergence.band(d) for d in sizes] + [exact - convergence.band(d) for d in reversed(sizes)]
    points = [(d, dot) for d in sizes for dot in convergence.dots[d]]
    plot = go.Figure()
    band = {"fill": "toself", "fillcolor": tint("grey", 0.25, dark), "mode": "none", "hoverinfo": "skip"}
    plot.add_scatter(x=sizes + sizes[::-1], y=outline, name="noise band", **band)
    line = {"color": colour("ink", dark), "width": 1.5}
    plot.add_scatter(x=[sizes[0], sizes[-1]], y=[exact, exact], name="exact kernel", mode="lines", line=line)
    xs, ys = zip(*points, strict=True)
    dots = {"color": colour("blue", dark), "size": 7, "opacity": 0.75}
    plot.add_scatter(x=xs, y=ys, name="dot product, one per seed", mode="markers", marker=dots)
    own = {"color": colour("orange", dark), "size": 14, "symbol": "diamond", "line": line}
    plot.add_scatter(x=[chosen], y=[convergence.dots[chosen][0]], name="your settings", mode="markers", marker=own)
    plot.update_xaxes(type="log", title="vector size (d)", tickvals=sizes, ticktext=[f"{d:,}" for d in sizes])
    return plot.update_yaxes(title="dot product", zeroline=False)
