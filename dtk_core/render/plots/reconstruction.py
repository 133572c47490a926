"""Plotly figures for reconstruction runs: one tree's map, and a treebank's curves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from dtk_core.decoding.decoders import RECORDS
from dtk_core.experiments.reconstruction.axes import AXES, LENGTH, LENGTH_BAND
from dtk_core.experiments.reconstruction.sweeps import Spot, Square
from dtk_core.render.palette import colour, sequential, series

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_MARKERS = ("circle", "square", "diamond", "triangle-up", "star", "cross")


def chance_squares(squares: Sequence[Square], axes: Mapping[str, Sequence[float]], dark: bool = False) -> Figure:
    """A point's index is its square's. `axes` keeps room for those to come, and one with a single value says “any”.

    Markers lie over the heat map because only they report a click.
    """
    import plotly.graph_objects as go

    across, up = ({value: f"{value:,g}" if len(values) > 1 else "any" for value in values} for values in axes.values())
    columns, rows = [across[square.place[0]] for square in squares], [up[square.place[1]] for square in squares]
    shares = [square.successes / len(square.seeds) for square in squares]
    heat = go.Heatmap(
        x=columns, y=rows, z=shares, zmin=0, zmax=1, colorscale=sequential(dark), showscale=False, xgap=3, ygap=3,
        hoverinfo="skip",
    )  # fmt: skip
    inks = [colour("paper" if share > 0.7 else "ink", dark) for share in shares]
    x, y = (AXES[name] for name in axes)
    markers = go.Scatter(
        x=columns, y=rows, mode="markers+text", text=[f"{square.successes}/{len(square.seeds)}" for square in squares],
        textfont={"color": inks}, marker={"symbol": "square", "size": 40, "color": "rgba(0,0,0,0)"},
        hovertemplate=f"{x.symbol} = %{{x}}, {y.symbol} = %{{y}}: %{{text}} exact<br>Click to watch it<extra></extra>",
    )  # fmt: skip
    figure = go.Figure([heat, markers])
    for update, axis, ticks in ((figure.update_xaxes, x, across), (figure.update_yaxes, y, up)):
        update(
            title=axis.label, categoryarray=list(ticks.values()), range=[-0.5, len(ticks) - 0.5], type="category",
            fixedrange=True, showgrid=False,
        )  # fmt: skip
    return figure.update_layout(showlegend=False, hoverdistance=60, height=110 + 44 * max(len(up), 2))


def value_title(axis: str, value: float) -> str:
    """In a treebank's sweep, where a length stands for its band."""
    return f"{value - LENGTH_BAND + 1:g}–{value:g}" if axis == LENGTH else f"{value:,g}"


def sweep_curves(
    ours: Sequence[Spot],
    papers: Sequence[Spot],
    along: str,
    measure_title: str,
    decoder_titles: Mapping[str, str],
    dark: bool = False,
) -> Figure:
    """A curve along the spots' first axis for each decoder, lexicalised and not; the paper's are dotted.

    A point's `customdata` is its index in `ours`, or -1.
    """
    import plotly.graph_objects as go

    figure = go.Figure()
    for decoder, lexicalized in dict.fromkeys((point.decoder, point.lexicalized) for point in ours):
        rank = list(RECORDS).index(decoder)
        name = decoder_titles[decoder] + ("" if lexicalized else ", unlexicalised")
        for source in (ours, papers):
            points = [point for point in source if (point.decoder, point.lexicalized) == (decoder, lexicalized)]
            points.sort(key=lambda point: point.place)
            if not points:
                continue
            hue = series(dark)[rank]
            dash = "dot" if source is papers else "solid" if lexicalized else "dash"
            figure.add_scatter(
                x=[point.place[0] for point in points],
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
                text=[f"{AXES[along].symbol} = {value_title(along, point.place[0])}" for point in points],
                hovertemplate="%{text}: %{y:.1%}" + "<br>Click for its failures" * (source is ours),
            )
    ticks = sorted({x for trace in figure.data for x in trace.x})
    scale, titles = "log" if AXES[along].is_logarithmic else "linear", [value_title(along, x) for x in ticks]
    figure.update_xaxes(title=AXES[along].label, type=scale, tickvals=ticks, ticktext=titles)
    figure.update_yaxes(title=measure_title, range=[0, 1.03], tickformat=".0%")
    return figure.update_layout(showlegend=True, dragmode=False, height=420)


def _error_bars(points: Sequence[Spot], hue: str) -> dict[str, object]:
    bounds = [(point.value, *(point.interval or (point.value, point.value))) for point in points]
    above, below = [high - value for value, _, high in bounds], [value - low for value, low, _ in bounds]
    return {"array": above, "arrayminus": below, "color": hue, "thickness": 1}
