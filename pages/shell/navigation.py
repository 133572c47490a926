"""The pages, in the groups that the header shows."""

from functools import cache

import streamlit as st
from streamlit.navigation.page import Page

from pages.shell.assets import page_file

GROUPS = {
    "Begin here": ("start", "lessons"),
    "Trees and vectors": ("parse", "encode", "decode"),
    "Similarity": ("compare", "tasks"),
    "Error analysis": ("errors", "sweep"),
}


def current_page() -> Page:
    pages = [st.Page(page_file(name), title=name.title()) for names in GROUPS.values() for name in names]
    return st.navigation(pages, position="top")


@cache
def group_styles() -> str:
    """Streamlit's own sections are menus, which would hide the pages. So a group's first link carries its title."""
    firsts = {title: f'[href$="/{"" if names[0] == "start" else names[0]}"]' for title, names in GROUPS.items()}
    return "".join(
        f'a[data-testid$="NavLink"]{link} {{ --group: "{title}"; --is-first: 1; }}' for title, link in firsts.items()
    )
