"""A numeric setting is declared once; sliders, flags and validation all read that declaration."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Generic, TypeVar

from dtk_core.base.errors import InputError

Number = TypeVar("Number", int, float)


@dataclass(frozen=True)
class Setting(Generic[Number]):
    symbol: str
    title: str
    default: Number
    low: Number
    high: Number
    meaning: str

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
