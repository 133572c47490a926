"""What surrounds every page: the look, the link, the lesson in progress, and the last resort for errors."""

import time

import streamlit as st
from streamlit.navigation.page import Page

from dtk_core.scenes.inputs import Link
from pages.shell import history, keeping, links
from pages.shell.assets import asset_text
from pages.shell.lesson_bar import lesson_bar
from pages.shell.navigation import group_styles
from pages.shell.parameters import PROJECTOR
from pages.shell.safe_text import as_sentence, errors_shown, literal
from pages.shell.state import visit


def configure() -> None:
    st.set_page_config(page_icon=asset_text("frame/icon.svg"), layout="wide")


def show(page: Page) -> None:
    state, name = visit(), page.url_path or "start"
    state.read, state.drawn, state.run_began = Link(), set(), time.monotonic()
    if state.page != name:
        state.last_change = ""
        state.on_screen = set()
    history.follow_address(name, st.query_params.to_dict())
    links.mount_tab()
    st.set_page_config(page_title=f"{page.title} · DTK Explorer")
    st.logo(asset_text("frame/icon.svg"), size="large")
    styles = ["frame/frame.css", "results.css", *(["frame/projector.css"] if PROJECTOR.get() else [])]
    st.html(f"<style>{asset_text(*styles)}{group_styles()}</style>")
    link_place = st.container(key="frame-link")
    # A place that is always there keeps the page's elements where they were, so the player is not mounted anew.
    banners = st.container(key="frame-banners")
    with errors_shown():
        with banners:
            lesson_bar()
        page.run()
    for parameter, reason in state.read.refused.items():
        if parameter in (state.link or ()):
            state.complaints.append(f"The link's “{parameter}” was left out: {reason}.")
    state.link = None
    history.keep_tab()
    if trouble := keeping.trouble():
        banners.warning(literal(as_sentence(trouble)), icon=":material/save:")
    while state.complaints:
        banners.warning(literal(state.complaints.pop(0)))
    with link_place:
        links.copy_link_button(page.url_path)
    state.on_screen = state.drawn


def apologize(error: Exception) -> bool:
    """Streamlit has logged the traceback; the visitor gets a sentence."""
    with st.container(key="frame-fault"):
        st.error("This page stopped because of a bug. Your input is kept: change it, or go to another page.")
    return True
