"""What a new phrase could be made of, and where it could go."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from dtk_core.base.limits import CHILDREN
from dtk_core.decoding.residual.items import Item
from dtk_core.decoding.wordless.effort import Effort
from dtk_core.decoding.wordless.forest import Forest, Node, Slot
from dtk_core.decoding.wordless.hints import RuleHints
from dtk_core.decoding.wordless.probes import Probe, place_probe, support, under_head
from dtk_core.encoding.space import Vectors

_COST_OF_TAKEN = 4.0
_COST_OF_BARE_PHRASE = 0.7
_COST_OF_BARE_TAG = 1.5
_COST_OF_UNAWAITED = 4.0
_MOST_LABELS = 100
_MOST_HOLES = 8
_HELPFUL_GAIN = 0.3


class Piece(NamedTuple):
    """A possible child: a subtree, or a bare label that leaves its slot open."""

    item: Item
    label: int
    nodes: tuple[Node, ...]
    """The places at which the forest has it, the freest first; none for a bare label."""
    rivals: int
    """How many free subtrees have its label."""
    cost: float
    energy: float
    copies: int = CHILDREN.most


class Socket(NamedTuple):
    """A possible parent: a label, either on its own or in a slot that waits for it."""

    label: int
    slot: Slot | None
    probe: Probe
    """For the phrase's body."""
    cost: float


def pieces_of(
    forest: Forest,
    probes: dict[Slot, Probe],
    hints: RuleHints,
    novelty: Vectors,
    effort: Effort,
    chance: np.random.Generator,
) -> list[Piece]:
    """`novelty` is what it costs each tag to stand over a word that the vocabulary lacks."""
    holds = {
        node: min(_COST_OF_TAKEN, float(np.logaddexp(0, support(forest, probes[slot], node))))
        for node in forest.nodes
        if (slot := node.slot)
    }
    waiting = {list(slot.node.upwards())[-1] for slot in forest.holes if hints.heads_phrases[slot.label]}
    # The one tree that waits for a phrase is no part of that phrase.
    spared = waiting if len(waiting) == 1 and effort.cost_of_bare == math.inf else set()
    alike: dict[Item, list[Node]] = defaultdict(list)
    for node in sorted(forest.nodes, key=lambda node: holds.get(node, 0)):
        if node not in spared and (effort.is_thorough or holds.get(node, 0) < _COST_OF_TAKEN):
            alike[node.item].append(node)
    free = Counter(nodes[0].label for nodes in alike.values() if holds.get(nodes[0], 0) < 1)
    pieces = []
    for item, nodes in alike.items():
        rivals = max(1, free[item.label])
        cost = math.log(rivals) + holds.get(nodes[0], 0)
        pieces.append(
            Piece(item, item.label, tuple(nodes), rivals, cost, forest.lam * (1 + forest.energy(item)), len(nodes))
        )
    for label in _likeliest(hints.child_costs, chance):
        if effort.is_closing:
            cost = math.inf if hints.heads_phrases[label] else novelty[label]
        else:
            cost = _COST_OF_BARE_PHRASE if hints.heads_phrases[label] else _COST_OF_BARE_TAG
        if (cost := cost + effort.cost_of_bare) < math.inf:
            pieces.append(Piece(forest.items.bare(label), label, (), 1, cost, forest.lam))
    return pieces


def loose_pieces(forest: Forest) -> list[Piece]:
    """The subtrees with no parent. Those that share a label are that bare label, which spares trying their orders."""
    by_label: dict[int, list[Node]] = defaultdict(list)
    for root in forest.roots:
        by_label[root.label].append(root)
    pieces = []
    for label, (root, *others) in by_label.items():
        if others:
            pieces.append(Piece(forest.items.bare(label), label, (), 1, 0.0, forest.lam, 1 + len(others)))
        else:
            pieces.append(Piece(root.item, label, (root,), 1, 0.0, forest.lam * (1 + forest.energy(root.item)), 1))
    return pieces


def sockets_of(
    forest: Forest, probes: dict[Slot, Probe], hints: RuleHints, effort: Effort, chance: np.random.Generator
) -> list[Socket]:
    space = forest.space
    holes = [slot for slot in probes if slot.child is None and hints.heads_phrases[slot.label]]
    helpful = [slot for slot in holes if probes[slot].gain > _HELPFUL_GAIN]
    helpful = sorted(helpful, key=lambda slot: -probes[slot].gain)[:_MOST_HOLES]
    awaited = {slot.label for slot in holes if slot not in helpful}
    costs = hints.parent_costs + (_COST_OF_UNAWAITED if effort.is_closing and holes else 1.0)
    spectrum = space.spectra(forest.residual)
    sockets = [
        Socket(label, None, Probe(under_head(forest, label, spectrum), 1.0), 0.5 if label in awaited else costs[label])
        for label in dict.fromkeys([*sorted(awaited), *_likeliest(costs, chance)])
        if effort.is_thorough or hints.heads_phrases[label]
    ]
    for slot in helpful:
        vector, gain = place_probe(forest, probes, slot)
        sockets.append(
            Socket(slot.label, slot, Probe(under_head(forest, slot.label, space.spectra(vector)), gain), 0.0)
        )
    forest.work.add_transforms(2 * len(sockets))
    return sockets


def _likeliest(costs: np.ndarray, chance: np.random.Generator) -> list[int]:
    """All the labels; of a very long list, another draw in each round."""
    if len(costs) <= _MOST_LABELS:
        return list(range(len(costs)))
    return np.argsort(costs + np.log(-np.log(chance.random(len(costs)))))[:_MOST_LABELS].tolist()
