"""The `roles` kernel: what two sentences are about, and who does what in them.

A sentence is one vector of length 1, [√(1 − β) topic, √β Σ role ⊗ filler], and the kernel is the dot product of two.
That is multiplied by the dot product of their polarities, which is 1 unless just one of them is negated. So the
kernel is positive semi-definite whatever the word vectors are.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dtk_core.encoding.space import vector_space
from dtk_core.kernels.engine.lexicon import lone_vectors, rarity
from dtk_core.kernels.marked import MarkedTree, Word
from dtk_core.kernels.roles.conventions import is_personal_pronoun
from dtk_core.kernels.roles.finding import Reading, read_roles
from dtk_core.kernels.roles.slots import SLOTS, Binding, bindings
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import WordSpace
from dtk_core.trees.dependencies.tokens import Token

_SPELLING_DIMENSIONS = 256
_LEAST_NEGATION = 0.16
"""The part of its effect that a negation keeps however long the sentence is."""


@dataclass(frozen=True)
class RoleWeights:
    """The action weighs 1. tools/tune_roles.py chose all but the last four."""

    agent: float = 1.45
    patient: float = 1.15
    recipient: float = 0.55
    oblique: float = 0.5
    other: float = 0.5
    modifier: float = 0.3
    opposition: float = 0.5
    """Minus this is the cosine of the agent's vector with the patient's and the recipient's: a swap counts against."""
    embedded: float = 0.55
    """A factor for each clause that a word's clause stands inside."""
    incomplete: float = 0.25
    """A factor on β for each thing lacking: a subject, a finite verb, a verb with two participants to swap."""
    length: float = 6.5
    """β falls for sentences of more content words than this, whose parses and paraphrases agree less on roles."""
    pronoun: float = 0.8
    """In the place of its rarity: a pronoun is common, but as a participant it says much."""
    negation: float = 1.4
    """Times the role weight: the part of the score that a short sentence loses against its own negation."""

    @cached_property
    def role_vectors(self) -> np.ndarray:
        """A row for each of `SLOTS`: an axis of its own, and for three of them a shared one of doing and undergoing."""
        shared = np.sqrt(self.opposition) * np.array([0, 1, -1, -1, 0, 0])
        lengths = np.array([1, self.agent, self.patient, self.recipient, self.oblique, self.other])
        return lengths[:, None] * np.column_stack([np.diag(np.sqrt(1 - shared**2)), shared])


WEIGHTS = RoleWeights()


class Meaning(NamedTuple):
    topic: np.ndarray
    fillers: np.ndarray
    """A row for each slot, scaled so that Σ role ⊗ filler has length 1, unless all are 0."""
    beta: float
    polarity: np.ndarray
    """Of length 1, and turned away from the first axis as far as the sentence is negated."""

    def bound(self, weights: RoleWeights = WEIGHTS) -> np.ndarray:
        """Σ role ⊗ filler, with a row for each of the words' dimensions."""
        return self.fillers.T @ weights.role_vectors

    def vector(self, weights: RoleWeights = WEIGHTS) -> np.ndarray:
        parts = np.sqrt(1 - self.beta) * self.topic, np.sqrt(self.beta) * self.bound(weights)
        return np.column_stack(parts).ravel()


