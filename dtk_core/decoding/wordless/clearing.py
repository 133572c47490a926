"""A clearer view of one word than its probe gives.

The forest's vector is linear in the word's: A·word. The probe is Aᵀr, in which the word is blurred by its own echoes
from the nodes above. A few steps of damped least squares take those out.
"""

import math

import numpy as np

from dtk_core.decoding.wordless.forest import Forest, Slot
from dtk_core.encoding.fourier import Order
from dtk_core.encoding.space import Spectra, Vectors

_STEPS = 4
_LEAST_DAMPING = 0.1

Binding = tuple[Spectra, Order, Order]
"""The other operand's spectrum, the shuffle of ours, and that shuffle undone."""


def cleared_word(forest: Forest, slot: Slot, gain: float, present: Vectors | None = None) -> Vectors:
    """The likeliest vector for the word in a tag's slot, by conjugate gradients. `present` is the word there now."""
    path = _Path(forest, slot)
    damping = np.float32(max(forest.unexplained - forest.lam * gain, _LEAST_DAMPING * forest.unexplained))
    slope = path.down(forest.residual if present is None else forest.residual + path.up(present))
    word, direction, steepness = np.zeros_like(slope), slope, slope @ slope
    for _ in range(_STEPS):
        bent = path.down(path.up(direction)) + damping * direction
        stride = steepness / (direction @ bent)
        word += stride * direction
        slope = slope - stride * bent
        direction, steepness = slope + (slope @ slope) / steepness * direction, slope @ slope
    return word


class _Path:
    """The bindings that carry a word up to each node above it."""

    def __init__(self, forest: Forest, slot: Slot) -> None:
        space, algebra, edge = forest.space, forest.algebra, np.float32(math.sqrt(forest.lam))
        left, right = (space.left_shuffle, space.left_unshuffle), (space.right_shuffle, space.right_unshuffle)

        def head(label: int) -> Binding:
            return edge * space.head_spectrum(forest.items.labels[label]), *right

        self._space, self._work = space, forest.work
        self._levels: list[list[Binding]] = [[head(slot.label)]]
        for node, place in (slot, *filter(None, (node.slot for node in slot.node.upwards()))):
            children = node.item.children
            before = [(algebra.left(children[:place]), *right)] if place else []
            after = [(algebra.right((child,)), *left) for child in children[place + 1 :]]
            self._levels.append([*before, *after, head(node.label)])

    def up(self, vector: Vectors) -> Vectors:
        """A·vector."""
        total = np.zeros_like(vector)
        for level in self._levels:
            for spectrum, shuffle, _ in level:
                vector = self._space.convolve(spectrum, self._space.spectra(vector, shuffle))
            total += vector
            self._work.add_transforms(2 * len(level))
        return total

    def down(self, vector: Vectors) -> Vectors:
        """Aᵀ·vector."""
        total = np.zeros_like(vector)
        for level in reversed(self._levels):
            total = total + vector
            for spectrum, _, unshuffle in reversed(level):
                total = self._space.convolve(spectrum.conj(), self._space.spectra(total)).take(unshuffle)
            self._work.add_transforms(2 * len(level))
        return total
