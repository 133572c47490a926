"""The frames around our LaTeX. The player fills the same ones, so it gets them with its script."""

import re
from collections.abc import Mapping

from dtk_core.base.assets import asset_text
from dtk_core.charts import written
from dtk_core.render.trees import latex

CHART_PACKAGES = r"\usepackage{tikz,adjustbox}"


def filled(name: str, **parts: str) -> str:
    """A template of `assets/documents/`. One pass, so that no part is searched for further gaps."""
    return re.sub(r"<<(\w+)>>", lambda gap: parts[gap[1]].strip("\n"), asset_text(f"documents/{name}"))


def chart_macros() -> str:
    return f"{latex.ANY_CHARACTER}%\n{asset_text('documents/chart.tex')}"


def for_the_player() -> Mapping[str, object]:
    return {
        "templates": {name: asset_text(f"documents/{name}.tex") for name in ("figure", "slides", "frame")},
        "macros": chart_macros(),
        "packages": {"chart": CHART_PACKAGES, "tree": latex.FOREST_PACKAGE},
        "anyCharacter": latex.ANY_CHARACTER,
        "escapes": {chr(code): text for code, text in latex.ESCAPES.items()},
        "ligature": latex.LIGATURE.pattern,
        "unprintable": latex.NOT_IN_PDFLATEX.pattern,
        "mostWords": {"chart": written.DRAWN_WORDS.most, "steps": written.STEP_WORDS.most},
        "linesInCell": written.LINES_IN_A_CELL,
    }
