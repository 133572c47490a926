"""DTK Explorer. Start it with `dtk app` or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from pages.widgets import frame, warm_up

PAGES = ("start", "encode", "decode", "compare", "errors", "sweep", "tasks", "lessons")
FOLDER = Path(__file__).resolve().parent / "pages"


def main() -> None:
    warm_up.wait()
    frame.configure()
    files = [FOLDER / f"{name}.py" for name in PAGES]
    pages = [st.Page(file, title=file.stem.title()) for file in files if file.exists()]
    frame.show(st.navigation(pages, position="top"))


# Without st.App, the first deep link to a fresh server would skip this file and lose its parameters.
app = st.App(main, lifespan=warm_up.lifespan, on_script_error=frame.apologize)
