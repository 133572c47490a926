"""The components that run in the browser. The app mounts them through Streamlit, and a packed site by itself."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from dtk_core.base.assets import asset_text
from dtk_core.render.documents.templates import for_the_player
from dtk_core.render.palette import css_variables


def component_style(*names: str) -> str:
    return css_variables(":host") + asset_text(*names)


@dataclass(frozen=True)
class Component:
    """Names of files in `assets/`. The last script's default export mounts it."""

    scripts: tuple[str, ...]
    styles: tuple[str, ...]
    markup: tuple[str, ...] = ()
    constants: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    """What its scripts take from the library, so that it is written once."""


_PLAYER = (
    "dom", "model", "timeline", "pseudocode", "wording", "geometry", "bricks", "lights", "chart", "partial_tree",
    "predict", "inspector", "passes", "slides", "exporting", "controls", "player",
)  # fmt: skip
COMPONENTS = {
    "player": Component(
        ("figure/saving.js", "figure/zip.js", *(f"player/{name}.js" for name in _PLAYER)),
        ("player/player.css", "player/chart.css", "player/inspector.css"),
        constants={"DOCUMENTS": for_the_player},
    ),
    "figure": Component(
        ("figure/saving.js", "figure/figure.js"), ("figure/marks.css", "figure/figure.css"), ("figure/figure.html",)
    ),
    "gallery": Component(("figure/gallery.js",), ("figure/marks.css", "figure/gallery.css"), ("figure/gallery.html",)),
    "wordless": Component(
        ("wordless/layout.js", "wordless/stage.js", "wordless/wordless.js"),
        ("wordless/wordless.css",),
        ("wordless/wordless.html",),
    ),
    "editor": Component(
        ("player/dom.js", "editor/drawing.js", "editor/editor.js"), ("figure/marks.css", "editor/editor.css")
    ),
    "round_trip": Component(
        ("start/round_trip.js",), ("figure/marks.css", "start/round_trip.css"), ("start/round_trip.html",)
    ),
}


def component_source(name: str) -> dict[str, str]:
    files = COMPONENTS[name]
    constants = "".join(f"const {name} = {json.dumps(value())};\n" for name, value in files.constants.items())
    source = {"js": constants + asset_text(*files.scripts), "css": component_style(*files.styles)}
    return source | {"html": asset_text(*files.markup)} if files.markup else source
