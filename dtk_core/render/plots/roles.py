"""How the dot product of two role-bound vectors nears the kernel's own value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from dtk_core.render.palette import colour

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def binding_plot(sizes: Sequence[int], estimates: np.ndarray, exact: float, dark: bool = False) -> Figure:
    """`estimates` has a row for each size and a column for each seed."""
    from plotly import graph_objects as go

    plot = go.Figure()
    plot.add_scatter(
        x=np.repeat(sizes, estimates.shape[1]).tolist(), y=estimates.ravel().tolist(), mode="markers",
        marker={"color": colour("blue", dark), "size": 8, "opacity": 0.65},
        hovertemplate="d = %{x:,}: %{y:.3f}<extra></extra>",
    )  # fmt: skip
    plot.add_hline(exact, line={"color": colour("ink", dark), "dash": "dash", "width": 1.5}, opacity=1)
    plot.update_xaxes(title="vector size (d)", type="log", tickvals=list(sizes), tickformat=",")
    plot.update_yaxes(title="dot product", zeroline=False)
    return plot.update_layout(showlegend=False)
