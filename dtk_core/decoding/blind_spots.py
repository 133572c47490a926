"""Parts of a tree that leave too faint a mark on its vector, so that another tree could share that vector.

An energy is an expected squared length: ‖SN(n)‖² ≈ Π λ(1 + ‖SN(child)‖²).
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

from dtk_core.trees.tree import Tree

_DEEPEST_COMPARED = 100


@dataclass(eq=False)
class _Place:
    node: Tree
    energy: float
    children: list["_Place | None"]
    """None for a word."""
    rule: int
    parent: "_Place | None" = None
    index: int = 0
    fading: float = 1.0
    """The factor by which the parent's energy grows with this node's."""
    overlaps: dict["_Place", float] = field(default_factory=dict)


def blind_spot(tree: Tree, lam: float, faint: float) -> str | None:
    """What could change in the tree and move its vector by an energy below `faint`, as a clause; None if nothing."""
    places = _places(tree, lam)
    if min(place.energy for place in places) <= faint:
        return "one of its nodes weighs so little"
    if _can_be_rearranged(places, lam, faint):
        return "it repeats itself so deeply"
    return None


def _places(tree: Tree, lam: float) -> list[_Place]:
    places: list[_Place] = []

    def visit(node: Tree, below: list[_Place | None]) -> _Place | None:
        energy = math.prod(lam * (1 + child.energy) if child else lam for child in below)
        place = _Place(node, energy, below, hash((node.label, node.child_labels)))
        for index, child in enumerate(below):
            if child:
                child.parent, child.index, child.fading = place, index, energy / (1 + child.energy)
        places.append(place)
        return place

    tree.fold(lambda word: None, visit)
    return places


def _can_be_rearranged(places: list[_Place], lam: float, faint: float) -> bool:
    """Twins side by side can trade what they hold. One below the other closes a loop, and two loops that meet can
    trade their turns; a lone loop, as in a chain of one label, has nothing to trade with.
    """
    loops: dict[_Place, _Place] = {}
    for one, other in _twins(places, lam, faint):
        if not _is_within(one, other):
            return True
        if one not in loops or _is_within(loops[one], other):
            loops[one] = other
    for bottom, top in loops.items():
        place = bottom
        while place is not top and place.parent:
            place = place.parent
            if place in loops:
                return True
    return False


def _twins(places: list[_Place], lam: float, faint: float) -> Iterator[tuple[_Place, _Place]]:
    """Places that differ, in surroundings that look alike as far as fragments carry weight. Lower first."""
    groups: dict[object, list[_Place]] = defaultdict(list)
    for place in places:
        if place.parent:
            groups[place.parent.rule, place.index].append(place)
        if not place.parent or place.energy * place.fading <= faint:  # No parent's rule holds it in place.
            groups[place.node.label].append(place)
    for group in groups.values():
        for one, other in combinations(group, 2):
            if not _part_ways(one, other):
                continue
            difference = one.energy + other.energy - 2 * _overlap(one, other, lam)
            if difference <= 0 or _surroundings_agree(one, other, lam, faint / difference):
                yield one, other


def _part_ways(one: _Place, other: _Place) -> bool:
    """If they differ in a single child alone, the difference belongs to places below them."""
    pairs = zip(one.node.children, other.node.children, strict=False)
    return one.rule != other.rule or sum(hash(mine) != hash(theirs) for mine, theirs in pairs) > 1


def _surroundings_agree(one: _Place, other: _Place, lam: float, within: float) -> bool:
    """Whether the fragments above two places differ by an energy of `within` at most, for each unit in the places."""
    gap, own, others, shared = 0.0, 1.0, 1.0, 1.0
    while gap <= within and own + others > within / 1000:
        above, beside = one.parent, other.parent
        own, others = own * one.fading * bool(above), others * other.fading * bool(beside)
        if shared and above and beside and (above.rule, one.index) == (beside.rule, other.index):
            siblings = (pair for pair in zip(above.children, beside.children, strict=True) if pair[0] is not one)
            shared *= lam * math.prod(lam * (1 + _overlap(*pair, lam)) for pair in siblings)
        else:
            shared = 0.0
        gap += own + others - 2 * shared
        one, other = above or one, beside or other
    return gap <= within


def _overlap(one: _Place | None, other: _Place | None, lam: float, depth: int = 0) -> float:
    """The expected ⟨SN(one), SN(other)⟩."""
    if not (one and other) or one.rule != other.rule:
        return 0.0
    if depth > _DEEPEST_COMPARED or hash(one.node) == hash(other.node):
        return min(one.energy, other.energy)
    if other not in one.overlaps:
        pairs = zip(one.children, other.children, strict=True)
        one.overlaps[other] = math.prod([lam * (1 + _overlap(*pair, lam, depth + 1)) for pair in pairs])
    return one.overlaps[other]


def _is_within(place: _Place, other: _Place) -> bool:
    while place.parent and place is not other:
        place = place.parent
    return place is other
