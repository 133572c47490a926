"""A part of a page that is redrawn alone when one of its parameters changes, which spares the browser the rest."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from pages.shell.assets import asset_text
from pages.shell.safe_text import errors_shown
from pages.shell.slots import Slot
from pages.shell.state import Param, as_text

_IS_IN_PAGE = Slot("the quick part is drawn with its page", False)
_DRAWN_WITH = Slot[tuple[tuple[str, str], ...]]("values of the quick part", ())


def quick_part(draw: Callable[[], None], params: Sequence[Param[Any]]) -> None:
    """Only `draw` may depend on `params`. Its other widgets must act through callbacks, and redraw the whole page."""
    if params:
        _IS_IN_PAGE.set(True)
        _part(draw, params)
    else:
        # A fragment has a container of its own, and the elements must keep their places.
        with st.container():
            draw()


@st.fragment
def _part(draw: Callable[[], None], params: Sequence[Param[Any]]) -> None:
    values = tuple((param.name, as_text(param.get())) for param in params)
    if not _IS_IN_PAGE.take() and values == _DRAWN_WITH.get():
        st.rerun()
    _DRAWN_WITH.set(values)
    with errors_shown():
        draw()
    st.components.v2.component("dtk_link_values", js=asset_text("frame/link_values.js"))(data=values, key="link-values")
