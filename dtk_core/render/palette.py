"""One look for every figure: Okabe and Ito's colour-blind-safe hues, in a light and a dark version.

Hues are for marks, and text is always ink, so that it stays legible on either background.
"""

from __future__ import annotations

import html
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

TONES = ("blue", "orange", "green", "red", "purple", "grey")

_LIGHT_AND_DARK = {
    "blue": ("#0072b2", "#56b4e9"),
    "orange": ("#e69f00", "#f0b429"),
    "green": ("#009e73", "#2cc79c"),
    "red": ("#d55e00", "#f2762e"),
    "purple": ("#cc79a7", "#dd93bd"),
    "grey": ("#8a94a3", "#7d8899"),
    "ink": ("#1c2430", "#eef1f6"),
    "muted": ("#525c6b", "#b0b9c7"),
    "line": ("#d5dae2", "#39414f"),
    "panel": ("#f4f6f9", "#1b222c"),
    "paper": ("#ffffff", "#11161d"),
}


def colour(name: str, dark: bool = False) -> str:
    """One of `TONES`, or ink, muted, line, panel or paper."""
    return _LIGHT_AND_DARK[name][dark]


def tint(name: str, strength: float = 0.18, dark: bool = False) -> str:
    """The colour thinned with paper, as a background for ink."""
    pairs = zip(bytes.fromhex(colour(name, dark)[1:]), bytes.fromhex(colour("paper", dark)[1:]), strict=True)
    return "#" + bytes(round(strength * own + (1 - strength) * paper) for own, paper in pairs).hex()


def series(dark: bool = False) -> list[str]:
    return [colour(tone, dark) for tone in TONES]


def sequential(dark: bool = False) -> list[tuple[float, str]]:
    """A Plotly colour scale from nothing to full."""
    return [(0.0, colour("panel", dark)), (1.0, colour("blue", dark))]


def css_variables(selector: str) -> str:
    """The palette as `--blue` and so on, following the `color-scheme` of the page around it."""
    pairs = "".join(f"--{name}:light-dark({light},{dark});" for name, (light, dark) in _LIGHT_AND_DARK.items())
    return f"{selector}{{{pairs}}}\n"


def style_figure(figure: Figure, dark: bool = False, height: int | None = None) -> Figure:
    """Give a Plotly figure the shared look, in place."""
    line, clear = colour("line", dark), "rgba(0,0,0,0)"
    figure.update_layout(
        template="none",
        colorway=series(dark),
        paper_bgcolor=clear,
        plot_bgcolor=clear,
        font={"family": "Source Sans, Helvetica, Arial, sans-serif", "size": 14, "color": colour("ink", dark)},
        margin={"l": 8, "r": 30, "t": 56 if figure.layout.title.text else 32, "b": 8},
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        modebar={"orientation": "v", "bgcolor": clear},
        hoverlabel={"bgcolor": colour("panel", dark), "font": {"color": colour("ink", dark)}},
        height=height or figure.layout.height,
    )
    axes = {"automargin": True, "gridcolor": line, "zerolinecolor": colour("grey", dark), "title_standoff": 8}
    axes["title_font_size"] = 14
    return figure.update_xaxes(**axes).update_yaxes(**axes)


def plotly_text(text: str) -> str:
    """A user's text, safe from Plotly's tags, its `$maths$` and its `%{templates}`."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")
