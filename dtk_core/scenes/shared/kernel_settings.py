"""A preset, and the visitor's changes to it. A change that is left empty keeps each kernel's own value."""

from collections.abc import Iterator, Mapping
from typing import Any

from dtk_core.base.settings import Switch
from dtk_core.kernels import presets
from dtk_core.kernels.records import RECORDS, SHOWN_KERNELS
from dtk_core.kernels.settings import KERNEL, SETTINGS, KernelSettings
from dtk_core.scenes.blocks import Block, Button, caption, row
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.parameter import as_text
from dtk_core.scenes.table import KERNEL_CHANGES


def kernel_changes(inputs: Inputs) -> dict[str, Any]:
    given = {name: value for name, each in KERNEL_CHANGES.items() if (value := inputs[each.name]) not in (None, "")}
    return {name: value == "1" if isinstance(SETTINGS[name], Switch) else value for name, value in given.items()}


def preset_values(preset: str, changed: Mapping[str, Any]) -> dict[str, object]:
    """The parameters that give a page this preset with just these changes."""
    return {"preset": preset} | {each.name: changed.get(name, "") for name, each in KERNEL_CHANGES.items()}


def chosen_kernels(inputs: Inputs) -> dict[str, KernelSettings]:
    name, changed = inputs["preset"], kernel_changes(inputs)
    return {kernel: presets.preset(name, kernel).but(**changed) for kernel in SHOWN_KERNELS}


def kernel_controls(inputs: Inputs) -> Iterator[Block]:
    preset, titles = inputs["preset"], " · ".join(RECORDS[kernel].title for kernel in SHOWN_KERNELS)
    yield row(
        caption(f"A value that you set holds for every kernel. In grey: the preset's, for {titles}.", narrow=True),
        Button("Back to the preset", preset_values(preset, {}) if kernel_changes(inputs) else None),
    )
    controls = []
    for name, each in KERNEL_CHANGES.items():
        if each.setting:
            controls.append(inputs.control(each.name, "number", placeholder=_in_preset(preset, name), width=215))
        else:
            options = {**each.options, "": f"preset: {_in_preset(preset, name, (KERNEL.default,))}"}
            controls.append(inputs.control(each.name, "menu", options=options, width=215))
    yield row(*controls, align="top")


def _in_preset(preset: str, name: str, kernels: tuple[str, ...] = SHOWN_KERNELS) -> str:
    values = [getattr(presets.preset(preset, kernel), name) for kernel in kernels]
    texts = [("on" if value else "off") if isinstance(value, bool) else as_text(value) for value in values]
    return texts[0] if len(set(texts)) == 1 else " · ".join(texts)
