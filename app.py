"""DTK Explorer. Start it with `dtk app` or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from pages.widgets import frame

PAGES = ("start", "encode", "decode", "compare", "errors", "sweep", "tasks", "lessons")
FOLDER = Path(__file__).resolve().parent / "pages"


def main() -> None:
    frame.configure()
    files = [FOLDER / f"{name}.py" for name in PAGES]
    pages = [st.Page(file, title=file.stem.title()) for file in files if file.exists()]
    if not files[0].exists():
        pages.insert(0, st.Page(lambda: st.switch_page(files[2]), title="Start", url_path="start"))
    frame.show(st.navigation(pages, position="top"))


# Without st.App, the first deep link to a fresh server would skip this file and lose its parameters.
app = st.App(main, on_script_error=frame.apologize)
