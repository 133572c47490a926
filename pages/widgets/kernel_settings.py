"""A preset, and the visitor's changes to it. A change that is left empty keeps each kernel's own value."""

from dataclasses import replace
from typing import Any

import streamlit as st

from dtk_core.kernels import presets
from dtk_core.kernels.settings import CHOICES, NUMBERS, SWITCHES, KernelSettings
from pages.shell.state import Param, choice_param, number_param, set_values
from pages.widgets import controls

SHOWN_KERNELS = ("ptk", "sptk", "csptk")
PRESET = choice_param(
    "preset", tuple(presets.PRESETS), "paper", "Preset",
    "  \n".join(f"**{name}**: {text}" for name, text in presets.DESCRIPTIONS.items()),
)  # fmt: skip
_CHOICE_LABELS = {"composition": "Composition", "match": "How strictly phrases match", "conventions": "Conventions"}
_SWITCH_VALUES = {"1": True, "0": False}


def _optional_number(name: str) -> Param[Any]:
    param = number_param(f"k_{name}", NUMBERS[name])
    return replace(param, default=None, read=lambda text: param.read(text) if text else None)


def _choice(name: str) -> Param[str]:
    meanings = "  \n".join(f"**{option}**: {meaning}" for option, meaning in CHOICES[name].items())
    return choice_param(f"k_{name}", ("", *CHOICES[name]), "", _CHOICE_LABELS[name], meanings.replace(" * ", r" \* "))


_NUMBERS = {name: _optional_number(name) for name in NUMBERS}
_CHOICES = {name: _choice(name) for name in _CHOICE_LABELS}
_SWITCHES = {
    name: choice_param(f"k_{name}", ("", *_SWITCH_VALUES), "", title.capitalize(), meaning)
    for name, (title, meaning) in SWITCHES.items()
}


def changes() -> dict[str, Any]:
    values = {name: param.get() for name, param in _NUMBERS.items()}
    values |= {name: param.get() or None for name, param in _CHOICES.items()}
    values |= {name: _SWITCH_VALUES.get(param.get()) for name, param in _SWITCHES.items()}
    return {name: value for name, value in values.items() if value is not None}


def current_kernels() -> dict[str, KernelSettings]:
    name, changed = PRESET.get(), changes()
    return {kernel: presets.preset(name, kernel).but(**changed) for kernel in SHOWN_KERNELS}


def settings_panel() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            "A value that you set holds for all three kernels. In grey: the preset's, for PTK, SPTK and CSPTK.",
            width="content",
        )
        cleared = {param.name: "" for params in (_NUMBERS, _CHOICES, _SWITCHES) for param in params.values()}
        st.button("Back to the preset", on_click=set_values, args=(cleared,), disabled=not changes())
    with st.container(horizontal=True):
        for name, param in _NUMBERS.items():
            whole = isinstance(NUMBERS[name].default, int)
            step = {} if whole else {"step": 0.05 if NUMBERS[name].high <= 1 else 0.5, "format": "%g"}
            controls.number_box(param, placeholder=_preset_values(name), width=215, **step)
        for name, param in (_CHOICES | _SWITCHES).items():
            titles = {"": f"preset: {_preset_values(name, ('csptk',))}", "1": "on", "0": "off"}
            controls.choice(param, titles, "menu", width=215)


def _preset_values(name: str, kernels: tuple[str, ...] = SHOWN_KERNELS) -> str:
    values = [getattr(presets.preset(PRESET.get(), kernel), name) for kernel in kernels]
    texts = [
        ("on" if value else "off") if isinstance(value, bool) else str(value).removesuffix(".0") for value in values
    ]
    return texts[0] if len(set(texts)) == 1 else " · ".join(texts)
