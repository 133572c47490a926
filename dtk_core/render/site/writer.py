"""One step's scenes as JSON for `assets/site/parts.js`: all that its sliders and clicks can reach."""

import itertools
import json
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt

from dtk_core.course.example import Example
from dtk_core.course.parameters import PARAMETERS, as_text
from dtk_core.render.palette import style_figure
from dtk_core.render.scenes import blocks
from dtk_core.render.scenes.blocks import Pick
from dtk_core.render.site import parts
from dtk_core.render.site.parts import Exhibit, Part

SCENES = 2_500
"""For one step. A click that leads further says that it needs the app."""
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")

State = frozenset[tuple[str, str]]
"""How a scene's parameters differ from the step's."""


@lru_cache(4096)
def to_html(markdown: str, inline: bool = False) -> str:
    """Without pictures, which would be requests to another host."""
    return _MARKDOWN.renderInline(markdown) if inline else _MARKDOWN.render(markdown)


class StepWriter:
    def __init__(self, example: Example, exhibit: Exhibit, store: Callable[[Any], str]) -> None:
        """`store` puts something into a file of its own, and gives that file's name."""
        self.example, self.exhibit, self.store = example, exhibit, store
        self.components: set[str] = set()
        self.has_plots = False
        self._shared: dict[str, int] = {}
        self._picks: dict[int, tuple[Any, int, list[Pick]]] = {}
        self._found: dict[int, list[Pick]] = {}
        self._own: dict[str, str] = {}

    def document(self) -> dict[str, Any]:
        sliders = self.exhibit.sliders
        stops = itertools.product(*([(each.name, stop) for stop in each.stops] for each in sliders))
        waiting = deque(dict.fromkeys([State(), *(self._moved(State(), dict(each)) for each in stops)]))
        seen, scenes = set(waiting), []
        while waiting:
            state, self._found = waiting.popleft(), {}
            scenes.append((dict(sorted(state)), self._all(self.exhibit.scene(self.example.but(**dict(state))))))
            for pick in itertools.chain.from_iterable(self._found.values()):
                if (reached := self._moved(state, pick)) not in seen and len(seen) < SCENES:
                    seen.add(reached)
                    waiting.append(reached)
        return {
            "own": self._own,
            "sliders": [each._asdict() | {"stops": list(map(as_text, each.stops))} for each in sliders],
            "needsApp": self.exhibit.needs_app,
            "scenes": scenes,
            "shared": list(self._shared),
        }

    def _moved(self, state: State, pick: Pick) -> State:
        for name in pick.keys() - self._own.keys():
            self._own[name] = as_text(self.example[name]) if name in PARAMETERS[self.example.page] else ""
        values = dict(state) | {name: as_text(value) for name, value in pick.items()}
        return State((name, text) for name, text in values.items() if text != self._own[name])

    def _share(self, value: Any) -> int:
        """Scenes differ in little, so each part and each picture is written once."""
        return self._shared.setdefault(json.dumps(value, separators=(",", ":")), len(self._shared))

    def _all(self, some: Iterable[Part]) -> list[int]:
        return [self._share(self._part(part)) for part in some]

    def _clicks(self, picks: Mapping[int, Pick | None]) -> int:
        if id(picks) not in self._picks:
            texts = {key: {name: as_text(it) for name, it in pick.items()} for key, pick in picks.items() if pick}
            # Holding the mapping keeps its id from being used again.
            self._picks[id(picks)] = (picks, self._share(texts), list(texts.values()))
        _, place, found = self._picks[id(picks)]
        self._found[place] = found
        return place

    def _part(self, part: Part) -> dict[str, Any]:
        listed: list[Any]
        match part:
            case blocks.Text(markdown, kind, centred):
                return {"kind": "html", "html": to_html(markdown), "class": kind + " centred" * centred}
            case blocks.Table() | blocks.Verdict():
                return {"kind": "html", "html": part.html}
            case parts.Gauges(gauges):
                listed = [(each.key, to_html(each.title, True) + each.html, each.meaning) for each in gauges]
                return {"kind": "gauges", "gauges": listed}
            case parts.Listing(title, text, is_open):
                return {"kind": "listing", "title": title, "text": text, "open": is_open}
            case blocks.Picture():
                self.components.add("figure")
                data = part.data | {"svg": self._share(part.figure.svg), "clickable": bool(part.picks)}
                return {
                    "kind": "figure",
                    "key": part.key,
                    "data": data,
                    "picks": self._clicks(part.picks),
                    "least": part.least_width,
                }
            case blocks.Cards(cards, key):
                self.components.add("gallery")
                listed = [card | {"svg": self._share(card["svg"])} for card in part.data["cards"]]
                return {
                    "kind": "cards",
                    "key": key,
                    "cards": listed,
                    "picks": self._clicks({n: c.pick for n, c in enumerate(cards)}),
                }
            case blocks.Plot(draw, _, height):
                self.has_plots = True
                themes = [json.loads(style_figure(draw(dark), dark, height).to_json()) for dark in (False, True)]
                return {"kind": "plot", "themes": themes, "height": height}
            case blocks.Buttons(items, key, is_listed, centred):
                picks = self._clicks({n: each.pick for n, each in enumerate(items) if isinstance(each, blocks.Button)})
                listed = [(to_html(each.markdown, True), getattr(each, "chosen", None)) for each in items]
                return {
                    "kind": "buttons",
                    "key": key,
                    "items": listed,
                    "picks": picks,
                    "class": "listed" * is_listed + "centred" * centred,
                }
            case parts.Mounted(component, data):
                self.components.add(component)
                return {"kind": "component", "name": component, "file": self.store(data)}
            case blocks.Folded(title, inside):
                return {"kind": "folded", "title": title, "parts": self._all(inside)}
            case blocks.SideBySide(pictures):
                return {"kind": "group", "name": "side-by-side", "parts": self._all(pictures)}
            case parts.Group(name, inside):
                return {"kind": "group", "name": name, "parts": self._all(inside)}
            case blocks.Columns(weights, columns):
                return {"kind": "columns", "weights": weights, "columns": list(map(self._all, columns))}
