"""The parameters of the scenes that the other pages use too."""

from typing import Any

from dtk_core.decoding.setup import DEFAULT_SETUP, Setup
from dtk_core.scenes import table
from dtk_core.scenes.table import DECODER_TITLES
from pages.shell.state import Param

__all__ = ["DECODER_TITLES", "DIMENSION", "PROJECTOR", "SETUP", "current_setup", "shared_param"]


def shared_param(name: str) -> Param[Any]:
    return Param.of(table.EVERY_PARAMETER[name])


SETUP = {name: Param.of(each) for name, each in table.SETUP.items()}
"""A parameter for each setting of a decoding, by the setting's name."""
DIMENSION, PROJECTOR = SETUP["d"], shared_param("projector")


def current_setup() -> Setup:
    return DEFAULT_SETUP.but(**{name: param.get() for name, param in SETUP.items()})
