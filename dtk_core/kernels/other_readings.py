"""Rival trees of one sentence, each named by what sets it apart."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dtk_core.kernels.head_rules import choose_head
from dtk_core.trees.scoring.diff import diff_trees
from dtk_core.trees.tree import Tree, width_of

MOST_READINGS = 3
_WORTH_A_DOUBT = 0.03
_ADJUNCTS = ("PP", "SBAR", "ADVP")
_WORDS_QUOTED = 5


class NamedReading(NamedTuple):
    """Reads as `phrase`, `relation`, `anchor`: “in my pajamas” goes with “elephant”."""

    tree: Tree
    phrase: str
    relation: str
    anchor: str = ""


def parser_readings(current: Tree, rivals: Mapping[Tree, float]) -> list[NamedReading]:
    """Of `Parser.readings`, those with another verb first, and then those that attach a phrase elsewhere.

    The parser is surer than it should be of adjuncts, so any earlier noun or verb that it considers for one is offered.
    """
    others = [tree for tree in rivals if tree != current and tree.words == current.words]
    retagged = [each for tree in others for each in _other_verbs(current, tree)]
    others = [tree for tree in others if _verbs(tree) == _verbs(current)]
    likely = [tree for tree in others if rivals[tree] > _WORTH_A_DOUBT]
    moved = [_reattached(current, tree, adjuncts_only=True) for tree in others]
    moved += [_reattached(current, tree, adjuncts_only=False) for tree in likely]
    regrouped = (each for tree in likely for each in _regrouped(current, tree))
    return _distinct([*retagged, *filter(None, moved), *regrouped])


def grammar_readings(current: Tree, rivals: Sequence[Tree]) -> list[NamedReading]:
    """Named by their brackets, as the heads of a user's own labels are not known."""
    return _distinct(each for tree in rivals if tree != current for each in _regrouped(current, tree))


def _distinct(named: Iterable[NamedReading]) -> list[NamedReading]:
    chosen: list[NamedReading] = []
    for reading in named:
        if all(reading.tree != other.tree and reading[1:] != other[1:] for other in chosen):
            chosen.append(reading)
        if len(chosen) == MOST_READINGS:
            break
    return chosen


def _verbs(tree: Tree) -> list[int]:
    return [start for node, start, _ in tree.spans() if node.is_preterminal and node.label.startswith("VB")]


def _other_verbs(current: Tree, rival: Tree) -> list[NamedReading]:
    before, after = _verbs(current), _verbs(rival)
    gained = [NamedReading(rival, rival.words[place], "is the verb") for place in after if place not in before]
    return gained or [NamedReading(rival, rival.words[place], "is a noun") for place in before if place not in after]


def _reattached(current: Tree, rival: Tree, adjuncts_only: bool) -> NamedReading | None:
    adjuncts = _adjuncts(current) & _adjuncts(rival)
    before, words = _attachments(current), rival.words
    moved = [
        (start, end, governor)
        for head, (start, end, governor) in _attachments(rival).items()
        if governor != before.get(head, (0, 0, None))[2]
        and (start, end, governor) not in before.values()
        and any(map(str.isalnum, "".join(words[start:end])))
    ]
    if adjuncts_only:
        tags = [node.label for node in rival.nodes() if node.is_preterminal]
        moved = [(s, e, head) for s, e, head in moved if (s, e) in adjuncts and head < s and tags[head][0] in "NV"]
    if not moved:
        return None
    start, end, governor = max(moved, key=lambda each: each[1] - each[0])
    return NamedReading(rival, _quoted(words[start:end]), "goes with", words[governor])


def _adjuncts(tree: Tree) -> set[tuple[int, int]]:
    return {(start, end) for node, start, end in tree.spans() if node.label in _ADJUNCTS and node.words[0] != "of"}


def _regrouped(current: Tree, rival: Tree) -> list[NamedReading]:
    differences = sorted(
        diff_trees(current, rival).differences, key=lambda each: (each.found_label is None, each.start - each.end)
    )
    return [
        NamedReading(
            rival,
            _quoted(rival.words[each.start : each.end]),
            f"is one {each.found_label}" if each.found_label else f"is no {each.gold_label}",
        )
        for each in differences
    ]


def _attachments(tree: Tree) -> dict[int, tuple[int, int, int]]:
    """For each word but the sentence's head: the span of the phrase that it heads, and the word that governs it."""
    found: dict[int, tuple[int, int, int]] = {}
    positions = iter(range(tree.width))

    def word(text: str) -> tuple[int, int]:
        position = next(positions)
        return position, position

    def phrase(node: Tree, below: list[tuple[int, int]]) -> tuple[int, int]:
        head = below[choose_head(node.label, node.child_labels).child][1]
        for child, (start, own_head) in zip(node.children, below, strict=True):
            if own_head != head:
                found[own_head] = start, start + width_of(child), head
        return below[0][0], head

    tree.fold(word, phrase)
    return found


def _quoted(words: Sequence[str]) -> str:
    return " ".join(words if len(words) <= _WORDS_QUOTED else (*words[:3], "…", words[-1]))
