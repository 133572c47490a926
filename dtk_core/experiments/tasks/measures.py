"""The ways of scoring two sentences: tree kernels, cosines of feature vectors, and weighted sums of those."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtk_core.base.progress import Progress
from dtk_core.experiments.tasks.features import vectors_behind
from dtk_core.experiments.tasks.sentences import Sentence, SentenceStore
from dtk_core.kernels.presets import describe
from dtk_core.kernels.roles.swaps import find_swap
from dtk_core.kernels.settings import KernelSettings

SentencePairs = Sequence[tuple[Sentence, Sentence]]
Scorer = Callable[[Sequence[Sentence], Progress], np.ndarray]
"""Gives a row for each new sentence, and a column for each training sentence."""
_SENTENCES_AT_ONCE = 64


class PairMeasure(ABC):
    @abstractmethod
    def pair_scores(self, pairs: SentencePairs, store: SentenceStore) -> np.ndarray: ...

    def vectors(self, store: SentenceStore) -> tuple[str, ...]:
        """The names of the vectors that it takes from this store."""
        return ()

    @property
    def kernel(self) -> KernelSettings | None:
        """The tree kernel that it is or holds."""
        return None

    def made_with(self, store: SentenceStore) -> str:
        vectors = " and ".join(dict.fromkeys(self.vectors(store)))
        return "; ".join([*map(describe, filter(None, [self.kernel])), f"vectors: {vectors or 'none'}"])


class Measure(PairMeasure):
    """One that can also serve an SVM."""

    @abstractmethod
    def train(
        self, sentences: Sequence[Sentence], store: SentenceStore, jobs: int | None, progress: Progress
    ) -> tuple[np.ndarray, Scorer]:
        """The Gram matrix of these sentences, and the scorer of others against them."""


@dataclass(frozen=True)
class TreeKernel(Measure):
    settings: KernelSettings

    def pair_scores(self, pairs: SentencePairs, store: SentenceStore) -> np.ndarray:
        from dtk_core.kernels.scoring import pair_scores

        return pair_scores([(a.marked, b.marked) for a, b in pairs], self.settings, self._space(store))

    def train(
        self, sentences: Sequence[Sentence], store: SentenceStore, jobs: int | None, progress: Progress
    ) -> tuple[np.ndarray, Scorer]:
        from dtk_core.kernels.scoring import References, gram

        trees, space = [sentence.marked for sentence in sentences], self._space(store)
        matrix = gram(trees, self.settings, space, jobs=jobs, progress=progress)
        references = References(trees, self.settings, space, jobs=jobs, progress=progress)
        return matrix, lambda new, progress: references.scores([one.marked for one in new], progress=progress)

    def vectors(self, store: SentenceStore) -> tuple[str, ...]:
        return tuple(space.name for space in [self._space(store)] if space is not None)

    @property
    def kernel(self) -> KernelSettings:
        return self.settings

    def _space(self, store: SentenceStore) -> Any:
        return store.space(self.settings.contextual) if self.settings.needs_space else None


@dataclass(frozen=True)
class Cosine(Measure):
    """`features` gives a row of unit length, or of zeros, for each sentence, in a dense or a sparse matrix."""

    features: Callable[[Sequence[Sentence], SentenceStore], Any]
    sharpness: float | None = None
    """Where given, the measure is exp(sharpness · (cosine − 1)): a Gaussian kernel."""

    def vectors(self, store: SentenceStore) -> tuple[str, ...]:
        return vectors_behind(self.features, store)

    def pair_scores(self, pairs: SentencePairs, store: SentenceStore) -> np.ndarray:
        left, right = (self.features([pair[side] for pair in pairs], store) for side in (0, 1))
        return self._shaped(np.asarray((left * right).sum(axis=1), np.float64))

    def train(
        self, sentences: Sequence[Sentence], store: SentenceStore, jobs: int | None, progress: Progress
    ) -> tuple[np.ndarray, Scorer]:
        known = self._rows(sentences, store, progress)

        def products(rows: Any) -> np.ndarray:
            matrix = np.empty((rows.shape[0], known.shape[0]))
            for start in range(0, len(matrix), 512):
                block = rows[start : start + 512] @ known.T
                matrix[start : start + 512] = self._shaped(block if isinstance(block, np.ndarray) else block.toarray())
            return matrix

        return products(known), lambda new, progress: products(self._rows(new, store, progress))

    def _rows(self, sentences: Sequence[Sentence], store: SentenceStore, progress: Progress) -> Any:
        from scipy import sparse

        blocks = []
        for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
            progress(start, len(sentences))
            blocks.append(self.features(sentences[start : start + _SENTENCES_AT_ONCE], store))
        return sparse.vstack(blocks, "csr") if sparse.issparse(blocks[0]) else np.concatenate(blocks)

    def _shaped(self, cosines: np.ndarray) -> np.ndarray:
        return cosines if self.sharpness is None else np.exp(self.sharpness * (cosines - 1))


@dataclass(frozen=True)
class Sum(Measure):
    parts: tuple[tuple[float, Measure], ...]
    """Each with its weight."""

    def vectors(self, store: SentenceStore) -> tuple[str, ...]:
        return tuple(name for _, part in self.parts for name in part.vectors(store))

    @property
    def kernel(self) -> KernelSettings | None:
        return next((part.kernel for _, part in self.parts if part.kernel), None)

    def pair_scores(self, pairs: SentencePairs, store: SentenceStore) -> np.ndarray:
        return np.sum([weight * part.pair_scores(pairs, store) for weight, part in self.parts], axis=0)

    def train(
        self, sentences: Sequence[Sentence], store: SentenceStore, jobs: int | None, progress: Progress
    ) -> tuple[np.ndarray, Scorer]:
        total, scorers = np.zeros((len(sentences), len(sentences))), []
        for index, (weight, part) in enumerate(self.parts):
            matrix, scorer = part.train(sentences, store, jobs, share_of(progress, index, len(self.parts)))
            matrix *= weight
            total += matrix
            scorers.append((weight, scorer))
            del matrix
        return total, lambda new, progress: np.sum([weight * one(new, progress) for weight, one in scorers], axis=0)


@dataclass(frozen=True)
class WithRoles(PairMeasure):
    """Another measure, lowered by `weight` times the strength of the clearest role swap."""

    base: PairMeasure
    weight: float

    def vectors(self, store: SentenceStore) -> tuple[str, ...]:
        return (*self.base.vectors(store), store.space().name)

    @property
    def kernel(self) -> KernelSettings | None:
        return self.base.kernel

    def pair_scores(self, pairs: SentencePairs, store: SentenceStore) -> np.ndarray:
        swaps = (find_swap(a.marked, b.marked, store.space()) for a, b in pairs)
        strengths = np.array([swap.strength if swap else 0.0 for swap in swaps])
        return self.base.pair_scores(pairs, store) * (1 - self.weight * strengths)


def share_of(progress: Progress, index: int, count: int) -> Progress:
    """Progress in one of `count` equal steps, reported as per cent of them all and never backwards."""
    reached = 0

    def report(done: int, total: int) -> None:
        nonlocal reached
        reached = max(reached, 100 * done // total if total else 0)
        progress((100 * index + reached) // count, 100)

    return report
