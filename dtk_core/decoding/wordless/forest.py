"""The search's state: subtrees in no order, whose nodes know their rules but may not have found their children.

A slot with no child holds the child's bare label. The vector of such a node is exactly that part of the true node's
vector which lies in the fragments that end there, so a half-built forest can be subtracted from t like a whole tree.
"""

from __future__ import annotations

import math
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtk_core.decoding.residual.algebra import Algebra
from dtk_core.decoding.residual.items import Item, Items
from dtk_core.decoding.residual.work import Work
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.space import Vectors

COST_OF_HOLE = 0.7
_CACHE_BYTES = 11 * 2**20


@dataclass(eq=False, slots=True)
class Node:
    """One place in the forest. Its `item` is the subtree that hangs there now."""

    number: int
    label: int
    rule: tuple[int, ...]
    """The children's labels; none for a tag."""
    children: list[Node | None]
    cost: float
    """−log of the chance that a sentence has such a node."""
    item: Item
    parent: Node | None = None
    is_spelled: bool = False
    """Whether its word was read letter by letter."""

    @property
    def slot(self) -> Slot | None:
        return Slot(self.parent, self.parent.children.index(self)) if self.parent else None

    def upwards(self) -> Iterator[Node]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def downwards(self) -> list[Node]:
        """The node and all below it, parents first."""
        found = [self]
        for node in found:
            found.extend(filter(None, node.children))
        return found


class Slot(NamedTuple):
    node: Node
    place: int

    @property
    def child(self) -> Node | None:
        return self.node.children[self.place]

    @property
    def label(self) -> int:
        return self.node.rule[self.place]


Link = tuple[Slot, Node | None]
Saved = tuple[float, list[tuple[Node, Item, Node | None, list[Node | None]]]]


