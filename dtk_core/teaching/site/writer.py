"""A step's scenes as JSON for `assets/site/parts.js`: all that its controls and clicks can reach."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from html import escape
from itertools import chain
from typing import Any

from markdown_it import MarkdownIt

from dtk_core.render.palette import style_figure
from dtk_core.scenes import blocks
from dtk_core.scenes.blocks import Block, Control, Pick, Text
from dtk_core.scenes.host import Host
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.pages import scene
from dtk_core.scenes.parameter import as_text
from dtk_core.scenes.table import PARAMETERS, outdated
from dtk_core.teaching.courses.lessons import Step
from dtk_core.teaching.site.reach import NEEDS_APP, Reach

SCENES = 2_500
"""For one step. A click that leads further says that it needs the app."""
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
_COLOURED = re.compile(r":(blue|orange)\[(.*?)\]")
_CLICKABLE = re.compile(r'<g [^<>]*data-index="(\d+)"')

State = frozenset[tuple[str, str]]
"""How a scene's parameters differ from the step's."""
Part = dict[str, Any]


@lru_cache(4096)
def to_html(markdown: str, inline: bool = False) -> str:
    """Without pictures, which would be requests to another host."""
    return _MARKDOWN.renderInline(markdown) if inline else _MARKDOWN.render(markdown)


class StepWriter:
    def __init__(self, step: Step, host: Host, store: Callable[[Any], str]) -> None:
        """`store` puts something into a file of its own, and gives that file's name."""
        self.step, self.host, self.store = step, host, store
        self.components: set[str] = set()
        self.has_plots = False
        self._texts = step.example.inputs.texts
        self._shared: dict[str, int] = {}
        self._found: dict[int, list[dict[str, str]]] = {}
        self._own: dict[str, str] = {}

    def document(self) -> Part:
        page = self.step.page
        if page in PARAMETERS:
            self._reach = Reach(self.step)
            scenes = list(self._scenes())
        else:
            notice = Text(f"This step is on the {page.title()} page, which only the app has.", "info")
            scenes = [({}, self._all([notice]))]
        needs_app = NEEDS_APP.get(page, "follow this step")
        return {"own": self._own, "needsApp": needs_app, "scenes": scenes, "shared": list(self._shared)}

    def _scenes(self) -> Iterator[tuple[dict[str, str], list[int]]]:
        waiting, seen = deque([State()]), {State()}
        while waiting:
            state, self._found = dict(sorted(waiting.popleft())), {}
            yield state, self._all(scene(Inputs(self.step.page, {**self._texts, **state}, self.host)))
            for pick in chain.from_iterable(self._found.values()):
                changes = {name: text for name, text in (state | pick).items() if text != self._own.get(name, text)}
                if (
                    (reached := State(changes.items())) not in seen
                    and len(seen) < SCENES
                    and self._reach.holds(changes)
                ):
                    seen.add(reached)
                    waiting.append(reached)

    def _share(self, value: Any) -> int:
        """Scenes differ in little, so each part and each picture is written once."""
        return self._shared.setdefault(json.dumps(value, separators=(",", ":")), len(self._shared))

    def _all(self, some: Iterable[Block]) -> list[int]:
        return [self._share(part) for block in some if (part := self._part(block))]

    def _picks(self, picks: Iterable[tuple[int, Pick | None]], are_followed: bool = True) -> int:
        texts = {place: self._as_texts(pick) for place, pick in picks if pick}
        self._found[shared := self._share(texts)] = list(texts.values()) if are_followed else []
        return shared

    def _as_texts(self, pick: Pick) -> dict[str, str]:
        texts = {name: as_text(value) for name, value in pick.items()}
        texts |= dict.fromkeys(outdated(self._texts, texts), "")
        # The player's place is no part of a scene: the browser moves the player by itself.
        for name in texts.keys() - self._own.keys() - {"step"}:
            self._own[name] = as_text(self.step.example[name])
        return texts

    def _part(self, block: Block) -> Part | None:
        """None for what only the app can do."""
        match block:
            case blocks.Text(markdown, kind, centred, narrow, meaning):
                html = escape(markdown) if kind == "verbatim" else to_html(_COLOURED.sub(r"\2", markdown))
                return {
                    "kind": "html",
                    "html": html,
                    "class": kind + " centred" * centred + " narrow" * narrow,
                    "title": meaning,
                }
            case blocks.Html() | blocks.Table() | blocks.Verdict():
                return {"kind": "html", "html": block.html}
            case blocks.Picture(figure, key, click=click):
                self.components.add("figure")
                data = block.data | {
                    "svg": self._share(figure.svg),
                    "saved": block.saved and self._share(block.saved.svg),
                }
                places = map(int, _CLICKABLE.findall(figure.svg))
                picks = self._picks(((place, click(place)) for place in places) if click else ())
                return {"kind": "figure", "key": key, "data": data, "picks": picks, "least": block.least_width}
            case blocks.Cards(cards, key):
                self.components.add("gallery")
                listed = [card | {"svg": self._share(card["svg"])} for card in block.data["cards"]]
                picks = self._picks(enumerate(card.pick for card in cards))
                return {"kind": "cards", "key": key, "cards": listed, "picks": picks}
            case blocks.Plot(draw, _, height):
                self.has_plots = True
                themes = [json.loads(style_figure(draw(dark), dark, height).to_json()) for dark in (False, True)]
                return {"kind": "plot", "themes": themes, "height": height}
            case blocks.Mounted(component, _, data):
                self.components.add(component)
                return {"kind": "component", "name": component, "file": self.store(data)}
            case blocks.Control():
                return self._control(block)
            case blocks.Button(markdown, pick, key, look, opens=opens) if opens in ("", self.step.page):
                picks = self._picks([(0, pick)])
                return {"kind": "button", "key": key, "html": to_html(markdown, True), "class": look, "picks": picks}
            case blocks.Preview():
                return self._part(Text("The preview and its files need the app: see the foot of this page.", "info"))
        return self._container(block)

    def _container(self, block: Block) -> Part | None:
        match block:
            case blocks.Group(inside, key, gap, is_row, align, centred, _, width, border):
                looks = {"row": is_row, "centred": centred, "bordered": border, "narrow": width == "content"}
                names = [f"st-key-{key} gap-{gap} align-{align}", *filter(looks.get, looks)]
                return {"kind": "group", "class": " ".join(names), "parts": self._all(inside)}
            case blocks.SideBySide(pictures):
                return {"kind": "group", "class": "side-by-side", "parts": self._all(pictures)}
            case blocks.Busy(_, make) | blocks.Quick(_, make):
                return {"kind": "group", "class": "", "parts": self._all(make())}
            case blocks.Columns(weights, columns):
                return {"kind": "columns", "weights": weights, "columns": list(map(self._all, columns))}
            case blocks.Folded(title, inside) | blocks.Panel(title, inside):
                parts = self._all(inside)
                return {"kind": "folded", "title": title, "parts": parts} if parts else None
            case blocks.Tabs(name, titles, shown, inside):
                tabs = Control(
                    "segments", "tabs", "", shown, lambda tab: {name: tab}, options=titles, is_labelled=False
                )
                return {"kind": "group", "class": "tabs", "parts": self._all(chain([tabs], inside))}
        return None

    def _control(self, control: Control) -> Part:
        options = dict(control.options)
        if control.kind == "slider":
            stops = () if control.disabled else self._reach.stops.get(control.name, ())
            options = {stop: f"{stop:,g}" for stop in stops or [control.value]}
        elif control.kind == "toggle":
            options = {False: "off", True: "on"}
        elif control.kind == "pills":
            options = {control.value: ", ".join(map(options.__getitem__, control.value)) or "–"}
        # A menu has too many options to work out each, so it offers those that other clicks reach.
        picks = enumerate(map(control.change, options))
        return {
            "kind": "control", "control": control.kind, "key": control.key, "label": control.label,
            "meaning": control.meaning, "isLabelled": control.is_labelled, "placeholder": control.placeholder,
            "value": list(options).index(control.value) if options else as_text(control.value),
            "titles": self._share(list(options.values())),
            "picks": self._picks(picks, are_followed=control.kind != "menu"),
        }  # fmt: skip
