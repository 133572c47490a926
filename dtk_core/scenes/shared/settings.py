"""The controls of a decoding, made from the library's table of settings."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

from dtk_core.base.settings import Switch
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.setup import SEARCH_SETTINGS, SETTINGS, Setup
from dtk_core.scenes.blocks import Block, Button, Columns, Control, Group, Panel, Text
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.table import SETUP

MAIN_SETTINGS = ("decoder", "d", "p")
"""These stand in a page's own row of controls."""


def setting_control(inputs: Inputs, name: str, setup: Setup, **changes: Any) -> Control:
    """Greyed out while it makes no difference."""
    return replace(inputs.control(SETUP[name].name, disabled=not setup.heeds(name)), **changes)


def more_settings(
    inputs: Inputs,
    setup: Setup,
    without: Collection[str] = (),
    decoders: Iterable[str] = (),
    extras: Iterable[str] = (),
) -> Panel:
    """What the page has no control for. It offers what the setup's decoder reads, or any of `decoders`.

    `without` names settings that the page varies itself or cannot change.
    """
    names = [name for name in SETTINGS if name not in MAIN_SETTINGS and name not in without]
    defaults = {each.name: each.default for each in map(SETUP.__getitem__, names) if inputs[each.name] != each.default}

    def contents() -> Iterator[Block]:
        setups = [setup.but(decoder=decoder) for decoder in decoders] or [setup]
        vector: list[Block] = [Text("**The vector**")]
        search: list[Block] = [Text("**The search**")]
        for name in sorted(names, key=lambda name: (isinstance(SETTINGS[name], Switch), name == "seed")):
            if name not in SEARCH_SETTINGS or any(name in RECORDS[each.decoder].settings for each in setups):
                control = setting_control(inputs, name, setup, disabled=not any(each.heeds(name) for each in setups))
                (search if name in SEARCH_SETTINGS else vector).append(control)
        yield Group([Columns([1, 1], [[*vector, *map(inputs.control, extras)], search])], width=560)
        yield Button("Reset these settings", defaults or None)

    return Panel("More settings" + f" ({len(defaults)} changed)" * bool(defaults), contents(), "settings-panel")
