"""A page's address, and the button that copies its link."""

import os
from urllib.parse import urlsplit

import streamlit as st

from dtk_core.base import limits
from dtk_core.base.assets import asset_text
from dtk_core.base.serving import SHARED_ORIGIN_VARIABLE
from pages.shell import history
from pages.shell.assets import page_file
from pages.shell.state import visit

_BUTTON = """<button type="button">Copy link</button>
<div class="panel" hidden><p role="status"></p><input readonly aria-label="Link to this page"></div>"""


def show_page(page: str) -> None:
    """Leave this run for a page such as "decode", which may be this one."""
    if page == visit().page:
        st.rerun()
    st.switch_page(page_file(page))


def leave_out_of_link(sentence: str) -> None:
    """Tell whoever copies this page's link what it cannot carry."""
    visit().read.leave_out(sentence)


def page_address() -> str:
    """This page's address as others reach it, without parameters."""
    parts, shared = urlsplit(st.context.url or ""), os.environ.get(SHARED_ORIGIN_VARIABLE)
    origin = (
        shared if shared and parts.hostname in ("localhost", "127.0.0.1", "::1") else f"{parts.scheme}://{parts.netloc}"
    )
    return origin + parts.path.replace("/~/+/", "/")


def mount_tab() -> None:
    state = visit()
    state.runs += 1
    component = st.components.v2.component("dtk_tab", js=asset_text("frame/tab.js"))
    answer = component(key="frame-tab", data={"tab": state.tab, "run": state.runs}, on_returned_change=lambda: None)
    if isinstance(earlier := answer.get("returned"), str) and earlier != state.tab:
        history.resume(earlier)


def copy_link_button(path: str) -> None:
    state = visit()
    script = asset_text("frame/link.js", "frame/typing.js", "frame/scrolling.js")
    button = st.components.v2.component("dtk_copy_link", html=_BUTTON, css=asset_text("frame/link.css"), js=script)
    # Tuples, since Streamlit loads pandas to see whether a list or a dict is a table.
    data = {
        "path": path,
        "parameters": tuple(state.used.items()),
        "address": tuple(history.address().items()),
        "tab": state.tab,
        "place": state.places,
        "travel": history.LAST_TRAVEL.get(),
        "run": state.runs,
        "omissions": tuple(state.read.omissions),
        "limit": limits.LINK_CHARACTERS.most,
        "sharedOrigin": os.environ.get(SHARED_ORIGIN_VARIABLE),
    }
    button(data=data, key="copy-link", width="content")
