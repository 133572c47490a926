"""A page's parameters as its scene reads them, and the controls that set them."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from dtk_core.base.errors import DtkError, InputError
from dtk_core.decoding.setup import DEFAULT_SETUP, ENCODER_SETTINGS, Setup
from dtk_core.encoding.encoder import Encoder
from dtk_core.scenes.blocks import Block, Control, Tabs
from dtk_core.scenes.host import Host, Result, Upload
from dtk_core.scenes.parameter import PRIVATE, Parameter, as_text, files_name
from dtk_core.scenes.table import EVERY_PARAMETER, PARAMETERS, SETUP

_MOST_STOPS = 1_000


@dataclass
class Link:
    """What a scene has read, and so what a link to it needs."""

    values: dict[str, str] = field(default_factory=dict)
    withheld: dict[str, str] = field(default_factory=dict)
    """What it has read that no link may carry."""
    omissions: list[str] = field(default_factory=list)
    """The same, told to whoever copies the link."""
    refused: dict[str, str] = field(default_factory=dict)
    """Why a parameter's text was not used."""

    def read(self, parameter: Parameter[Result], texts: Mapping[str, str]) -> Result:
        name, value = parameter.name, parameter.default
        if name in texts:
            try:
                value = parameter.read(texts[name])
            except InputError as error:
                self.refused[name] = str(error)
        text, held = as_text(value), self.withheld if name.startswith(PRIVATE) else self.values
        if text or as_text(parameter.default):
            held[name] = text
        else:
            held.pop(name, None)
        return value

    def withhold(self, names: Iterable[str], omission: str) -> None:
        self.withheld |= {name: self.values.pop(name) for name in names if name in self.values}
        self.leave_out(omission)

    def leave_out(self, omission: str) -> None:
        self.omissions += [omission] * (omission not in self.omissions)


@dataclass(frozen=True)
class Inputs:
    page: str
    texts: Mapping[str, str]
    """Each value as a link spells it. A scene never changes them: its controls say what they would set."""
    host: Host = field(default_factory=Host)
    link: Link = field(default_factory=Link)
    last_changed: Callable[[], str] = str
    """Gives the name of the parameter whose control was used last."""

    def __getitem__(self, name: str) -> Any:
        """Reading a value puts it into the link, so read it even when its control hides."""
        return self.link.read(self.parameter(name), self.texts)

    def parameter(self, name: str) -> Parameter[Any]:
        return PARAMETERS.get(self.page, EVERY_PARAMETER)[name]

    @property
    def encoder(self) -> Encoder:
        return Encoder(**{name: self[SETUP[name].name] for name in ENCODER_SETTINGS})

    @property
    def setup(self) -> Setup:
        return DEFAULT_SETUP.but(**{name: self[each.name] for name, each in SETUP.items()})

    def files(self, name: str) -> tuple[Upload, ...]:
        return tuple(
            Upload(file, digest, self.host.file) for file, digest in json.loads(self[files_name(name)] or "[]")
        )

    def read_files(self, name: str, reader: Callable[..., Result], *options: object) -> Result | DtkError:
        """`reader(*options, *files)`, or its error."""
        return self.host.read_files(name, reader, *options, *self.files(name))

    def control(self, name: str, kind: str = "", **changes: Any) -> Control:
        """The control that suits the parameter, with its label and meaning. `changes` are fields of `Control`."""
        parameter, value = self.parameter(name), self[name]
        setting, kind = parameter.setting, kind or _usual_kind(parameter)
        options: Mapping[Any, str] = parameter.options
        if kind == "slider" and setting and setting.steps:
            options = {stop: f"{stop:g}" for stop in sorted({value, *setting.steps})}
        usual = Control(
            kind, f"param-{name}", parameter.label or name, value, lambda new: {name: new}, name, parameter.meaning,
            options, setting,
        )  # fmt: skip
        return replace(usual, **changes)

    def tabs(self, name: str, contents: Callable[[str], Iterable[Block]], without: Collection[str] = ()) -> Tabs:
        """While the chosen tab is not on offer, the first is open."""
        titles = {tab: title for tab, title in self.parameter(name).options.items() if tab not in without}
        shown = self[name] if self[name] in titles else next(iter(titles))
        return Tabs(name, titles, shown, contents(shown))


def setup_values(setup: Setup) -> dict[str, object]:
    """The parameters that give a page this setup."""
    return {SETUP[name].name: value for name, value in setup.values.items()}


def _usual_kind(parameter: Parameter[Any]) -> str:
    if setting := parameter.setting:
        return "slider" if setting.steps or setting.high - setting.low <= _MOST_STOPS else "number"
    if parameter.options:
        return "pills" if isinstance(parameter.default, tuple) else "segments"
    return "toggle" if isinstance(parameter.default, bool) else "line"
