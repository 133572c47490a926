"""Parts of a tree that leave too faint a mark on its vector, so that another tree could share that vector.

An energy is an expected squared length: ‖SN(n)‖² ≈ Π λ(1 + ‖SN(child)‖²).
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from dtk_core.trees.tree import Tree


@dataclass(eq=False)
class _Place:
    node: Tree
    energy: float
    parent: "_Place | None" = None
    step: int = 0
    """Equal for places whose parents are alike in everything but this child."""
    fading: float = 1.0
    """The factor by which the parent's energy grows with this node's."""


def blind_spot(tree: Tree, lam: float, faint: float) -> str | None:
    """What could change in the tree and move its vector by an energy below `faint`, as a clause; None if nothing."""
    places = _places(tree, lam)
    if min(place.energy for place in places) <= faint:
        return "one of its nodes weighs so little"
    if _has_twin_places(places, faint):
        return "it repeats itself so deeply"
    return None


def _places(tree: Tree, lam: float) -> list[_Place]:
    places: list[_Place] = []

    def visit(node: Tree, below: list[_Place | None]) -> _Place | None:
        energy = math.prod(lam * (1 + child.energy) if child else lam for child in below)
        place, parts = _Place(node, energy), tuple(map(hash, node.children))
        for index, child in enumerate(below):
            if child:
                child.parent, child.fading = place, energy / (1 + child.energy)
                child.step = hash((node.label, parts[:index], child.node.label, parts[index + 1 :]))
        places.append(place)
        return place

    tree.fold(lambda word: None, visit)
    return places


def _has_twin_places(places: list[_Place], faint: float) -> bool:
    """Whether two places look alike for as far up as fragments carry weight, and so could trade what they hold."""
    repeats = Counter(place.step for place in places if place.parent)
    alike: dict[tuple[int, ...], dict[_Place, list[_Place]]] = defaultdict(dict)
    for place in places:
        path, energy, top = [], 1.0, place
        while top.parent and repeats[top.step] > 1 and energy > faint:
            path.append(top)
            energy *= top.fading
            top = top.parent
        if energy <= faint:
            alike[tuple(below.step for below in path)][place] = [*path[1:], top]
    for group in alike.values():
        # Places along one repeating chain have nothing to trade, so each chain counts once, by its top.
        tops = [place for place, above in group.items() if not any(ancestor in group for ancestor in above)]
        if len(tops) > 1 and len({place.node for place in group}) > 1:
            return True
    return False
