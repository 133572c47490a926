"""Figures and plots on a page, in the page's theme and with buttons that save them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import streamlit as st

from dtk_core.render.palette import style_figure
from dtk_core.render.scenes.blocks import Picture
from dtk_core.render.svg import Figure
from pages.shell.assets import component

if TYPE_CHECKING:
    from plotly.graph_objects import Figure as Plot

_figure = component("figure")


def is_dark() -> bool:
    return st.context.theme.type == "dark"


def show_plot(plot: Plot, key: str, height: int | None = None, **options: Any) -> Any:
    # So short a toolbar fits in the figure's right margin, where it covers nothing.
    toolbar = {"displaylogo": False, "modeBarButtons": [["toImage", "resetScale2d"]]}
    options.setdefault("config", toolbar | {"toImageButtonOptions": {"filename": key, "scale": 3}})
    return st.plotly_chart(style_figure(plot, is_dark(), height), key=key, theme=None, **options)


def show_picture(picture: Picture, clickable: bool = False, saved: Figure | None = None) -> int | None:
    """Returns the `data-index` that was clicked just now, if any.

    The buttons save `saved`, where that is given: the figure without what is lit for the moment.
    """
    data = picture.data | {"clickable": clickable, "saved": saved.svg if saved and saved != picture.figure else None}
    clicked = _figure(key=picture.key, data=data, on_clicked_change=lambda: None).get("clicked")
    return clicked if isinstance(clicked, int) else None
