"""A visitor's state that no link carries, in slots that are declared once with their type."""

from __future__ import annotations

import json
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from pages.shell.state import PRIVATE, set_values, visit

Value = TypeVar("Value")


@dataclass(frozen=True)
class Slot(Generic[Value]):
    """Outlives a page switch, but not a reload: for what can be worked out again, never for a person's work."""

    name: str
    default: Value

    def get(self) -> Value:
        """Each visitor gets their own copy of the default, so a list or a dictionary may be changed in place."""
        held = visit().slots
        if self.name not in held:
            held[self.name] = deepcopy(self.default)
        return held[self.name]

    def set(self, value: Value) -> None:
        visit().slots[self.name] = value

    def clear(self) -> None:
        visit().slots.pop(self.name, None)

    def take(self) -> Value:
        """The value, once."""
        value = self.get()
        self.clear()
        return value

    def of(self, owner: str) -> Self:
        """One of a family of slots, as for each widget of a kind."""
        return replace(self, name=f"{self.name} {owner}")


@dataclass(frozen=True)
class InputSlot(Generic[Value]):
    """An input that no link may carry. Like a parameter it is part of the tab's state. It goes through JSON."""

    name: str
    default: Value

    def get(self) -> Value:
        text = visit().texts.get(PRIVATE + self.name)
        return json.loads(text) if text else deepcopy(self.default)

    def set(self, value: Value) -> None:
        if value != self.get():
            set_values(self.as_values(value))

    def as_values(self, value: Value) -> dict[str, object]:
        return {PRIVATE + self.name: json.dumps(value)}

    def of(self, owner: str) -> Self:
        return replace(self, name=f"{self.name} {owner}")
