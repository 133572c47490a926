"""Parts of a tree that leave too faint a mark on its vector, so that another tree could share that vector.

An energy is an expected squared length: ‖SN(n)‖² ≈ Π λ(1 + ‖SN(child)‖²).
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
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
    step: int = 0
    """Equal for places whose parents are alike in everything but this child."""
    fading: float = 1.0
    """The factor by which the parent's energy grows with this node's."""


def blind_spot(tree: Tree, lam: float, faint: float) -> str | None:
    """What could change in the tree and move its vector by an energy below `faint`, as a clause; None if nothing."""
    places = _places(tree, lam)
    if min(place.energy for place in places) <= faint:
        return "one of its nodes weighs so little"
    if _has_twin_places(places, lam, faint) or _has_twin_chains(places, faint):
        return "it repeats itself so deeply"
    return None


def _places(tree: Tree, lam: float) -> list[_Place]:
    places: list[_Place] = []

    def visit(node: Tree, below: list[_Place | None]) -> _Place | None:
        energy = math.prod(lam * (1 + child.energy) if child else lam for child in below)
        place, parts = (
            _Place(node, energy, below, hash((node.label, node.child_labels))),
            tuple(map(hash, node.children)),
        )
        for index, child in enumerate(below):
            if child:
                child.parent, child.index, child.fading = place, index, energy / (1 + child.energy)
                child.step = hash((node.label, parts[:index], child.node.label, parts[index + 1 :]))
        places.append(place)
        return place

    tree.fold(lambda word: None, visit)
    return places


def _has_twin_places(places: list[_Place], lam: float, faint: float) -> bool:
    """Whether two places could trade what they hold, which shows only in fragments that reach above them."""
    groups: dict[object, list[_Place]] = defaultdict(list)
    for place in places:
        if place.parent:
            groups[place.parent.rule, place.index].append(place)
            if place.energy * place.fading <= faint:  # Not even its parent's rule holds it in place.
                groups[place.node.label].append(place)
    # Where two places have one rule, whatever differs lies in places below them.
    pairs = (pair for group in groups.values() for pair in combinations(group, 2) if pair[0].rule != pair[1].rule)
    return any(
        _surroundings_agree(one, other, lam, faint / (one.energy + other.energy)) and not _is_below(one, other)
        for one, other in pairs
    )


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
    pairs = zip(one.children, other.children, strict=True)
    return math.prod([lam * (1 + _overlap(*pair, lam, depth + 1)) for pair in pairs])


def _is_below(place: _Place, other: _Place) -> bool:
    while place.parent and place is not other:
        place = place.parent
    return place is other


def _has_twin_chains(places: list[_Place], faint: float) -> bool:
    """Whether two stretches repeat for as far up as fragments carry weight, so that one could lend the other a turn."""
    repeats = Counter(place.step for place in places if place.parent)
    alike: dict[tuple[int, ...], dict[_Place, list[_Place]]] = defaultdict(dict)
    for place in places:
        path, energy, top = [], place.energy, place
        while top.parent and repeats[top.step] > 1 and energy * top.fading > faint:
            path.append(top)
            energy *= top.fading
            top = top.parent
        if path and top.parent and energy * top.fading <= faint:
            alike[tuple(below.step for below in path)][place] = [*path[1:], top]
    for group in alike.values():
        # Places along one repeating chain have nothing to trade, so each chain counts once, by its top.
        tops = [place for place, above in group.items() if not any(ancestor in group for ancestor in above)]
        if len(tops) > 1 and len({place.node for place in group}) > 1:
            return True
    return False
