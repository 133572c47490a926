"""Dataclasses from JSON that may have been edited or damaged: every value is checked against its annotation."""

import json
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter, ValidationError

from dtk_core.base.errors import InputError

Record = TypeVar("Record")


def restore(kind: type[Record], value: object, place: str) -> Record:
    """`place` names the value in an error, as in runs[2].setup. Keys that `kind` does not know are ignored."""
    # As JSON, strict checking lets a list be a tuple and an object a dataclass. JSON can spell half a character.
    value = json.loads(json.dumps(value), parse_int=_count)
    text = json.dumps([value], ensure_ascii=False).encode("utf-8", "replace")
    try:
        return _adapter(cast(Any, kind)).validate_json(text)[0]
    except ValidationError as error:
        fault = error.errors()[0]
        if isinstance(refusal := fault.get("ctx", {}).get("error"), InputError):
            raise refusal from None
        path = place + "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"][1:])
        cause = "is missing" if fault["type"] == "missing" else "has a value that does not belong there"
        raise InputError(f"{path.lstrip('.') or 'it'} {cause}") from error


def _count(digits: str) -> int | float:
    """Whole numbers in saved files are counts and indexes. As a float, any other is refused where one should stand."""
    return int(digits) if 0 <= float(digits) < 2**53 else float(digits)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    """Inside a tuple, because a dataclass at the top takes no settings from outside."""
    return TypeAdapter(tuple[kind], config=ConfigDict(strict=True, allow_inf_nan=False))