class Ingredients(NamedTuple):
    """What the tree and the word space give, before any weight."""

    reading: Reading
    bindings: list[Binding]
    lone: np.ndarray
    in_context: np.ndarray | None

    @staticmethod
    def of(tree: MarkedTree, space: WordSpace) -> Ingredients:
        reading = read_roles(tree)
        words = reading.arcs.words
        lone, in_context = lone_vectors(space, words, tree.words).matrix, None
        if space.in_context and tree.words:
            in_context = space.sentence_vectors(tree.words, [word[:2] for word in words]).matrix
        # "He" and "she" have nearly one vector, yet never name one person: each must match itself alone.
        lone = lone * ~np.array([is_personal_pronoun(word) for word in words], bool)[:, None]
        if not lone.any(axis=1).all():
            lone = _with_spellings(lone, words)
            in_context = None if in_context is None else _with_spellings(in_context, words)
        return Ingredients(reading, bindings(reading), lone, in_context)

    def meaning(self, settings: KernelSettings, weights: RoleWeights = WEIGHTS) -> Meaning:
        words = self.reading.arcs.words
        rarities = np.array([rarity(word, settings.idf) for word in words])
        shares = np.zeros((len(SLOTS), len(rarities)))
        for word, slot, modifies, depth in self.bindings:
            shares[SLOTS.index(slot), word.position] += weights.modifier**modifies * weights.embedded**depth
        is_pronoun = [is_personal_pronoun(word) for word in words]
        fillers = (shares * np.where(is_pronoun, weights.pronoun, rarities)) @ self.lone
        length = np.linalg.norm(weights.role_vectors.T @ fillers)

        # In context, even "the" carries the sentence's meaning. Alone, it carries none.
        content = shares.any(axis=0)
        topic = (rarities * content) @ self.lone if self.in_context is None else np.sqrt(rarities) @ self.in_context
        simplicity = min(1, weights.length / max(content.sum(), 1)) ** 1.5 / max(len(self.reading.events), 1)
        beta = settings.role_weight * weights.incomplete**self._parts_lacking * simplicity if length else 0.0
        loss = settings.role_weight * weights.negation * max(simplicity, _LEAST_NEGATION)
        kept = max(1 - loss, 0) if self.reading.negations else 1.0
        polarity = np.array([kept, np.sqrt(1 - kept**2)])
        return Meaning(topic / (np.linalg.norm(topic) or 1), fillers / (length or 1), beta, polarity)

    @property
    def _parts_lacking(self) -> int:
        """Roles are trusted fully in a whole clause, and less in a fragment."""
        tokens, events = self.reading.arcs.tokens, self.reading.events
        has_subject = any("subj" in token.base_relation for token in tokens)
        can_swap = any(len(event.roles) > 1 for event in events)
        return 3 - has_subject - can_swap - any(map(_may_be_finite, tokens))


@dataclass(frozen=True, eq=False)
class SentenceVectors:
    rows: np.ndarray
    polarities: np.ndarray

    def compare(self, other: SentenceVectors) -> np.ndarray:
        width = min(self.rows.shape[1], other.rows.shape[1])
        products = self.rows[:, :width].astype(np.float64) @ other.rows[:, :width].astype(np.float64).T
        return products * (self.polarities @ other.polarities.T)

    @staticmethod
    def normalised(values: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        lengths = np.sqrt(rows * columns)
        return np.round(values / np.where(lengths > 0, lengths, 1), 14)

    @staticmethod
    def raw(values: np.ndarray) -> np.ndarray:
        return values


def pack(
    trees: Sequence[MarkedTree], settings: KernelSettings, space: WordSpace, *, apart: bool = False
) -> SentenceVectors:
    meanings = [Ingredients.of(tree, space).meaning(settings) for tree in trees]
    vectors = [meaning.vector() for meaning in meanings]
    rows = np.zeros((len(trees), max(map(len, vectors))), np.float32)
    for row, vector in zip(rows, vectors, strict=True):
        row[: len(vector)] = vector
    return SentenceVectors(rows, np.array([meaning.polarity for meaning in meanings]))


def _may_be_finite(token: Token) -> bool:
    if "VerbForm=" in token.features:
        return token.has("VerbForm=Fin")
    return token.tag in ("VERB", "AUX") and token.fine_tag not in ("VB", "VBG", "VBN")


def _with_spellings(rows: np.ndarray, words: Sequence[Word]) -> np.ndarray:
    """A word with no vector gets a random one from its spelling, in dimensions after the space's, to match itself."""
    spelt = vector_space(_SPELLING_DIMENSIONS, 0).labels([word.lemma for word in words])
    return np.hstack([rows, spelt * ~rows.any(axis=1, keepdims=True)])
