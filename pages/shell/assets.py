"""The app's own files, and its components as Streamlit mounts them."""

from pathlib import Path
from typing import Any

import streamlit as st

from dtk_core.base.assets import APP_FOLDER, ASSETS, asset_text
from dtk_core.render.components import component_source, component_style

__all__ = ["ASSETS", "asset_text", "component", "component_style", "page_file"]


def page_file(page: str) -> Path:
    return APP_FOLDER / "pages" / f"{page}.py"


def component(name: str) -> Any:
    source = component_source(name)
    return st.components.v2.component(f"dtk_{name}", js=source["js"], css=source["css"], html=source.get("html"))
