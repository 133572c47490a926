"""The app's scripts, styles, examples and lessons, which a site without a server uses too."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
APP_FOLDER = _PACKAGE / "app_files" if (_PACKAGE / "app_files").is_dir() else _PACKAGE.parent
"""The wheel carries the app inside the package; a checkout has it beside it."""
ASSETS = APP_FOLDER / "assets"


@cache
def asset_text(*names: str) -> str:
    """The files joined in order. Scripts so joined share one module scope, which spares us a build step."""
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)
