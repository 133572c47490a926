"""DTK Explorer. Start it with `dtk app` or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.shell import frame
from pages.shell.browser_key import KeyCookie
from pages.shell.navigation import current_page
from pages.shell.note_route import NOTE_ROUTE
from pages.work import warm_up


def main() -> None:
    frame.configure()
    frame.show(current_page())
    warm_up.page_shown()


# Without st.App, the first deep link to a fresh server would skip this file and lose its parameters.
app = st.App(
    main,
    lifespan=warm_up.lifespan,
    routes=[NOTE_ROUTE],
    middleware=[Middleware(KeyCookie)],
    on_script_error=frame.apologize,
)
