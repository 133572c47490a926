"""DTK Explorer. Start it with `dtk app` or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from pages.shell import frame
from pages.shell.browser_key import KeyCookie
from pages.work import warm_up

PAGES = ("start", "encode", "decode", "compare", "errors", "sweep", "tasks", "lessons")
FOLDER = Path(__file__).resolve().parent / "pages"


def main() -> None:
    frame.configure()
    pages = [st.Page(FOLDER / f"{name}.py", title=name.title()) for name in PAGES]
    frame.show(st.navigation(pages, position="top"))
    warm_up.page_shown()


# Without st.App, the first deep link to a fresh server would skip this file and lose its parameters.
app = st.App(main, lifespan=warm_up.lifespan, middleware=[Middleware(KeyCookie)], on_script_error=frame.apologize)
