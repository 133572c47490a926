"""A run's failures in groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dtk_core.experiments.reconstruction.plan import Sentence
from dtk_core.experiments.reconstruction.results import Result
from dtk_core.experiments.review.notes import Note

GROUPINGS = ("cause", "kind", "visible", "length", "arity", "rule", "tag")
NO_PARSE = "No parse"
_LENGTH_STEP, _LONGEST_BAND, _WIDEST_BAND = 5, 60, 8


@dataclass
class Group:
    """Sentences by their index. Where a group is defined by the failure itself, it has no successes."""

    name: str
    failed: list[int] = field(default_factory=list)
    exact: list[int] = field(default_factory=list)


def break_down(
    sentences: Sequence[Sentence], results: Mapping[int, Result], by: str, notes: Mapping[int, Note] | None = None
) -> list[Group]:
    """By one of `GROUPINGS`. Lengths and arities come in their own order, and the rest with the largest first."""
    groups: dict[tuple[int, str], Group] = {}
    notes, no_note = notes or {}, Note()
    for index, result in sorted(results.items()):
        for key in _keys(sentences[index], result, by, notes.get(index, no_note)):
            group = groups.get(key) or groups.setdefault(key, Group(key[1]))
            (group.exact if result.exact else group.failed).append(index)
    return [groups[key] for key in sorted(groups, key=lambda key: (key[0], -len(groups[key].failed), key[1]))]


def _keys(sentence: Sentence, result: Result, by: str, note: Note) -> list[tuple[int, str]]:
    if by == "tag":
        return [(0, tag) for tag in note.all_tags]
    if by == "length":
        low = min((sentence.width - 1) // _LENGTH_STEP * _LENGTH_STEP, _LONGEST_BAND)
        return [(low, f"over {low} words" if low == _LONGEST_BAND else f"{low + 1} to {low + _LENGTH_STEP} words")]
    if by == "arity":
        most = min(_most_children(sentence.text), _WIDEST_BAND)
        return [(most, "1 child" if most == 1 else f"{most}{' or more' * (most == _WIDEST_BAND)} children")]
    if by == "kind":
        names = [kind.description for kind in dict.fromkeys(result.errors or ())]
        return [(0, name) for name in names or [NO_PARSE] * (not result.exact)]
    if not result.diagnosis:
        return []
    visible = (result.visible or "").capitalize()
    by_name = {"cause": result.diagnosis.cause.description, "visible": visible, "rule": result.diagnosis.rule}
    return [(0, by_name[by] or "(none)")]


def _most_children(text: str) -> int:
    """Read off a tree's line, which is many times quicker than building the tree."""
    open_nodes, most = [0], 1
    for part in text.split(" "):
        open_nodes[-1] += 1
        if part.startswith("("):
            open_nodes.append(0)
        for _ in range(part.count(")")):
            most = max(most, open_nodes.pop())
    return most
