"""All that the paper's decoders ask of the target vector t. The FFTs stay behind this interface."""

import math
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache, partial
from typing import Protocol

import numpy as np

from dtk_core.decoding.paper.items import Item
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.space import Spectra, Vectors

Parts = tuple[Item, ...]

HELD_BYTES = 192 * 2**20
"""Past this, a scorer forgets its items' vectors and builds them again as they are needed."""


class Scorer(Protocol):
    transforms: int
    """How many vectors and spectra it has built, which counts against the budget."""
    probes: int
    """How often it has prepared for scoring under a label, which counts too."""

    def tag_scores(self, tags: Sequence[str], terminals: Sequence[str]) -> np.ndarray:
        """⟨DTF(tag → word), t⟩, a row for each word."""

    def rule_score(self, parent: str, children: tuple[str, ...]) -> float:
        """⟨DTF(parent → children), t⟩."""

    def root_dots(self, parents: Sequence[str], parts: Parts) -> list[float]:
        """⟨SN(tree), t⟩ for the tree that each parent makes of the parts."""

    def distance(self, item: Item) -> float:
        """‖t − DT(tree)‖ / ‖t‖."""


class _Form(IntEnum):
    VECTOR = 0
    LEFT_SPECTRUM = 1
    RIGHT_SPECTRUM = 2


_VECTOR, _LEFT, _RIGHT = _Form
_Key = tuple[_Form, Parts]


