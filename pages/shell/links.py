"""Links into the app, and from one page to another."""

import os
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import streamlit as st

from dtk_core.base import limits
from dtk_core.base.errors import LimitError
from dtk_core.base.serving import SHARED_ORIGIN_VARIABLE
from pages.shell import keeping
from pages.shell.assets import asset_text, page_file
from pages.shell.lesson_bar import LESSON, follow_history
from pages.shell.loans import borrow, borrow_every_page, give_back
from pages.shell.state import PRIVATE, set_values, visit
from pages.shell.tree_parameters import completed

_BUTTON = """<button type="button">Copy link</button>
<div class="panel" hidden><p role="status"></p><input readonly aria-label="Link to this page"></div>"""


def open_page(page: str, values: Mapping[str, object] | None = None, reset: bool = False, note: str = "") -> None:
    """Leave this run for a page such as "decode", and borrow it to show what a link with these parameters would.

    Parameters that are not given keep the visitor's values, or with `reset` go back to their defaults.
    """
    if values or reset:
        borrow(values or {}, note or f"Opened from {(visit().page or '').title()}", page, reset)
    st.switch_page(page_file(page))


def leave_out_of_link(sentence: str) -> None:
    """Tell whoever copies this page's link what it cannot carry."""
    visit().omissions.append(sentence)


def page_address() -> str:
    """This page's address as others reach it, without parameters."""
    parts, shared = urlsplit(st.context.url or ""), os.environ.get(SHARED_ORIGIN_VARIABLE)
    origin = (
        shared if shared and parts.hostname in ("localhost", "127.0.0.1", "::1") else f"{parts.scheme}://{parts.netloc}"
    )
    return origin + parts.path.replace("/~/+/", "/")


def follow_address(page: str) -> None:
    """Only a new session takes its values from the address. After that the address follows the state."""
    state, address = visit(), st.query_params.to_dict()
    is_new, has_travelled = state.page is None, bool(address) and address != state.address
    state.page, state.address = page, address
    if is_new:
        if not keeping.begin(page, address) and address:
            _open_link(address)
    elif has_travelled:
        follow_history(address)
    _mount_tab()
    if state.loan and state.loan.page not in (None, page):
        give_back()


def _open_link(address: Mapping[str, str]) -> None:
    """In this tab alone: the visitor's own inputs stay in the store until they change them here."""
    state = visit()
    try:
        limits.LINK_CHARACTERS.check(len(urlencode(address, safe="()")))
    except LimitError as error:
        state.complaints.append(f"The link was not opened: {error}.")
        return
    state.link = {name: text for name, text in address.items() if not name.startswith((PRIVATE, keeping.APART))}
    if state.link.get(LESSON.name):
        borrow_every_page(state.link)
    else:
        state.not_in_link = set(state.texts)
        set_values(completed(state.link))


def _mount_tab() -> None:
    state = visit()
    state.runs += 1
    component = st.components.v2.component("dtk_tab", js=asset_text("frame/tab.js"))
    answer = component(key="frame-tab", data={"tab": state.tab, "run": state.runs}, on_returned_change=lambda: None)
    if isinstance(earlier := answer.get("returned"), str) and earlier != state.tab:
        keeping.resume(earlier)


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
