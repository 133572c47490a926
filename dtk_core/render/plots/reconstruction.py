"""Plotly figures for reconstruction runs: failures in groups, one tree's map, and a treebank's curves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from dtk_core.decoding.decoders import DECODERS
from dtk_core.decoding.settings import FILTER
from dtk_core.encoding.settings import DIMENSION
from dtk_core.experiments.reconstruction.breakdown import Group
from dtk_core.experiments.reconstruction.paper import Point
from dtk_core.experiments.reconstruction.sweeps import Square
from dtk_core.render.palette import colour, plotly_text, sequential, series, tint

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_NAME_CHARACTERS = 32
_MARKERS = ("circle", "square", "diamond", "triangle-up")


def group_bars(groups: Sequence[Group], chosen: int | None = None, dark: bool = False) -> Figure:
    """A bar of failures for each group, with its successes behind it. A point's `y` is the group's index."""
    import plotly.graph_objects as go

    places = list(range(len(groups)))
    names = [plotly_text(group.name) for group in groups]
    shared = {"y": places, "orientation": "h", "hovertext": names, "unselected": {"marker": {"opacity": 1}}}
    colours = [colour("red", dark) if chosen in (None, place) else tint("red", 0.6, dark) for place in places]
    failed = [len(group.failed) for group in groups]
    figure = go.Figure(go.Bar(x=failed, name="failed", marker_color=colours, **shared))
    counts = list(map(str, failed))
    if any(group.exact for group in groups):
        exact = [len(group.exact) for group in groups]
        figure.add_bar(x=exact, name="exact", marker_color=colour("line", dark), **shared)
        counts = [f"{wrong} of {wrong + right} failed" for wrong, right in zip(failed, exact, strict=True)]
    figure.data[-1].update(text=counts, textposition="outside", cliponaxis=False)
    figure.update_traces(hovertemplate="%{hovertext}: %{x} %{fullData.name}<extra></extra>")
    longest = max((len(group.failed) + len(group.exact) for group in groups), default=1)
    figure.update_xaxes(visible=False, fixedrange=True, range=[0, longest * (1.55 if len(figure.data) > 1 else 1.15)])
    ticks = [_tick(group.name, place == chosen) for place, group in enumerate(groups)]
    figure.update_yaxes(tickvals=places, ticktext=ticks, autorange="reversed", fixedrange=True, showgrid=False)
    figure.update_yaxes(zeroline=False, ticklabelstandoff=6)
    return figure.update_layout(barmode="stack", showlegend=False, hovermode="y", height=56 + 34 * len(groups))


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
    """A curve along "d" or "p" for each decoder, lexicalised and not; the paper's are dotted and have no error bars."""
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
                hovertemplate=f"{along} = %{{x:,}}: %{{y:.1%}}",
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


def _tick(name: str, is_chosen: bool) -> str:
    text = plotly_text(name if len(name) <= _NAME_CHARACTERS else name[: _NAME_CHARACTERS - 1] + "…")
    return f"<b>{text}</b>" if is_chosen else text
