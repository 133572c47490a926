"""Reads the `question` table of a course's step."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.teaching.questions.question import Question

LISTED = Limit(30, "items in one list of a question")
SETTINGS = {
    "grammar": "grammar",
    "cfg": "grammar",
    "rules": "grammar",
    "start": "start",
    "sentence": "sentence",
    "words": "sentence",
    "tree": "sentence",
}
"""What a question takes from `set`, and as which of its fields."""
_MOST_POINTS = 1_000
_OF_ALL_KINDS = ("kind", "points", "vary", "why")
_FLAG, _TEXT = (bool, "true or false"), (str, "text in quotes")
_SINGLE: dict[str, tuple[Any, str]] = {
    "points": (int | float, "a number"),
    "vary": _FLAG,
    "likeliest": _FLAG,
    "kind": _TEXT,
    "why": _TEXT,
    "kernel": _TEXT,
}


def read_question(table: Mapping[str, Any], settings: Mapping[str, Any], earlier: Sequence[Question]) -> Question:
    """An error's `source` is the key at fault, if one is."""
    from dtk_core.teaching.questions.kinds import KINDS  # Slow to import, and most courses ask nothing.

    if not isinstance(table.get("kind"), str) or table["kind"] not in KINDS:
        raise InputError(f"question.kind must be one of {', '.join(KINDS)}", "kind")
    kind = KINDS[table["kind"]]
    fields = {SETTINGS[name]: str(value) for name, value in settings.items() if name in SETTINGS and kind.has_sentence}
    for key, value in table.items():
        if key not in (known := (*_OF_ALL_KINDS, *kind.keys)):
            advice = f"it belongs under set, as in set.{key}" if key in SETTINGS else f"there are {', '.join(known)}"
            raise InputError(f"a {table['kind']} question has no key {key[:40]!r}; {advice}", key)
        fields[key] = _value(key, value)
    question = Question(**fields)  # type: ignore[arg-type]
    if not 0 <= question.points <= _MOST_POINTS:
        raise InputError(f"question.points must be from 0 to {_MOST_POINTS:,}", "points")
    return replace(question, repeat=sum(replace(each, repeat=0).key == question.key for each in earlier))


def check_question(question: Question) -> None:
    from dtk_core.teaching.questions.kinds import asked

    asked(question)


def _value(key: str, value: Any) -> Any:
    if key in _SINGLE:
        if not isinstance(value, _SINGLE[key][0]) or (key == "points" and isinstance(value, bool)):
            raise InputError(f"question.{key} must be {_SINGLE[key][1]}", key)
        return value
    items = [value] if key == "answer" and not isinstance(value, list) else value
    if not isinstance(items, list) or any(type(item) is not (int if key == "answer" else str) for item in items):
        wanted = "the right option's number, from 1" if key == "answer" else 'a list of texts, as in ["one", "two"]'
        raise InputError(f"question.{key} must be {wanted}", key)
    LISTED.check(len(items), key)
    return tuple(items)
