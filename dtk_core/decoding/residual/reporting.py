"""Telling an observer about the search, a few rounds to a pass. Nothing here changes what the search does."""

from collections import defaultdict
from typing import NamedTuple

from dtk_core.base.wording import counted
from dtk_core.charts.trace import Decision, Fate, Observer
from dtk_core.decoding.residual.assembly import best_forest
from dtk_core.decoding.residual.growth import Growth
from dtk_core.decoding.residual.items import Children, Item
from dtk_core.decoding.verification import TOLERANCE, distance
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.tree import Tree

MOST_PASSES = 12

_HALF_TRUE = 0.5


class _Reading(NamedTuple):
    evidence: float
    """About 1 for a true node and 0 for a false one."""
    energy: float
    noise: float


class Reporter:
    """Passes get longer as the search goes on, and one ends only when its tree is nearer than the last."""

    def __init__(self, observer: Observer, growth: Growth, encoded: EncodedTree) -> None:
        self._observer = observer
        self._growth = growth
        self._encoded = encoded
        self._readings: dict[Item, _Reading] = {}
        self._rounds = 0
        self._passes = 0
        self._next_pass = 2
        self._distance = float("inf")
        self._shown: set[Item] = set()

    def round_ended(self) -> None:
        pool, beliefs = self._growth.pool, self._growth.beliefs
        for node, evidence, energy in zip(
            beliefs.nodes, beliefs.evidence.tolist(), beliefs.energies.tolist(), strict=True
        ):
            copies = max(1, round(beliefs.weights[node]))
            self._readings[node] = _Reading(evidence / copies, energy, (beliefs.variance / energy) ** 0.5 / copies)
        self._rounds += 1
        if self._rounds < self._next_pass or self._passes == MOST_PASSES - 1:
            return
        self._next_pass = self._rounds + max(2, self._rounds // 3)
        forest = best_forest(pool, self._growth.items)
        tree = self._as_one_tree(forest)
        gap = distance(tree, self._encoded)
        if TOLERANCE < gap < self._distance:
            pieces = f", in {len(forest)} pieces under a stand-in root" if len(forest) > 1 else ""
            self._end_pass(forest, tree, gap, f"{self._changes(forest)}{pieces}.")

    def finish(self, root: Item, gap: float, gave_up: bool) -> None:
        if gap <= TOLERANCE:
            note = f"{self._changes((root,))}, and nothing is left of the vector."
        elif gave_up:
            note = "The budget ran out; this is the nearest whole tree found."
        else:
            note = "No node explains what is left of the vector, so the search stops."
        self._end_pass((root,), root.tree, gap, note)

    def _as_one_tree(self, forest: Children) -> Tree:
        if len(forest) == 1 and forest[0].children:
            return forest[0].tree
        widest = max(forest, key=lambda piece: (piece.width, piece.height))
        phrase_labels = self._growth.phrase_labels
        label = widest.label if widest.label in phrase_labels else phrase_labels[0]
        return Tree(self._growth.items.labels[label], [piece.part for piece in forest])

    def _changes(self, forest: Children) -> str:
        nodes = [node for tree in forest for node in tree.descendants()]
        if not self._passes:
            return f"Found {counted(len(nodes), 'node')} in the vector"
        dropped = len(self._shown.difference(nodes))
        new = sum(node not in self._shown for node in nodes)
        found = f"Subtracted what was known and found {counted(new, 'node')}"
        return f"{found} in place of {dropped}" if dropped else found

    def _end_pass(self, forest: Children, tree: Tree, gap: float, note: str) -> None:
        chosen = _places(forest)
        places = dict.fromkeys([*chosen, *((node, start) for node in self._readings for start in node.starts)])
        cells: dict[tuple[int, int], list[Decision]] = defaultdict(list)
        for node, start in places:
            cells[node.width, start].append(self._decision(node, (node, start) in chosen))
        for width, start in sorted(cells):
            self._observer.cell_filled(start, start + width, cells[width, start])
        self._observer.pass_ended(tree, gap, note)
        self._passes += 1
        self._distance = gap
        self._shown = {node for node, _ in chosen}
        self._readings = {node: reading for node, reading in self._readings.items() if node in self._growth.pool.rows}

    def _decision(self, node: Item, is_chosen: bool) -> Decision:
        label, parts = node.tree.label, node.tree.children
        if node not in self._readings:
            return Decision(label, parts, Fate.KEPT, None)
        evidence, energy, noise = self._readings[node]
        fate = Fate.KEPT if is_chosen else Fate.PRUNED if evidence > _HALF_TRUE else Fate.FILTERED
        # The score is how much ‖r‖² falls when the node is subtracted.
        return Decision(label, parts, fate, (2 * evidence - 1) * energy, evidence, _HALF_TRUE, noise=noise)


def _places(forest: Children) -> dict[tuple[Item, int], None]:
    """Each node of the forest with the word at which it starts, lower nodes first."""
    places: list[tuple[Item, int]] = []
    rows = [(forest, 0)]
    for row, start in rows:
        for item in row:
            if item.children:
                places.append((item, start))
                rows.append((item.children, start))
            start += item.width
    return dict.fromkeys(reversed(places))
