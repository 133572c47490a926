"""A scene's blocks as JSON for `assets/site/parts.js`, for a site that is being packed and for its live engine."""

import json
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape
from itertools import chain
from typing import Any

from markdown_it import MarkdownIt

from dtk_core.render.palette import style_figure
from dtk_core.scenes import blocks
from dtk_core.scenes.blocks import Block, Control, Pick
from dtk_core.scenes.editing import EditHistory
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.parameter import as_text
from dtk_core.scenes.table import APP_PAGES
from dtk_core.teaching.site.maths import with_maths

_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image").use(with_maths)
)
_COLOURED = re.compile(r":(blue|orange)\[(.*?)\]")
_CLICKABLE = re.compile(r'<g [^<>]*data-index="(\d+)"')
_FINE_STOPS = 100

Part = dict[str, Any]


@lru_cache(4096)
def to_html(markdown: str, inline: bool = False) -> str:
    """Without pictures, which would be requests to another host."""
    return _MARKDOWN.renderInline(markdown) if inline else _MARKDOWN.render(markdown)


def action_name(block: Block) -> str:
    """By which the page tells the engine what the visitor has used. Empty for a block that only shows."""
    match block:
        case blocks.Control(key=key):
            return f"control {key}"
        case blocks.FileInput(name):
            return f"file {name}"
        case blocks.Button(markdown, key=key):
            return f"button {key or markdown}"
        case blocks.Download(label, file_name):
            return f"download {label} {file_name}"
        case blocks.Menu(key=key) | blocks.Picture(key=key) | blocks.Cards(key=key) | blocks.Editor(key=key):
            return f"click {key}"
    return ""