class VectorScorer:
    """Scores candidates without building them.

    ⟨head(A) ⊙ f, t⟩ = ⟨f, u_A⟩, where the probe u_A is t correlated with head(A) and unshuffled. Where f joins two
    operands, that product is taken between spectra, so a candidate costs no FFT unless it is built upon.
    """

    def __init__(self, encoded: EncodedTree) -> None:
        self.transforms = self.probes = 0
        self._encoded = encoded
        self._space = encoded.encoder.space
        self._edge = np.float32(math.sqrt(encoded.lam))
        self._target = self._space.spectra(encoded.vector)
        # Parseval's theorem for a real FFT: each bin stands for two, but for the first and, if d is even, the last.
        self._bin_weights = np.full(len(self._target), 2 / encoded.d, np.float32)
        self._bin_weights[[0] if encoded.d % 2 else [0, -1]] /= 2
        self._tag_rows: dict[tuple[str, ...], dict[str, np.ndarray]] = {}
        self._probes: dict[str, Vectors] = {}
        self._probe_spectra: dict[str, Spectra] = {}
        self._prefixes: dict[tuple[str, ...], Spectra] = {}
        self._held: dict[_Key, np.ndarray] = {}
        self._room = HELD_BYTES // encoded.vector.nbytes
        # These spare the shared cache's lock and bookkeeping, which cost more than a product does.
        near_at_hand = lru_cache(self._room // 8)
        self._label = near_at_hand(self._space.label)
        self._head_spectrum = near_at_hand(self._space.head_spectrum)
        self._label_spectrum = near_at_hand(self._space.label_spectrum)
        self._word_spectrum = near_at_hand(self._space.word_spectrum)

    def tag_scores(self, tags: Sequence[str], terminals: Sequence[str]) -> np.ndarray:
        rows = self._tag_rows.setdefault(tuple(tags), {})
        if new := [terminal for terminal in dict.fromkeys(terminals) if terminal not in rows]:
            rows.update(zip(new, self._score_tags(tags, new), strict=True))
        return np.array([rows[terminal] for terminal in terminals])

    def rule_score(self, parent: str, children: tuple[str, ...]) -> float:
        if len(children) == 1:
            return float(self._label(children[0]).dot(self._probe(parent)))
        if len(children) == 2 and self._encoded.binarized:
            # Pairs have no prefixes to share, and their many parents would each need a probe's spectrum.
            return float(self._pair(*children).dot(self._probe(parent)))
        left, right = self._prefix_spectrum(children[:-1]), self._label_spectrum(children[-1])
        return self._space.match(left, right, self._probe_spectrum(parent))

    def root_dots(self, parents: Sequence[str], parts: Parts) -> list[float]:
        if len(self._held) > self._room:
            self._held.clear()
        if len(parts) == 1:
            child = self._get(_VECTOR, parts)
            return [float(child.dot(self._probe(parent))) for parent in parents]
        left, right = self._get(_LEFT, parts[:-1]), self._get(_RIGHT, parts[-1:])
        return [self._space.match(left, right, self._probe_spectrum(parent)) for parent in parents]

    def distance(self, item: Item) -> float:
        # Each x holds its label beside SN, so the labels are taken out again, each once with its count.
        total, labels, pending = np.zeros_like(self._encoded.vector), Counter[str](), [item]
        while pending:
            node = pending.pop()
            if node.parts:
                total += self._get(_VECTOR, (node,))
                labels[node.label] += 1
                pending.extend(node.parts)
        residual = self._encoded.vector - total / self._edge
        for label, count in labels.items():
            residual += np.float32(count) * self._label(label)
        gap, norm = float(np.linalg.norm(residual.astype(np.float64))), self._encoded.norm
        return gap / norm if norm and math.isfinite(gap) else math.inf

    def _score_tags(self, tags: Sequence[str], terminals: Sequence[str]) -> np.ndarray:
        weighted = self._target.conj() * self._bin_weights
        asked = np.empty((len(terminals), len(weighted)), np.complex64)
        for row, terminal in zip(asked, terminals, strict=True):
            np.multiply(self._word_spectrum(terminal), weighted, out=row)
        scores = np.empty((len(terminals), len(tags)), np.float32)
        for first in range(0, len(tags), 64):
            heads = self._conjugate_heads(tuple(tags[first : first + 64]))
            scores[:, first : first + 64] = asked.view(np.float32) @ heads.view(np.float32).T
        return scores

    def _probe(self, parent: str) -> Vectors:
        if parent not in self._probes:
            if len(self._probes) > self._room // 2:
                self._probes.clear()
                self._probe_spectra.clear()
            self.probes += 1
            space = self._space
            correlated = space.convolve(self._head_spectrum(parent).conj(), self._target)
            self._probes[parent] = correlated.take(space.right_unshuffle, mode="wrap")
        return self._probes[parent]

    def _probe_spectrum(self, parent: str) -> Spectra:
        if parent not in self._probe_spectra:
            self._probe_spectra[parent] = self._space.spectra(self._probe(parent)) * self._bin_weights
        return self._probe_spectra[parent]

    def _conjugate_heads(self, tags: tuple[str, ...]) -> Spectra:
        space = self._space
        return space.remember(("heads", tags), lambda: np.stack([space.head_spectrum(tag) for tag in tags]).conj())

    def _pair(self, left: str, right: str) -> Vectors:
        return self._space.remember(
            ("pair", left, right),
            lambda: self._space.convolve(self._prefix_spectrum((left,)), self._label_spectrum(right)),
        )

    def _prefix_spectrum(self, labels: tuple[str, ...]) -> Spectra:
        """The left spectrum of (l₁ ⊙ l₂) ⊙ …, which every sentence and every rule that begins so can share."""
        if (spectrum := self._prefixes.get(labels)) is not None:
            return spectrum
        if len(self._prefixes) > self._room // 4:
            self._prefixes.clear()
        space = self._space

        def compute(end: int) -> Spectra:
            if end == 1:
                return space.left_spectra(self._label(labels[0]))
            return space.left_spectra(space.convolve(shorter, self._label_spectrum(labels[end - 1])))

        for end in range(1, len(labels) + 1):
            if (spectrum := self._prefixes.get(labels[:end])) is None:
                spectrum = space.remember(("prefix", labels[:end]), partial(compute, end))
                self._prefixes[labels[:end]] = spectrum
            shorter: Spectra = spectrum
        return shorter

    def _get(self, form: _Form, parts: Parts) -> np.ndarray:
        """One form of ((x₁ ⊙ x₂) ⊙ x₃) … over the parts, where xᵢ = √λ (label + SN) of part i."""
        held = self._held
        if (found := held.get((form, parts))) is not None:
            return found
        pending = [(form, parts)]
        while pending:
            missing = [key for key in _inputs(*pending[-1]) if key not in held]
            if missing:
                pending.extend(missing)
            else:
                key = pending.pop()
                held[key] = self._build(*key)
                self.transforms += 1
        return held[form, parts]

    def _build(self, form: _Form, parts: Parts) -> np.ndarray:
        space = self._space
        if form != _VECTOR:
            return (space.left_spectra if form == _LEFT else space.right_spectra)(self._vector(parts))
        (item,) = parts
        if not item.parts:
            return self._edge * self._label(item.label)
        if not item.parts[0].parts and len(item.parts) == 1:
            below = self._edge * self._word_spectrum(item.parts[0].label)
        else:
            below = space.right_spectra(self._vector(item.parts))
        vector = space.convolve(self._head_spectrum(item.label), below)
        vector += self._label(item.label)
        vector *= self._edge
        return vector

    def _vector(self, parts: Parts) -> Vectors:
        operands = [self._held[key] for key in _operands(parts)]
        return operands[0] if len(parts) == 1 else self._space.convolve(*operands)


def _operands(parts: Parts) -> tuple[_Key, ...]:
    return ((_VECTOR, parts),) if len(parts) == 1 else ((_LEFT, parts[:-1]), (_RIGHT, parts[-1:]))


def _inputs(form: _Form, parts: Parts) -> tuple[_Key, ...]:
    """What must be held before this can be built."""
    if form != _VECTOR:
        return _operands(parts)
    return _operands(parts[0].parts) if parts[0].parts else ()
