"""A setting is declared once; its flag, its link parameter, its control and its validation all read that declaration.

A dataclass of settings gives each field its declaration, as in `p: float = declare(FILTER)`.
"""

from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cache
from numbers import Integral, Real
from typing import Any, Generic, TypeVar

from dtk_core.base.errors import InputError

Number = TypeVar("Number", int, float)


@dataclass(frozen=True, kw_only=True)
class _Spellings:
    flag: str = ""
    link: str = ""
    """Only where the command's flag or the link's parameter is not the field's own name."""
    overruled_by: str = ""
    """A switch that, when on, leaves this setting without effect."""


@dataclass(frozen=True)
class Setting(_Spellings, Generic[Number]):
    symbol: str
    title: str
    default: Number
    low: Number
    high: Number
    meaning: str
    _: KW_ONLY
    steps: tuple[Number, ...] = ()
    """Where a slider stops, if not at every value."""

    @property
    def label(self) -> str:
        """Plain words first, so that no symbol stands unexplained."""
        return self.title if self.symbol == self.title else f"{self.title} ({self.symbol})"

    def check(self, value: object) -> Number:
        """The value as a plain Python number, or an error that gives the range."""
        whole = isinstance(self.default, int)
        is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
        if not (is_number and self.low <= value <= self.high):  # type: ignore[operator]
            kind = "a whole number" if whole else "a number"
            raise InputError(f"{self.label} must be {kind} from {self.low:,} to {self.high:,}, not {value!r}")
        return type(self.default)(value)  # type: ignore[arg-type, call-overload]

    def read(self, value: object) -> Number:
        """As `check`, and from a link's text too."""
        if isinstance(value, str):
            try:
                value = type(self.default)(value)
            except ValueError:
                value = shortened(str(value))
        return self.check(value)


@dataclass(frozen=True)
class Switch(_Spellings):
    label: str
    default: bool
    meaning: str
    changed: str = ""
    """A word or two for a run in which it is not at its default."""

    def check(self, value: object) -> bool:
        return bool(value)

    def read(self, value: object) -> bool:
        return among(str(value).lower(), ("1", "0", "true", "false")) in ("1", "true")


@dataclass(frozen=True)
class Choice(_Spellings):
    label: str
    default: str
    options: Mapping[str, str]
    """What each option means."""
    meaning: str = ""

    def check(self, value: object) -> str:
        if not (isinstance(value, str) and value in self.options):
            raise InputError(f"there is no {self.label} {value!r}; choose from {', '.join(self.options)}")
        return value

    def read(self, value: object) -> str:
        # In a link typed by hand, the plus of "cyk+" arrives as a space.
        return among(str(value) if str(value) in self.options else str(value).replace(" ", "+"), self.options)


Declaration = Setting[Any] | Switch | Choice


def among(text: str, options: Collection[str]) -> str:
    if text not in options:
        raise InputError(f"it must be one of {', '.join(options)}, not {shortened(text)!r}")
    return text


def shortened(text: str) -> str:
    return text if len(text) <= 40 else text[:40] + "…"


def declare(declaration: Declaration) -> Any:
    return field(default=declaration.default, metadata={"declaration": declaration})


@cache
def declarations(settings_class: type) -> Mapping[str, Declaration]:
    """By field name, in the fields' order."""
    return {each.name: each.metadata["declaration"] for each in fields(settings_class) if each.metadata}


def check_fields(settings: object) -> None:
    """For `__post_init__`: checks each declared field, and leaves it as a plain Python value."""
    for name, declaration in declarations(type(settings)).items():  # type: ignore[arg-type]
        object.__setattr__(settings, name, declaration.check(getattr(settings, name)))


def flag_of(name: str, declaration: Declaration) -> str:
    """A switch's flag is the one that moves it off its default."""
    negation = "no-" if declaration.default is True else ""
    return declaration.flag or (f"-{name}" if len(name) == 1 else f"--{negation}{name.replace('_', '-')}")