class Forest:
    def __init__(self, encoded: EncodedTree, labels: Sequence[str], work: Work) -> None:
        self.encoded = encoded
        self.space, self.lam, self.work = encoded.encoder.space, encoded.lam, work
        self.items = Items((), labels)
        forest = weakref.proxy(self)  # As in the pool: no cycle, so that its megabytes are freed at once.
        self.algebra = Algebra(self.space, self.lam, labels, lambda item: forest.vector(item), work, _CACHE_BYTES)
        self.nodes: dict[Node, None] = {}
        self.scale = 1.0
        self.target = self.residual = encoded.vector
        self.unexplained = encoded.norm**2
        """‖r‖², where r = t / scale − the nodes' vectors."""
        self._vectors: dict[Item, Vectors] = {}
        self._made = 0
        self.on_change: Callable[[str, Node], None] | None = None

    @property
    def variance(self) -> float:
        """Of a dot product with the residual, for a probe of unit length."""
        return max(self.unexplained / self.space.d, 1e-14)

    @property
    def distance(self) -> float:
        return math.sqrt(self.unexplained) * self.scale / self.encoded.norm

    @property
    def roots(self) -> list[Node]:
        return [node for node in self.nodes if node.parent is None]

    @property
    def slots(self) -> list[Slot]:
        return [Slot(node, place) for node in self.nodes for place in range(len(node.rule))]

    @property
    def holes(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.child is None]

    @property
    def misfit(self) -> float:
        """−log of the forest's chance, with the noise at whatever level is left. Lower is better."""
        costs = sum(node.cost for node in self.nodes) + COST_OF_HOLE * len(self.holes)
        return self.space.d * math.log(self.distance + 1e-30) + costs

    def saved(self) -> Saved:
        return self.scale, [(node, node.item, node.parent, list(node.children)) for node in self.nodes]

    def restore(self, saved: Saved) -> None:
        scale, nodes = saved
        for node, item, parent, children in nodes:
            node.item, node.parent, node.children = item, parent, list(children)
        self.nodes = dict.fromkeys(node for node, *_ in nodes)
        for item in sorted((node.item for node in self.nodes), key=lambda item: item.height):
            self.vector(item)
        self.settle(scale)

    def vector(self, item: Item) -> Vectors:
        """SN(item), whose children are in the forest or have just been."""
        if item not in self._vectors:
            self._vectors[item] = self.algebra.node_vector(item)
        return self._vectors[item]

    def energy(self, item: Item) -> float:
        """‖SN(item)‖², and 0 for a bare label."""
        return float(np.dot(vector := self.vector(item), vector)) if item.children else 0.0

    def new_tag(self, label: int, word: str, cost: float, is_spelled: bool = False) -> Node:
        self._made += 1
        item = self.items.node(label, (self.items.word(word),))
        return Node(self._made, label, (), [], cost, item, is_spelled=is_spelled)

    def new_phrase(self, label: int, rule: tuple[int, ...], cost: float) -> Node:
        self._made += 1
        item = self.items.node(label, tuple(map(self.items.bare, rule)))
        return Node(self._made, label, rule, [None] * len(rule), cost, item)

    def change(
        self, links: Sequence[Link], added: Node | None = None, removed: Node | None = None, bar: float = 0.0
    ) -> bool:
        """Make a change if the forest becomes likelier by more than `bar`. A child leaves the slot that it had."""
        touched = [slot.node for slot, _ in links] + [child.parent for _, child in links if child and child.parent]
        before = {each: each.item for node in touched for each in node.upwards()}
        undo = self._link(links)
        if undo is None:
            return False
        self._rebuild(before)
        difference = np.zeros(self.space.d, np.float32)
        for node, item in (before | {each: each.item for each in (added, removed) if each}).items():
            if node is not added:
                difference -= self.vector(item)
            if node is not removed:
                difference += self.vector(node.item)
        self.work.add_steps(60 + (25 + self.space.d / 1000) * len(before))

        fall = 2 * float(difference @ self.residual) - float(difference @ difference)
        holes = sum((slot.child is None) - (child is None) for slot, child in dict(reversed(undo)).items())
        cost = COST_OF_HOLE * holes
        for each, sign in ((added, 1), (removed, -1)):
            cost += sign * (each.cost + COST_OF_HOLE * len(each.rule)) if each else 0
        if not fall / (2 * self.variance) - cost > bar:
            self._unlink(undo)
            for node, item in before.items():
                node.item = item
            return False
        if added:
            self.nodes[added] = None
        if removed:
            del self.nodes[removed]
        self.residual = self.residual - difference
        self.unexplained = float(self.residual @ self.residual)
        if self.on_change:
            kind = "drop" if removed else "link"
            if added:
                kind = "phrase" if added.rule else "spell" if added.is_spelled else "word"
            self.on_change(kind, added or removed or links[0][1] or links[0][0].node)
        return True

    def remove(self, node: Node, bar: float = -math.inf) -> bool:
        slots = [*(Slot(node, place) for place in range(len(node.rule))), *filter(None, [node.slot])]
        return self.change([(slot, None) for slot in slots], removed=node, bar=bar)

    def settle(self, scale: float | None = None) -> None:
        """Work the residual out afresh, free of the rounding that changes pile up, and forget unused vectors."""
        if scale:
            self.scale, self.target = scale, (self.encoded.vector / np.float64(scale)).astype(np.float32)
        residual = self.target.astype(np.float64)
        for node in self.nodes:
            residual -= self.vector(node.item)
        self.residual, self.unexplained = residual.astype(np.float32), float(residual @ residual)
        self.work.add_steps(50 + self.space.d / 1000 * len(self.nodes))
        self.make_room()

    def make_room(self) -> None:
        if (len(self._vectors) - len(self.nodes)) * 4 * self.space.d > _CACHE_BYTES:
            self._vectors = {node.item: self.vector(node.item) for node in self.nodes}

    def _link(self, links: Sequence[Link]) -> list[Link] | None:
        """What each slot held before; None, with nothing changed, where a node would come under itself."""
        undo: list[Link] = []
        emptied = [slot for slot, _ in links] + [slot for _, child in links if child and (slot := child.slot)]
        for slot, child in [*((slot, None) for slot in emptied), *links]:
            if child and child in slot.node.upwards():
                self._unlink(undo)
                return None
            undo.append((slot, slot.child))
            _hang(slot, child)
        return undo

    def _unlink(self, undo: Sequence[Link]) -> None:
        for slot, child in reversed(undo):
            _hang(slot, child)

    def _rebuild(self, nodes: Iterable[Node]) -> None:
        for node in sorted(nodes, key=lambda node: -sum(1 for _ in node.upwards())):
            parts = zip(node.children, node.rule, strict=True)
            children = tuple([child.item if child else self.items.bare(label) for child, label in parts])
            node.item = self.items.node(node.label, children)
            self.vector(node.item)


def _hang(slot: Slot, child: Node | None) -> None:
    if former := slot.child:
        former.parent = None
    slot.node.children[slot.place] = child
    if child:
        child.parent = slot.node
