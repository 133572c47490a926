"""What surrounds every page: the look, the link, the lesson in progress, and the last resort for errors."""

import streamlit as st
from streamlit.navigation.page import Page

from pages.shell import links
from pages.shell.assets import asset_text
from pages.shell.lesson_bar import lesson_bar
from pages.shell.parameters import PROJECTOR
from pages.shell.safe_text import errors_shown, literal
from pages.shell.state import visit


def configure() -> None:
    st.set_page_config(page_icon=asset_text("frame/icon.svg"), layout="wide")


def show(page: Page) -> None:
    state = visit()
    state.used, state.omissions, state.drawn = {}, [], set()
    if state.page != page.title:
        state.last_change = None
        state.on_screen = set()
    links.follow_link(page.title)
    st.set_page_config(page_title=f"{page.title} · DTK Explorer")
    st.logo(asset_text("frame/icon.svg"), size="large")
    styles = ["frame/frame.css", *(["frame/projector.css"] if PROJECTOR.get() else [])]
    st.html(f"<style>{asset_text(*styles)}</style>")
    link_place = st.container(key="frame-link")
    # One place for both keeps the page's own elements where they were, so that the player is not mounted anew.
    banners = st.container(key="frame-banners")
    with errors_shown():
        with banners:
            lesson_bar()
        page.run()
    while state.complaints:
        banners.warning(literal(state.complaints.pop(0)))
    with link_place:
        links.copy_link_button(page.url_path)
    state.on_screen = state.drawn


def apologize(error: Exception) -> bool:
    """Streamlit has logged the traceback; the visitor gets a sentence."""
    with st.container(key="frame-fault"):
        st.error("This page met a fault of ours. Your input is kept: change it, or go to another page.")
    return True
