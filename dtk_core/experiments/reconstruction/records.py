"""Dataclasses from JSON that may have been edited or damaged: every value is checked against its annotation."""

import math
import types
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from dtk_core.base.errors import InputError

Record = TypeVar("Record")
_hints = cache(get_type_hints)


def restore(kind: type[Record], value: object, place: str) -> Record:
    """`place` names the value in an error, as in runs[2].setup. Keys that `kind` does not know are ignored."""
    return _restore(kind, value, place)


def _restore(kind: Any, value: Any, place: str) -> Any:
    if get_origin(kind) is types.UnionType:  # Always X | None.
        return None if value is None else _restore(get_args(kind)[0], value, place)
    if get_origin(kind) is tuple and isinstance(value, list):
        return tuple(_restore(get_args(kind)[0], item, f"{place}[{at}]") for at, item in enumerate(value))
    if is_dataclass(kind) and isinstance(value, dict):
        return _restore_dataclass(kind, value, place)
    if isinstance(kind, type) and issubclass(kind, Enum) and value in [member.value for member in kind]:
        return kind(value)
    if kind is str and isinstance(value, str):
        return value.encode("utf-8", "replace").decode()  # JSON can spell half a character.
    if (kind is bool and type(value) is bool) or (kind is int and type(value) is int and 0 <= value < 2**53):
        return value
    if kind is float and (type(value) is float or (type(value) is int and abs(value) < 2**53)) and math.isfinite(value):
        return float(value)
    raise InputError(f"{place} has a value that does not belong there")


def _restore_dataclass(kind: Any, value: dict[str, Any], place: str) -> Any:
    arguments = {}
    for each in fields(kind):
        inner = f"{place}.{each.name}".lstrip(".")
        if each.name in value:
            arguments[each.name] = _restore(_hints(kind)[each.name], value[each.name], inner)
        elif each.default is MISSING and each.default_factory is MISSING:
            raise InputError(f"{inner} is missing")
    return kind(**arguments)
