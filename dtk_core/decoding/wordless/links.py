"""Putting subtrees into the slots that they fit, and dropping the nodes that the vector does not bear out."""

from collections import Counter, defaultdict

import numpy as np

from dtk_core.decoding.residual.pool import Pool
from dtk_core.decoding.scale import rescaled
from dtk_core.decoding.wordless.effort import Effort
from dtk_core.decoding.wordless.forest import Forest, Link, Node, Slot
from dtk_core.decoding.wordless.probes import Probe, place_probe, slot_probes, support

_LIKELY = 0.4
"""The weight from which a change to one slot is measured exactly. A true one has 1."""
_FADED = 0.5
_BEYOND_DOUBT = 6.0
_SIGNIFICANT = 0.8
"""In standard deviations: two slots in like places share most fragments, so a true swap may show only faintly."""


def relink(forest: Forest, probes: dict[Slot, Probe], effort: Effort) -> None:
    """Try the moves that the probes favour. The subtree that a move displaces takes the slot that it frees."""
    by_label: dict[int, list[Slot]] = defaultdict(list)
    for slot in probes:
        by_label[slot.label].append(slot)
    moves = [move for slots in by_label.values() for move in _moves(forest, probes, slots)]
    moved: set[Slot | Node | None] = set()
    failures = 0
    for _, slot, node in sorted(moves, key=lambda move: -move[0]):
        former, freed = slot.child, node and node.slot
        involved = {slot, node, former, freed} - {None}
        if involved & moved:
            continue
        links: list[Link] = [(slot, node)]
        if (freed and former and forest.change([*links, (freed, former)])) or forest.change(links):
            moved |= involved
        elif (failures := failures + 1) > effort.trials:
            break
        forest.make_room()


def _moves(forest: Forest, probes: dict[Slot, Probe], slots: list[Slot]) -> list[tuple[float, Slot, Node | None]]:
    """For the slots of one label: each with a node that may belong there, or None, and how clearly it shows."""
    nodes: list[Node | None] = [node for node in forest.nodes if node.label == slots[0].label]
    if not nodes:
        return []
    nothing = np.zeros(forest.space.d, np.float32)
    vectors = np.array([*(forest.vector(node.item) for node in nodes if node), nothing])
    nodes.append(None)
    scores = (np.array([*(probes[slot].vector for slot in slots), nothing]) @ vectors.T).astype(float)
    gram = (vectors @ vectors.T).astype(float)
    forest.work.add_multiplications((len(slots) + len(nodes) + 20) * vectors.size)
    forest.work.add_steps(100)
    gains = np.array([*(probes[slot].gain for slot in slots), 0.0])
    held = np.array([nodes.index(slot.child) for slot in slots])
    homes = np.full(len(nodes), len(slots))
    homes[held] = np.arange(len(slots))
    homes[-1] = len(slots)

    rows, columns, held = np.arange(len(slots))[:, None], np.arange(len(nodes))[None, :], held[:, None]
    slope = scores[rows, columns] - scores[rows, held] + scores[homes, held] - scores[homes, columns]
    apart = gram[columns, columns] + gram[held, held] - 2 * gram[held, columns]
    energy = np.maximum(apart * (gains[rows] + gains[homes]), 1e-30)
    deviations = slope / np.sqrt(energy * forest.variance)
    is_swap = homes < len(slots)
    wanted = (apart > 0) & ((slope > _LIKELY * energy) | (is_swap & (deviations > _SIGNIFICANT)))
    wanted &= ~(is_swap & (homes < rows) & (held < len(nodes) - 1))
    rank = deviations * np.clip(slope / energy, 0.1, 1)
    return [(rank[row, column], slots[row], nodes[column]) for row, column in zip(*np.nonzero(wanted), strict=True)]


def doubts(forest: Forest, probes: dict[Slot, Probe]) -> dict[Node, float]:
    """The log of the odds against each node."""
    return {node: node.cost - support(forest, place_probe(forest, probes, node.slot), node) for node in forest.nodes}


def shake(forest: Forest, share: float, chance: np.random.Generator) -> None:
    """Take out the nodes that fade when all are fitted to the vector jointly, and a share of the phrases at random.

    False nodes that make up for each other pass every test on their own.
    """
    copies = Counter(node.item for node in forest.nodes)
    pool = Pool(rescaled(forest.encoded, forest.scale), forest.items.labels, forest.work)
    pool.add(list(copies))
    pool.weights[:] = ceilings = np.array([copies[item] for item in pool.nodes], float)
    pool.refit(np.zeros(len(ceilings)), 2 * ceilings)
    kept = dict(zip(pool.nodes, (pool.weights / ceilings).tolist(), strict=True))
    doubted = doubts(forest, slot_probes(forest))
    faded = [node for node in forest.nodes if kept[node.item] < _FADED or doubted[node] > -_BEYOND_DOUBT]
    for node in dict.fromkeys([*faded, *(node for node in forest.nodes if node.rule and chance.random() < share)]):
        forest.remove(node)


def prune(forest: Forest, probes: dict[Slot, Probe], bar: float) -> None:
    doubted = doubts(forest, probes)
    for node in sorted(doubted, key=lambda node: -doubted[node]):
        if doubted[node] < bar - 2:
            break
        forest.remove(node, bar)
