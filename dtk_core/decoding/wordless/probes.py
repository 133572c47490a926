"""What the residual says about each slot of the forest.

SN(n) is linear in each child's vector, so one pass of unbindings from the roots down turns r into a probe for every
slot. Its dot product with a subtree's vector is the sum over all the fragments that would reach it through that slot.
"""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from dtk_core.decoding.wordless.forest import Forest, Node, Slot
from dtk_core.encoding.space import Spectra, Vectors


class Probe(NamedTuple):
    vector: Vectors
    gain: float
    """The energy of what a subtree adds to the forest's vector by standing here, as a multiple of its own."""


_LATEST: WeakKeyDictionary[Forest, tuple[Vectors, dict[Slot, Probe]]] = WeakKeyDictionary()


def slot_probes(forest: Forest) -> dict[Slot, Probe]:
    """Worked out again only after a change, which gives the forest a new residual."""
    if forest not in _LATEST or _LATEST[forest][0] is not forest.residual:
        _LATEST[forest] = forest.residual, _unbound(forest)
    return _LATEST[forest][1]


def _unbound(forest: Forest) -> dict[Slot, Probe]:
    space, algebra, edge = forest.space, forest.algebra, np.float32(math.sqrt(forest.lam))
    probes: dict[Slot, Probe] = {}
    for node in [node for root in forest.roots for node in root.downwards() if node.rule]:
        algebra.make_room()
        own, children = place_probe(forest, probes, node.slot), node.item.children
        energies = [1 + forest.energy(child) for child in children]
        gain = own.gain * math.prod(forest.lam * energy for energy in energies)
        rest = under_head(forest, node.label, space.spectra(own.vector))
        for place in range(len(children) - 1, 0, -1):
            spectrum = space.spectra(rest)
            vector = space.convolve(algebra.left(children[:place]).conj(), spectrum).take(space.right_unshuffle)
            probes[Slot(node, place)] = Probe(edge * vector, gain / energies[place])
            rest = space.convolve(algebra.right(children[place : place + 1]).conj(), spectrum).take(
                space.left_unshuffle
            )
        probes[Slot(node, 0)] = Probe(edge * rest, gain / energies[0])
        forest.work.add_transforms(4 * len(children))
    return probes


def place_probe(forest: Forest, probes: dict[Slot, Probe], slot: Slot | None) -> Probe:
    """For a node in this slot or in none: its own vector counts, and so do the fragments from above."""
    if slot is None:
        return Probe(forest.residual, 1.0)
    return Probe(forest.residual + probes[slot].vector, 1 + probes[slot].gain)


def under_head(forest: Forest, label: int, spectrum: Spectra) -> Vectors:
    """The vector u for which ⟨head(label) ⊙ body, v⟩ = ⟨body, u⟩, from the spectrum of v."""
    space = forest.space
    head = space.head_spectrum(forest.items.labels[label])
    return space.convolve(head.conj(), spectrum).take(space.right_unshuffle)


def support(forest: Forest, probe: Probe, node: Node) -> float:
    """How much likelier the forest is with the node where the probe looks than without it."""
    kept = float(probe.vector @ forest.vector(node.item)) + probe.gain * forest.energy(node.item) / 2
    return kept / forest.variance
