"""The Fourier side of the search: building an item's vector, and scoring a node without building it."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from dtk_core.decoding.residual.items import Children, Item
from dtk_core.decoding.residual.work import Work
from dtk_core.encoding.space import Spectra, Vectors, VectorSpace

_CACHE_BYTES = 128 * 2**20
_BLOCK = 64
"""How many labels, and how many sequences, go into one matrix product."""
_USUAL_LABELS = 128
"""The vectors of so many labels are free. The rest count against the budget, and are not tried once it is spent."""
_HEAD_BYTES = 192 * 2**20


class Algebra:
    """Keeps the spectra of the bodies ((x₁ ⊙ x₂) ⊙ …) of sequences of children, in bounded memory."""

    def __init__(
        self,
        space: VectorSpace,
        lam: float,
        labels: Sequence[str],
        node_vector: Callable[[Item], Vectors],
        work: Work,
        cache_bytes: int = _CACHE_BYTES,
    ) -> None:
        self._space = space
        self._edge = np.float32(math.sqrt(lam))
        self._labels = labels
        self._known_vector = node_vector
        self._work = work
        self._room = cache_bytes // (4 * space.d + 500)
        self._heads: dict[tuple[str, ...], Spectra] = {}
        self._lefts: dict[Children, Spectra] = {}
        self._rights: dict[Children, Spectra] = {}

    def node_vector(self, node: Item) -> Vectors:
        """SN(n) = head(n) ⊙ body(n)."""
        self.make_room()
        self._work.add_transforms(1)
        return self._space.convolve(self._space.head_spectrum(self._labels[node.label]), self._whole(node.children))

    def scores(self, sequences: Sequence[Children], labels: Sequence[int], residual: Vectors, share: float) -> Vectors:
        """⟨SN(n), r⟩ for each sequence of children (rows) under each label (columns).

        The head is moved to the other side of the dot product, so one matrix product tries every label.
        Only `share` of the frequencies are read, which multiplies the noise's variance by 1 / share.
        """
        bins = max(2, round(share * (self._space.d // 2 + 1)))
        spectrum = self._space.spectra(residual)
        spectrum /= bins
        # The body's last shuffle is applied to the sequences or undone on the labels, whichever are fewer.
        undo = sum(len(children) > 1 and children not in self._rights for children in sequences) > len(labels)
        shuffled = [row for row, children in enumerate(sequences) if not undo or len(children) == 1]
        plain = [row for row, children in enumerate(sequences) if undo and len(children) > 1]
        # From left to right, sequences share their prefixes before a full cache is emptied.
        plain.sort(key=lambda row: sequences[row][0].starts[0])

        scores = np.zeros((len(sequences), len(labels)), np.float32)
        bodies = np.empty((min(_BLOCK, len(sequences)), bins), np.complex64)

        def score(rows: list[int], fill: Callable[[Spectra, Children], None], probes: Spectra, columns: slice) -> None:
            for top in range(0, len(rows), _BLOCK):
                block = rows[top : top + _BLOCK]
                for body, row in zip(bodies, block, strict=False):
                    self.make_room()
                    fill(body, sequences[row])
                scores[block, columns] = bodies[: len(block)].view(np.float32) @ probes.view(np.float32).T

        for first in range(0, len(labels), _BLOCK):
            if first >= _USUAL_LABELS and self._work.is_spent:
                break
            columns = slice(first, first + _BLOCK)
            names = tuple(self._labels[label] for label in labels[columns])
            heads = self._conjugate_heads(names) if first < _USUAL_LABELS else self._further_heads(names)
            if shuffled:
                score(shuffled, self._fill_shuffled, heads[:, :bins] * spectrum[:bins], columns)
            if plain:
                probes = np.array([self._unshuffled_probe(head, spectrum)[:bins] for head in heads])
                score(plain, self._fill_plain, probes, columns)
        self._work.add_multiplications((len(sequences) + 20) * (len(labels) + 10) * 2 * bins)
        self._work.add_steps(150 + 15 * len(sequences))
        return scores

    def _conjugate_heads(self, labels: tuple[str, ...]) -> Spectra:
        space = self._space
        return space.remember(("conjugate heads", labels), lambda: space.left_spectra(space.heads(labels)).conj())

    def _further_heads(self, labels: tuple[str, ...]) -> Spectra:
        """Held by this search alone, so that its cost does not depend on what ran before it."""
        if (heads := self._heads.get(labels)) is None:
            self._work.add_transforms(2 * len(labels))
            heads = self._space.left_spectra(self._space.heads(labels)).conj()
            if (len(self._heads) + 1) * _BLOCK * 4 * self._space.d <= _HEAD_BYTES:
                self._heads[labels] = heads
        return heads

    def _unshuffled_probe(self, conjugate_head: Spectra, spectrum: Spectra) -> Spectra:
        self._work.add_transforms(2)
        return self._space.spectra(self._space.convolve(conjugate_head, spectrum), self._space.right_unshuffle)

    def _fill_shuffled(self, body: Spectra, children: Children) -> None:
        body[:] = self._whole(children)[: len(body)]

    def _fill_plain(self, body: Spectra, children: Children) -> None:
        np.multiply(self.left(children[:-1])[: len(body)], self.right(children[-1:])[: len(body)], out=body)

    def left(self, children: Children) -> Spectra:
        """The spectrum of the children's body as the left operand of ⊙."""
        known = len(children)
        while known and children[:known] not in self._lefts:
            known -= 1
        for length in range(known + 1, len(children) + 1):
            self._work.add_transforms(1)
            self._lefts[children[:length]] = self._space.left_spectra(self._body(children[:length]))
        return self._lefts[children]

    def right(self, children: Children) -> Spectra:
        """The same as the right operand."""
        if children not in self._rights:
            self._work.add_transforms(1)
            self._rights[children] = self._space.right_spectra(self._body(children))
        return self._rights[children]

    def _whole(self, children: Children) -> Spectra:
        """As `right`, for all of a node's children: an only word is a tagged word."""
        if self._space.spelled and len(children) == 1 and children[0].label < 0:
            return self._edge * self._space.word_spectrum(str(children[0].part))
        return self.right(children)

    def _body(self, children: Children) -> Vectors:
        if len(children) > 1:
            self._work.add_transforms(1)
            return self._space.convolve(self.left(children[:-1]), self.right(children[-1:]))
        (child,) = children
        if isinstance(child.part, str):
            return self._edge * self._space.label(child.part)
        return self._edge * (self._space.label(child.part.label) + self._known_vector(child))

    def make_room(self) -> None:
        if len(self._lefts) + len(self._rights) > self._room:
            self._lefts.clear()
            self._rights.clear()
