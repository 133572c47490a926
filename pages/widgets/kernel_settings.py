"""A preset, and the visitor's changes to it. A change that is left empty keeps each kernel's own value."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from dtk_core.base.settings import Choice, Declaration, Setting, Switch
from dtk_core.kernels import presets
from dtk_core.kernels.records import RECORDS, SHOWN_KERNELS
from dtk_core.kernels.settings import KERNEL, SETTINGS, KernelSettings
from pages.shell.state import Param, choice_param, declared_param, set_values
from pages.widgets import controls

PRESET = choice_param(
    "preset", tuple(presets.PRESETS), "paper", "Preset",
    "  \n".join(f"**{name}**: {text}" for name, text in presets.DESCRIPTIONS.items()),
)  # fmt: skip
_SWITCH_TEXTS = {"": "", "1": "on", "0": "off"}


def _optional(name: str, declaration: Declaration) -> Param[Any]:
    """Empty, it leaves the preset's value."""
    param = declared_param(f"k_{name}", declaration)
    if isinstance(declaration, Setting):
        return replace(param, default=None, read=lambda text: param.read(text) if text else None)
    if isinstance(declaration, Switch):
        return choice_param(param.name, tuple(_SWITCH_TEXTS), "", param.label, param.meaning)
    meanings = "  \n".join(f"**{option}**: {meaning}" for option, meaning in declaration.options.items())
    return choice_param(param.name, ("", *param.options), "", param.label, meanings.replace(" * ", r" \* "))


_PARAMS = {
    name: _optional(name, declaration)
    for kind in (Setting, Choice, Switch)
    for name, declaration in SETTINGS.items()
    if isinstance(declaration, kind)
}


def changes() -> dict[str, Any]:
    given = {name: value for name, param in _PARAMS.items() if (value := param.get()) not in (None, "")}
    return {name: value == "1" if isinstance(SETTINGS[name], Switch) else value for name, value in given.items()}


def link_values(preset: str, changed: Mapping[str, Any]) -> dict[str, object]:
    """The parameters that give a page this preset with just these changes."""
    return {PRESET.name: preset} | {param.name: changed.get(name, "") for name, param in _PARAMS.items()}


def current_kernels() -> dict[str, KernelSettings]:
    name, changed = PRESET.get(), changes()
    return {kernel: presets.preset(name, kernel).but(**changed) for kernel in SHOWN_KERNELS}


def settings_panel() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        titles = " · ".join(RECORDS[kernel].title for kernel in SHOWN_KERNELS)
        st.caption(
            f"A value that you set holds for every kernel. In grey: the preset's, for {titles}.", width="content"
        )
        st.button(
            "Back to the preset", on_click=set_values, args=(link_values(PRESET.get(), {}),), disabled=not changes()
        )
    with st.container(horizontal=True):
        for name, param in _PARAMS.items():
            if param.setting:
                whole = isinstance(param.setting.default, int)
                step = {} if whole else {"step": 0.05 if param.setting.high <= 1 else 0.5, "format": "%g"}
                controls.number_box(param, placeholder=_preset_values(name), width=215, **step)
            else:
                unset = {"": f"preset: {_preset_values(name, (KERNEL.default,))}"}
                controls.choice(param, _SWITCH_TEXTS | unset, "menu", width=215)


def _preset_values(name: str, kernels: tuple[str, ...] = SHOWN_KERNELS) -> str:
    values = [getattr(presets.preset(PRESET.get(), kernel), name) for kernel in kernels]
    texts = [
        ("on" if value else "off") if isinstance(value, bool) else str(value).removesuffix(".0") for value in values
    ]
    return texts[0] if len(set(texts)) == 1 else " · ".join(texts)
