"""The way in for a host: any of the five pages by its name."""

from collections.abc import Iterator
from importlib import import_module

from dtk_core.scenes.blocks import Block
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.table import PARAMETERS

_MODULES = {page: f"dtk_core.scenes.{page}.page" for page in PARAMETERS} | {"start": "dtk_core.scenes.start"}


def scene(inputs: Inputs) -> Iterator[Block]:
    """A page is imported when it is first shown, so that Start does not wait for Compare's kernels."""
    return import_module(_MODULES[inputs.page]).scene(inputs)
