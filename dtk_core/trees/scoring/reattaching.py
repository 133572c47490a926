"""Finds the phrases that hang in the wrong place, working on two trees' brackets."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

Bracket = tuple[str, int, int]
Stretch = tuple[int, int]


class Move(NamedTuple):
    """The words from `start` up to `end` get another parent, and every bracket on the way grows or shrinks."""

    start: int
    end: int
    old_parent: Bracket
    new_parent: Bracket
    brackets: int
    """How many wrong or missing brackets this mends."""
    changed: frozenset[Bracket]
    """Those that grow or shrink, as they were and as they become."""


class _Outcome(NamedTuple):
    gain: int
    move: Move
    brackets: list[Bracket]


def reattach(gold: list[Bracket], found: list[Bracket]) -> tuple[list[Move], list[Bracket]]:
    """The moves that bring `found` nearer to `gold`, the most helpful first, and the brackets that they leave.

    Both lists have parents before children.
    """
    wanted = Counter(gold)
    moves: list[Move] = []
    while True:
        outcomes = filter(None, (_best_move(wanted, found, each) for each in _suspects(wanted, found)))
        ranked = sorted(outcomes, key=lambda it: (-it.gain, it.move.end - it.move.start, it.move.start))
        if not ranked:
            return moves, found
        for promised in ranked:
            # An earlier move of this round may have mended the same brackets.
            outcome = _best_move(wanted, found, promised.move[:2])
            if outcome and outcome.gain >= promised.gain:
                moves.append(outcome.move)
                found = outcome.brackets


def _suspects(wanted: Counter[Bracket], found: list[Bracket]) -> Iterator[Stretch]:
    """Where a wrong bracket shares one edge with a bracket of the other tree, the words between their other edges."""
    given, stretches = Counter(found), set()
    for wrong, others in ((given - wanted, wanted), (wanted - given, given)):
        for _, start, end in wrong:
            for _, other_start, other_end in others:
                if (start == other_start) != (end == other_end):
                    edges = (end, other_end) if start == other_start else (start, other_start)
                    stretches.add((min(edges), max(edges)))
    return (stretch for stretch in stretches if not _is_crossed(stretch, list(wanted)))


def _is_crossed(stretch: Stretch, brackets: list[Bracket]) -> bool:
    a, b = stretch
    return any(start < a < end < b or a < start < b < end for _, start, end in brackets)


def _best_move(wanted: Counter[Bracket], found: list[Bracket], stretch: Stretch) -> _Outcome | None:
    """The stretch can hang anywhere along the facing edges of what stands to its left and to its right."""
    a, b = stretch
    if _is_crossed(stretch, found):
        return None
    left = [each for each in found if each[1] < a and each[2] in stretch]
    right = [each for each in found if each[2] > b and each[1] in stretch]
    above = [each for each in found if each[1] < a and each[2] > b]
    old_parent = _parent(found, stretch)
    places = [(depth, 0) for depth in range(1, len(left) + 1)] + [(0, depth) for depth in range(1, len(right) + 1)]
    before, best = Counter(left + right), None
    untouched = Counter(found) - before
    needed = wanted - untouched
    for in_left, in_right in places + [(0, 0)] * bool(above):
        edge = [(label, start, b if depth < in_left else a) for depth, (label, start, _) in enumerate(left)]
        edge += [(label, a if depth < in_right else b, end) for depth, (label, _, end) in enumerate(right)]
        if edge == left + right or old_parent is None:
            continue
        new_parent = edge[in_left - 1] if in_left else edge[len(left) + in_right - 1] if in_right else above[-1]
        edge = _with_adjunction(edge, needed, stretch, old_parent, new_parent)
        mended = _distance(before, needed) - _distance(Counter(edge), needed)
        gain = mended + _distance(_unlabelled(before), _unlabelled(needed))
        gain -= _distance(_unlabelled(Counter(edge)), _unlabelled(needed))
        if gain > (best.gain if best else 0) and mended >= 0:
            brackets = [each for each in found if each not in before] + edge
            changed = frozenset((before - Counter(edge)) + (Counter(edge) - before))
            best = _Outcome(gain, Move(a, b, old_parent, new_parent, mended, changed), brackets)
    return best and best._replace(brackets=sorted(best.brackets, key=lambda each: (each[1], -each[2])))


def _with_adjunction(
    edge: list[Bracket], needed: Counter[Bracket], stretch: Stretch, old_parent: Bracket, new_parent: Bracket
) -> list[Bracket]:
    """In (NP (NP the man) PP), the second NP comes and goes with the PP."""
    edge, joined = list(edge), _without(new_parent, stretch)
    for doubled in (_without(old_parent, stretch), old_parent):
        if doubled != new_parent and edge.count(doubled) > max(needed[doubled], 1):
            edge.remove(doubled)
    if edge.count(joined) < needed[joined] and any(each[0] == joined[0] and _holds(each, joined) for each in edge):
        edge.insert(next((at for at, each in enumerate(edge) if each[1:] == joined[1:]), len(edge)), joined)
    return edge


def _without(parent: Bracket, stretch: Stretch) -> Bracket:
    """The parent less the stretch; where that lies in its middle, a bracket that no tree has."""
    (label, start, end), (a, b) = parent, stretch
    return (label, start, a) if end == b else (label, b, end) if start == a else (label, a, a)


def _holds(outer: Bracket, inner: Bracket) -> bool:
    return outer[1] <= inner[1] and inner[2] <= outer[2] and outer[1:] != inner[1:]


def _parent(brackets: list[Bracket], stretch: Stretch) -> Bracket | None:
    return next((each for each in reversed(brackets) if _holds(each, ("", *stretch))), None)


def _unlabelled(brackets: Counter[Bracket]) -> Counter[Bracket]:
    return Counter(("", start, end) for _, start, end in brackets.elements())


def _distance(one: Counter[Bracket], other: Counter[Bracket]) -> int:
    return one.total() + other.total() - 2 * (one & other).total()