class PartWriter:
    """Scenes differ in little, so each part and each picture is written once, and named by its place in `shared`."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self._places: dict[str, int] = {}

    @property
    def shared(self) -> list[str]:
        return list(self._places)

    def share(self, value: Any) -> int:
        return self._places.setdefault(json.dumps(value, separators=(",", ":")), len(self._places))

    def all(self, some: Iterable[Block]) -> list[int]:
        parts = ((self.part(block), action_name(block)) for block in some)
        return [self.share(part | {"action": name} if name else part) for part, name in parts if part]

    def picks(self, picks: Iterable[tuple[int, Pick | None]], are_followed: bool = True) -> int:
        """What each choice sets, for a page that has no engine to ask."""
        return self.share({})

    def stops(self, slider: Control) -> Iterable[Any]:
        if slider.options or slider.setting is None:
            return slider.options
        low, high = slider.setting.low, slider.setting.high
        if isinstance(slider.setting.default, int):
            return range(int(low), int(high) + 1)
        return sorted(
            {slider.value, *(round(low + (high - low) * at / _FINE_STOPS, 6) for at in range(_FINE_STOPS + 1))}
        )

    def component_data(self, data: Any) -> Part:
        return {"data": data}

    def history(self, key: str) -> EditHistory:
        return EditHistory()

    def part(self, block: Block) -> Part | None:
        match block:
            case blocks.Text(markdown, kind, centred, narrow, meaning):
                html = escape(markdown) if kind == "verbatim" else to_html(_COLOURED.sub(r"\2", markdown))
                looks = kind + " centred" * centred + " narrow" * narrow
                return {"kind": "html", "html": html, "class": looks, "title": meaning}
            case blocks.Html() | blocks.Table() | blocks.Verdict():
                return {"kind": "html", "html": block.html}
            case blocks.Picture(figure, key, click=click):
                drawings = {"svg": self.share(figure.svg), "saved": block.saved and self.share(block.saved.svg)}
                places = map(int, _CLICKABLE.findall(figure.svg))
                picks = self.picks(((place, click(place)) for place in places) if click else ())
                data = block.data | drawings
                return {"kind": "figure", "key": key, "data": data, "picks": picks, "least": block.least_width}
            case blocks.Cards(cards, key):
                listed = [card | {"svg": self.share(card["svg"])} for card in block.data["cards"]]
                picks = self.picks(enumerate(card.pick for card in cards))
                return {"kind": "cards", "key": key, "cards": listed, "picks": picks}
            case blocks.Plot(draw, _, height):
                return {"kind": "plot", "themes": _themes(draw, height), "height": height}
            case blocks.Mounted(component, key, data):
                return {"kind": "component", "name": component, "key": key, **self.component_data(data)}
            case blocks.Preview(documents):
                return {"kind": "preview", "documents": documents}
        return self._input(block) or self._container(block)

    def _input(self, block: Block) -> Part | None:
        match block:
            case blocks.Control():
                return self._control(block)
            case blocks.Button(markdown, pick, key, look, meaning=meaning, opens=opens):
                picks = self.picks([(0, pick)] if opens in ("", self.inputs.page) else [])
                shown = {"html": to_html(markdown, True), "class": look, "title": meaning, "isOff": pick is None}
                return {"kind": "button", "key": key, "picks": picks, **shown}
            case blocks.Download(label):
                return {"kind": "button", "key": "", "picks": self.picks([]), "html": escape(label), "class": ""}
            case blocks.Menu(label, key, picks):
                return {"kind": "menu", "label": label, "key": key, "options": {it: to_html(it, True) for it in picks}}
            case blocks.Door(page, markdown) if page not in APP_PAGES:
                return {"kind": "door", "page": page, "html": to_html(markdown)}
            case blocks.FileInput(name, label):
                return {"kind": "file", "label": label, "names": [each.name for each in self.inputs.files(name)]}
            case blocks.Editor(tree, key):
                return {"kind": "editor", "key": key, "data": self.history(key).data_for(tree)}
        return None

    def _container(self, block: Block) -> Part | None:
        match block:
            case blocks.Group(inside, key, gap, is_row, align, centred, _, width, border):
                looks = {"row": is_row, "centred": centred, "bordered": border, "narrow": width == "content"}
                names = [f"st-key-{key} gap-{gap} align-{align}", *filter(looks.get, looks)]
                return {"kind": "group", "class": " ".join(names), "parts": self.all(inside)}
            case blocks.SideBySide(pictures):
                return {"kind": "group", "class": "side-by-side", "parts": self.all(pictures)}
            case blocks.Busy(_, make) | blocks.Quick(_, make):
                return {"kind": "group", "class": "", "parts": self.all(_when_asked(make))}
            case blocks.Columns(weights, columns):
                return {"kind": "columns", "weights": weights, "columns": list(map(self.all, columns))}
            case blocks.Folded(title, inside) | blocks.Panel(title, inside):
                parts, look = self.all(inside), "panel" * isinstance(block, blocks.Panel)
                return {"kind": "folded", "title": title, "parts": parts, "class": look} if parts else None
            case blocks.Tabs(name, titles, shown, inside):
                tabs = Control("segments", name, "", shown, lambda tab: {name: tab}, options=titles, is_labelled=False)
                return {"kind": "group", "class": "tabs", "parts": self.all(chain([tabs], inside))}
        return None

    def _control(self, control: Control) -> Part:
        options = dict(control.options)
        if control.kind == "slider":
            options = {stop: options.get(stop, f"{stop:,g}") for stop in self.stops(control)}
        elif control.kind == "toggle":
            options = {False: "off", True: "on"}
        is_many = control.kind == "pills"
        # A menu has too many options to work out each, so a packed scene offers those that other clicks reach.
        picks = self.picks(() if is_many else enumerate(map(control.change, options)), control.kind != "menu")
        return {
            "kind": "control", "control": control.kind, "key": control.key, "label": control.label,
            "meaning": control.meaning, "isLabelled": control.is_labelled, "placeholder": control.placeholder,
            "isOff": control.disabled, "asTyped": control.as_typed, "height": control.height,
            "value": list(map(as_text, control.value)) if is_many else as_text(control.value),
            "options": self.share([[as_text(option), title] for option, title in options.items()]),
            "picks": picks,
        }  # fmt: skip


@lru_cache(16)
def _themes(draw: Callable[[bool], Any], height: int) -> list[Any]:
    """Plotly is slow, and a scene's kept blocks bring the same plot again and again."""
    return [json.loads(style_figure(draw(dark), dark, height).to_json()) for dark in (False, True)]


def _when_asked(make: Callable[[], Iterable[Block]]) -> Iterable[Block]:
    """So that an error in making the blocks ends only the group that holds them."""
    yield from make()
