"""Flags made from the settings' declarations, which the app's controls read too."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer

from dtk_core.base.settings import Choice, Declaration, Switch, flag_of

Command = Callable[..., None]
_PREFIX = "setting_"


def setting_option(setting: Declaration, *flags: str) -> Any:
    return typer.Option(*flags, help=_help(setting))


def with_flags(
    table: Mapping[str, Declaration], repeating: bool = False, over_preset: bool = False
) -> Callable[[Command], Command]:
    """Gives a command a flag for each setting. Those that the user gives arrive by name in its `**settings`.

    With `repeating`, numbers and choices may be given many times, and every value arrives as a list.
    With `over_preset`, a preset gives the defaults, so a switch has a flag for each way.
    """

    def decorate(command: Command) -> Command:
        def run(**arguments: Any) -> None:
            for name, declaration in table.items():
                value = arguments.pop(_PREFIX + name)
                if isinstance(declaration, Switch) and not over_preset:
                    value = ([not declaration.default] if repeating else not declaration.default) if value else None
                if value is not None and value != []:
                    arguments[name] = value
            command(**arguments)

        own = [each for each in inspect.signature(command).parameters.values() if each.kind != each.VAR_KEYWORD]
        parameters = own + [
            _preset_parameter(name, declaration) if over_preset else _parameter(name, declaration, repeating)
            for name, declaration in table.items()
        ]
        run.__doc__, run.__annotations__ = command.__doc__, {each.name: each.annotation for each in parameters}
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return run

    return decorate


def _parameter(name: str, declaration: Declaration, repeating: bool) -> inspect.Parameter:
    kind: Any = type(declaration.default)
    text = _help(declaration)
    if kind is not bool:
        text += f"{' May be repeated.' * repeating} [default: {declaration.default}]"
        kind = (list[kind] if repeating else kind) | None
    annotation = Annotated[kind, typer.Option(flag_of(name, declaration), help=text)]
    default = False if kind is bool else None
    return inspect.Parameter(_PREFIX + name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _preset_parameter(name: str, declaration: Declaration) -> inspect.Parameter:
    dashed = name.replace("_", "-")
    if isinstance(declaration, Switch):
        option = typer.Option(f"--{dashed}/--no-{dashed}", help=declaration.meaning)
    elif isinstance(declaration, Choice):
        meanings = "; ".join(f"{option}: {meaning}" for option, meaning in declaration.options.items())
        option = typer.Option(f"--{dashed}", metavar="NAME", help=f"{meanings}.")
    else:
        option = setting_option(declaration, f"--{dashed}")
    annotation = Annotated[type(declaration.default) | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(_PREFIX + name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _help(declaration: Declaration) -> str:
    if isinstance(declaration, Choice):
        return f"One of {', '.join(declaration.options)}. {declaration.meaning}".strip()
    if isinstance(declaration, Switch):
        return "Turns off what is otherwise done: " * declaration.default + declaration.meaning
    return f"{declaration.title.capitalize()}. {declaration.meaning}"
