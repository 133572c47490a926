"""What only a site shows, beside the blocks that it shares with the app."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from dtk_core.course.example import Example
from dtk_core.render.scenes.blocks import Block, Button, Buttons, Text
from dtk_core.render.scenes.scores import Gauge

ONLY_IN_APP = Text("This example opens on a tab that only the app has: see the foot of this page.", "info")


@dataclass(frozen=True)
class Mounted:
    """One of the app's components. Its data is a file of its own, which steps can share."""

    component: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Gauges:
    gauges: Sequence[Gauge]


@dataclass(frozen=True)
class Listing:
    title: str
    text: str
    open: bool = False


@dataclass(frozen=True)
class Group:
    """Parts that the style sheet, and a step's subject, know by name."""

    name: str
    parts: Sequence["Part"]


Part = Block | Mounted | Gauges | Listing | Group


class Slider(NamedTuple):
    name: str
    label: str
    meaning: str
    stops: Sequence[float]


@dataclass(frozen=True)
class Exhibit:
    """A step's example on a site. `scene` shows it with whatever the sliders and clicks have changed."""

    scene: Callable[[Example], Iterable[Part]]
    needs_app: str
    """What cannot be done here, to follow "To"."""
    sliders: Sequence[Slider] = field(default_factory=tuple)


def choice(example: Example, name: str, titles: Mapping[Any, str], **others: object) -> list[Button]:
    return [Button(title, {name: value, **others}, example[name] == value) for value, title in titles.items()]


def row(key: str, *items: Any) -> Buttons:
    return Buttons(items, key)
