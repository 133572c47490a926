"""Flags made from the settings' declarations, which the app's controls read too."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer

from dtk_core.base.settings import Choice, Declaration, Setting, Switch, flag_of
from dtk_core.encoding.settings import DIMENSION, SEED

Command = Callable[..., None]
_PREFIX = "setting_"


def setting_option(setting: Setting[Any], *flags: str) -> Any:
    return typer.Option(*flags, help=_help(setting))


def with_flags(table: Mapping[str, Declaration], repeating: bool = False) -> Callable[[Command], Command]:
    """Gives a command a flag for each setting. Those that the user gives arrive by name in its `**settings`.

    With `repeating`, numbers and choices may be given many times, and every value arrives as a list.
    """

    def decorate(command: Command) -> Command:
        def run(**arguments: Any) -> None:
            for name, declaration in table.items():
                value = arguments.pop(_PREFIX + name)
                if isinstance(declaration, Switch):
                    value = ([not declaration.default] if repeating else not declaration.default) if value else None
                if value is not None and value != []:
                    arguments[name] = value
            command(**arguments)

        own = [each for each in inspect.signature(command).parameters.values() if each.kind != each.VAR_KEYWORD]
        parameters = own + [_parameter(name, declaration, repeating) for name, declaration in table.items()]
        run.__doc__, run.__annotations__ = command.__doc__, {each.name: each.annotation for each in parameters}
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return run

    return decorate


def _parameter(name: str, declaration: Declaration, repeating: bool) -> inspect.Parameter:
    kind: Any = type(declaration.default)
    text = _help(declaration)
    if kind is not bool:
        text += f"{' Repeats.' * repeating} [default: {declaration.default}]"
        kind = (list[kind] if repeating else kind) | None
    annotation = Annotated[kind, typer.Option(flag_of(name, declaration), help=text)]
    default = False if kind is bool else None
    return inspect.Parameter(_PREFIX + name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _help(declaration: Declaration) -> str:
    if isinstance(declaration, Choice):
        return f"One of {', '.join(declaration.options)}. {declaration.meaning}".strip()
    if isinstance(declaration, Switch):
        return f"Turns off “{declaration.label}”. " * declaration.default + declaration.meaning
    return f"{declaration.title.capitalize()}. {declaration.meaning}"


Dimension = Annotated[int, setting_option(DIMENSION, "-d")]
Seed = Annotated[int, setting_option(SEED, "--seed")]
Unlexicalized = Annotated[bool, typer.Option("--unlexicalized", help="Encode each word's position, not the word.")]
