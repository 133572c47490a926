"""Plotly figures for reconstruction runs: one tree's map, and a treebank's curves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from dtk_core.decoding.decoders import DECODERS
from dtk_core.decoding.settings import FILTER
from dtk_core.encoding.settings import DIMENSION
from dtk_core.experiments.reconstruction.paper import Point
from dtk_core.experiments.reconstruction.sweeps import Square
from dtk_core.render.palette import colour, sequential, series

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_MARKERS = ("circle", "square", "diamond", "triangle-up")


def chance_squares(
    squares: Sequence[Square], filter_matters: bool = True, dark: bool = False, dimensions: Sequence[int] = ()
) -> Figure:
    """A point's index is its square's, and `dimensions` keeps room for those to come.

    Markers lie over the heat map because only they report a click.
    """
    import plotly.graph_objects as go

    columns = [f"{square.d:,}" for square in squares]
    rows = [f"{square.p:g}" if filter_matters else "any" for square in squares]
    shares = [square.successes / len(square.seeds) for square in squares]
    heat = go.Heatmap(
        x=columns, y=rows, z=shares, zmin=0, zmax=1, colorscale=sequential(dark), showscale=False, xgap=3, ygap=3,
        hoverinfo="skip",
    )  # fmt: skip
    inks = [colour("paper" if share > 0.7 else "ink", dark) for share in shares]
    markers = go.Scatter(
        x=columns, y=rows, mode="markers+text", text=[f"{square.successes}/{len(square.seeds)}" for square in squares],
        textfont={"color": inks}, marker={"symbol": "square", "size": 44, "color": "rgba(0,0,0,0)"},
        hovertemplate="d = %{x}, p = %{y}: %{text} exact<br>Click to watch it<extra></extra>",
    )  # fmt: skip
    axis = {"type": "category", "fixedrange": True, "showgrid": False}
    figure = go.Figure([heat, markers])
    planned = [f"{d:,}" for d in dimensions] or list(dict.fromkeys(columns))
    figure.update_xaxes(title=DIMENSION.label, categoryarray=planned, range=[-0.5, len(planned) - 0.5], **axis)
    figure.update_yaxes(title=FILTER.label, range=[-0.5, len(set(rows)) - 0.5], **axis)
    return figure.update_layout(showlegend=False, hoverdistance=60, height=110 + 50 * max(len(set(rows)), 2))


def sweep_curves(
    ours: Sequence[Point],
    papers: Sequence[Point],
    along: str,
    measure_title: str,
    decoder_titles: Mapping[str, str],
    dark: bool = False,
) -> Figure:
    """A curve along "d" or "p" for each decoder, lexicalised and not; the paper's are dotted and have no error bars.

    A point's `customdata` is its index in `ours`, or -1.
    """
    import plotly.graph_objects as go

    figure = go.Figure()
    for decoder, lexicalized in dict.fromkeys((point.decoder, point.lexicalized) for point in ours):
        rank = DECODERS.index(decoder)
        name = decoder_titles[decoder] + ("" if lexicalized else ", unlexicalised")
        for source in (ours, papers):
            points = [point for point in source if (point.decoder, point.lexicalized) == (decoder, lexicalized)]
            points.sort(key=lambda point: getattr(point, along))
            if not points:
                continue
            hue = series(dark)[rank]
            dash = "dot" if source is papers else "solid" if lexicalized else "dash"
            figure.add_scatter(
                x=[getattr(point, along) for point in points],
                y=[point.value for point in points],
                name=f"{name}: paper" if source is papers else name,
                mode="lines+markers",
                line={"color": hue, "dash": dash, "width": 1.5 if source is papers else 2.5},
                marker={
                    "symbol": _MARKERS[rank] + ("" if lexicalized else "-open"),
                    "size": 6 if source is papers else 9,
                },
                error_y=None if source is papers else _error_bars(points, hue),
                customdata=[-1 if source is papers else ours.index(point) for point in points],
                hovertemplate=f"{along} = %{{x:,}}: %{{y:.1%}}" + "<br>Click for its failures" * (source is ours),
            )
    ticks = sorted({x for trace in figure.data for x in trace.x})
    setting, scale = (DIMENSION, "log") if along == "d" else (FILTER, "linear")
    figure.update_xaxes(title=setting.label, type=scale, tickvals=ticks, ticktext=[f"{x:,g}" for x in ticks])
    figure.update_yaxes(title=measure_title, range=[0, 1.03], tickformat=".0%")
    return figure.update_layout(showlegend=True, dragmode=False, height=420)


def _error_bars(points: Sequence[Point], hue: str) -> dict[str, object]:
    bounds = [(point.value, *(point.interval or (point.value, point.value))) for point in points]
    above, below = [high - value for value, _, high in bounds], [value - low for value, low, _ in bounds]
    return {"array": above, "arrayminus": below, "color": hue, "thickness": 1}
