"""A value with a name in links."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from dtk_core.base.settings import Choice, Declaration, Setting, Switch
from dtk_core.trees.dependencies.conllu_text import conllu_text
from dtk_core.trees.dependencies.mapping import DependencyTree

Value = TypeVar("Value")
PRIVATE = "~"
"""Starts the name of a value that is kept like any other, but that no link carries."""


@dataclass(frozen=True)
class Parameter(Generic[Value]):
    name: str
    default: Value
    read: Callable[[str], Value]
    """From a link's text to the value; raises `InputError` for a bad one."""
    label: str = ""
    meaning: str = ""
    setting: Setting | None = None
    options: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Their titles."""
    about: tuple[str, ...] = ()
    """The parameters that this one describes. When one of them changes, it goes back to its default."""

    @classmethod
    def text(cls, name: str, default: Any = "", label: str = "", meaning: str = "", **more: Any) -> Self:
        read: Callable[[str], Any] = str
        return cls(name, default, read, label, meaning, **more)

    @classmethod
    def flag(cls, name: str, default: Any = False, label: str = "", meaning: str = "", **more: Any) -> Self:
        read: Callable[[str], Any] = Switch(label, default, meaning).read
        return cls(name, default, read, label, meaning, **more)

    @classmethod
    def choice(
        cls, name: str, options: Iterable[str], default: Any, label: str = "", meaning: str = "", **more: Any
    ) -> Self:
        """`options` may map each to its title."""
        titles = dict(options) if isinstance(options, Mapping) else {option: option for option in options}
        read: Callable[[str], Any] = Choice(label, default, titles).read
        return cls(name, default, read, label, meaning, options=titles, **more)

    @classmethod
    def choices(cls, name: str, options: Collection[str], default: Any, label: str = "", meaning: str = "") -> Self:
        """Any number of the options, which hold no commas."""
        one = cls.choice(name, options, next(iter(options)), label, meaning)

        def read(text: str) -> Any:
            return tuple(dict.fromkeys(one.read(part) for part in text.split(",") if part))

        chosen: Any = tuple(default)
        return replace(one, default=chosen, read=read)

    @classmethod
    def number(cls, name: str, setting: Setting, default: Any = None) -> Self:
        default = setting.default if default is None else default
        return cls(name, default, setting.read, _capitalised(setting.label), setting.meaning, setting)

    @classmethod
    def declared(cls, name: str, declaration: Declaration, titles: Mapping[str, str] | None = None) -> Self:
        """For a setting of the library's, under the name that its declaration gives it in links."""
        name, label = declaration.link or name, _capitalised(declaration.label)
        if isinstance(declaration, Setting):
            return cls.number(name, declaration)
        if isinstance(declaration, Choice):
            meaning = declaration.meaning or "\n\n".join(declaration.options.values())
            return cls.choice(name, titles or tuple(declaration.options), declaration.default, label, meaning)
        return cls.flag(name, declaration.default, label, declaration.meaning)


def as_text(value: object) -> str:
    """As a link spells it."""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    if isinstance(value, DependencyTree):
        return conllu_text(value).strip()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)


def files_name(name: str) -> str:
    """Of the parameter that lists the name and the digest of each file in an upload."""
    return f"{PRIVATE}files {name}"


def _capitalised(label: str) -> str:
    return label[0].upper() + label[1:]
