"""The flags of the commands that compute kernels, made from the declarations in `kernels.settings`."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from dtk_core.cli.console import notify
from dtk_core.cli.download import fetch_model
from dtk_core.cli.options import setting_option
from dtk_core.kernels.presets import PRESETS
from dtk_core.kernels.settings import CHOICES, NUMBERS, SWITCHES
from dtk_core.language.spaces import ModelSpace, WordSpace, read_space

Preset = Annotated[
    str, typer.Option("--preset", metavar="|".join(PRESETS), help="The settings that the other flags start from.")
]
SpaceFile = Annotated[
    str | None,
    typer.Option(
        "--space", metavar="FILE", help="Word vectors: word2vec, GloVe, fastText or KeLP. [default: the built-in model]"
    ),
]


def load_space(path: str | None, model_dir: Path | None) -> WordSpace:
    """The space that `--space` and `--model-dir` name."""
    if path is None:
        return ModelSpace(fetch_model(model_dir))
    space = read_space(path)
    notify(space.notices)
    return space


def with_kernel_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Adds a flag for each kernel setting. The command gets those that were given as its `changes`."""
    flags = _flags()

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in flags}
        command(**arguments, changes={name: value for name, value in given.items() if value is not None})

    own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "changes"]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=flag)
        for name, flag in flags.items()
    ]
    run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *added)}
    return run


def _flags() -> dict[str, Any]:
    flags: dict[str, Any] = {}
    for name, setting in NUMBERS.items():
        flags[name] = Annotated[type(setting.default) | None, setting_option(setting, f"--{_dashed(name)}")]
    for name, choices in CHOICES.items():
        if name != "kernel":
            meanings = "; ".join(f"{choice}: {meaning}" for choice, meaning in choices.items())
            flags[name] = Annotated[str | None, typer.Option(f"--{name}", metavar="NAME", help=f"{meanings}.")]
    for name, (_, meaning) in SWITCHES.items():
        flags[name] = Annotated[bool | None, typer.Option(f"--{_dashed(name)}/--no-{_dashed(name)}", help=meaning)]
    return flags


def _dashed(name: str) -> str:
    return name.replace("_", "-")
