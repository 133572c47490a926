"""A step's scenes, worked out ahead: all that its controls and clicks can reach."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from dtk_core.scenes import blocks
from dtk_core.scenes.blocks import Block, Control, Pick, Text
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.pages import scene
from dtk_core.scenes.parameter import as_text
from dtk_core.scenes.table import PARAMETERS, outdated
from dtk_core.teaching.courses.lessons import Step
from dtk_core.teaching.site.parts import Part, PartWriter
from dtk_core.teaching.site.reach import NEEDS_APP, Reach

SCENES = 2_500
"""For one step. A click that leads further needs the app, or a live site's engine."""
_NEED_AN_ENGINE = blocks.Download | blocks.Menu | blocks.Door | blocks.FileInput | blocks.Editor

State = frozenset[tuple[str, str]]
"""How a scene's parameters differ from the step's."""


class StepWriter(PartWriter):
    def __init__(self, step: Step, store: Callable[[Any], str], is_live: bool, most_scenes: int = SCENES) -> None:
        """`store` puts something into a file of its own, and gives that file's name."""
        super().__init__(step.example.inputs)
        self.step, self.store, self.is_live, self.most_scenes = step, store, is_live, most_scenes
        self.has_plots = False
        self._texts = self.inputs.texts
        self._found: dict[int, list[dict[str, str]]] = {}
        self._own: dict[str, str] = {}

    def document(self) -> Part:
        page = self.step.page
        if page in PARAMETERS:
            self._reach = Reach(self.step)
            scenes = list(self._scenes())
        elif self.step.question:
            scenes = [({}, self.all([Text("The question shows once the engine has loaded.", "info")]))]
        else:
            notice = Text(f"This step is on the {page.title()} page, which only the app has.", "info")
            scenes = [({}, self.all([notice]))]
        needs_app = NEEDS_APP.get(page, "follow this step")
        return {"own": self._own, "needsApp": needs_app, "scenes": scenes, "shared": self.shared}

    def part(self, block: Block) -> Part | None:
        self.has_plots |= isinstance(block, blocks.Plot)
        leaves_page = isinstance(block, blocks.Button) and block.opens not in ("", self.step.page)
        if not self.is_live and (leaves_page or isinstance(block, _NEED_AN_ENGINE)):
            return None
        if not self.is_live and isinstance(block, blocks.Preview):
            block = Text("The preview and its files need the app.", "info")
        return super().part(block)

    def picks(self, picks: Iterable[tuple[int, Pick | None]], are_followed: bool = True) -> int:
        texts = {place: self._as_texts(pick) for place, pick in picks if pick}
        self._found[shared := self.share(texts)] = list(texts.values()) if are_followed else []
        return shared

    def stops(self, slider: Control) -> Iterable[Any]:
        return (not slider.disabled and self._reach.stops.get(slider.name)) or [slider.value]

    def component_data(self, data: Any) -> Part:
        return {"file": self.store(data)}

    def _scenes(self) -> Iterator[tuple[dict[str, str], list[int]]]:
        waiting, seen = deque([State()]), {State()}
        while waiting:
            state, self._found = dict(sorted(waiting.popleft())), {}
            self.inputs = Inputs(self.step.page, {**self._texts, **state})
            yield state, self.all(scene(self.inputs))
            for pick in chain.from_iterable(self._found.values()):
                changes = {name: text for name, text in (state | pick).items() if text != self._own.get(name, text)}
                reached = State(changes.items())
                if reached not in seen and len(seen) < self.most_scenes and self._reach.holds(changes):
                    seen.add(reached)
                    waiting.append(reached)

    def _as_texts(self, pick: Pick) -> dict[str, str]:
        texts = {name: as_text(value) for name, value in pick.items()}
        texts |= dict.fromkeys(outdated(self._texts, texts), "")
        # The player's place is no part of a scene: the browser moves the player by itself.
        for name in texts.keys() - self._own.keys() - {"step"}:
            self._own[name] = as_text(self.step.example[name])
        return texts
