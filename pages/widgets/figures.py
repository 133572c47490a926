"""Plots, in the page's theme and with a button that saves them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import streamlit as st

from dtk_core.render.palette import style_figure

if TYPE_CHECKING:
    from plotly.graph_objects import Figure as Plot


def is_dark() -> bool:
    return st.context.theme.type == "dark"


def show_plot(plot: Plot, key: str, height: int | None = None, **options: Any) -> Any:
    # So short a toolbar fits in the figure's right margin, where it covers nothing.
    toolbar = {"displaylogo": False, "modeBarButtons": [["toImage", "resetScale2d"]]}
    options.setdefault("config", toolbar | {"toImageButtonOptions": {"filename": key, "scale": 3}})
    return st.plotly_chart(style_figure(plot, is_dark(), height), key=key, theme=None, **options)
