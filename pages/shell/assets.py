"""Reads the scripts and styles of our own components."""

from functools import cache
from pathlib import Path

from dtk_core.render.palette import css_variables

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def page_file(page: str) -> Path:
    return ASSETS.parent / "pages" / f"{page}.py"


@cache
def asset_text(*names: str) -> str:
    """The files joined in order. Scripts so joined share one module scope, which spares us a build step."""
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


def component_style(*names: str) -> str:
    return css_variables(":host") + asset_text(*names)
