"""Links into the app, and from one page to another."""

import os
from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st

from dtk_core.base import limits
from dtk_core.base.errors import LimitError
from dtk_core.base.serving import SHARED_ORIGIN_VARIABLE
from pages.shell.assets import ASSETS, asset_text
from pages.shell.state import set_values, visit
from pages.shell.tree_parameters import completed

_BUTTON = """<button type="button">Copy link</button>
<div class="panel" hidden><p role="status"></p><input readonly aria-label="Link to this page"></div>"""


def open_page(page: str, values: Mapping[str, object] | None = None, reset: bool = False) -> None:
    """Leave this run for a page such as "decode", set up as a link with these parameters would set it up.

    Parameters that are not given keep the visitor's values, or with `reset` go back to their defaults.
    """
    set_values(completed(values or {}), reset)
    st.switch_page(ASSETS.parent / "pages" / f"{page}.py")


def leave_out_of_link(sentence: str) -> None:
    """Tell whoever copies this page's link what it cannot carry."""
    visit().omissions.append(sentence)


def follow_link(page: str) -> None:
    """Take the address's parameters on arriving at a page. After that the address only follows the state."""
    state = visit()
    if state.page == page:
        return
    state.page = page
    parameters = st.query_params.to_dict()
    try:
        limits.LINK_CHARACTERS.check(len(urlencode(parameters, safe="()")))
    except LimitError as error:
        state.complaints.append(f"The link was not opened: {error}.")
    else:
        set_values(completed(parameters))


def copy_link_button(path: str) -> None:
    state = visit()
    script = asset_text("frame/link.js", "frame/typing.js", "frame/scrolling.js")
    button = st.components.v2.component("dtk_copy_link", html=_BUTTON, css=asset_text("frame/link.css"), js=script)
    # Tuples, since Streamlit loads pandas to see whether a list or a dict is a table.
    data = {
        "path": path,
        "parameters": tuple(state.used.items()),
        "omissions": tuple(state.omissions),
        "limit": limits.LINK_CHARACTERS.most,
        "sharedOrigin": os.environ.get(SHARED_ORIGIN_VARIABLE),
    }
    button(data=data, key="copy-link", width="content")
