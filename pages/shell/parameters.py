"""The parameters that pages share. Their names and defaults are part of every saved link, and must not change."""

from typing import Any

from dtk_core.course.parameters import PAGE_SETTINGS
from dtk_core.decoding import decoders
from dtk_core.decoding.setup import DEFAULT_SETUP, ENCODER_SETTINGS, Setup
from dtk_core.encoding.encoder import Encoder
from pages.shell.state import Param, declared_param, flag_param, text_param

DECODER_TITLES = {name: record.title for name, record in decoders.RECORDS.items()}

SETUP: dict[str, Param[Any]] = {name: declared_param(name, it) for name, it in PAGE_SETTINGS.items()}
"""A parameter for each setting of a decoding, by the setting's name."""
DECODER: Param[str] = SETUP["decoder"]
DIMENSION: Param[int] = SETUP["d"]
PROJECTOR = flag_param(
    "projector", False, "Projector mode", "Large type on every page, and fewer controls around the chart."
)
STEP = text_param("step")
"""The player's place."""


def current_encoder() -> Encoder:
    return Encoder(**{name: SETUP[name].get() for name in ENCODER_SETTINGS})


def current_setup() -> Setup:
    return DEFAULT_SETUP.but(**{name: param.get() for name, param in SETUP.items()})


def link_values(setup: Setup) -> dict[str, object]:
    """The parameters that give another page this setup."""
    return {SETUP[name].name: value for name, value in setup.values.items()}
