"""The `roles` score taken apart into a share for the topic, one for each role, and one for negation."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import as_marked
from dtk_core.kernels.roles.binding import meaning_of
from dtk_core.kernels.roles.finding import read_roles
from dtk_core.kernels.roles.kernel import WEIGHTS, Meaning
from dtk_core.kernels.roles.slots import SLOTS, bindings
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import SpaceLike
from dtk_core.trees.tree import Tree

TOPIC, NEGATION = "topic", "negation"


@dataclass(frozen=True, eq=False)
class RoleExplanation:
    shares: dict[str, float]
    """They sum to the score. A role's is negative where its words turn up in the opposite role."""
    agreement: float
    """The cosine of the role-bound parts alone."""
    words: tuple[dict[str, str], dict[str, str]]
    """What stands in each slot of each sentence."""
    meanings: tuple[Meaning, Meaning]

    @property
    def score(self) -> float:
        return sum(self.shares.values())


def explain_roles(
    a: Tree | MarkedTree, b: Tree | MarkedTree, settings: KernelSettings | None = None, space: SpaceLike = None
) -> RoleExplanation:
    a, b = as_marked(a), as_marked(b)
    first, second = meaning_of(a, settings, space), meaning_of(b, settings, space)
    width = min(len(first.topic), len(second.topic))
    crossed = (WEIGHTS.role_vectors @ WEIGHTS.role_vectors.T) * (first.fillers[:, :width] @ second.fillers[:, :width].T)
    # What one role's words bring by meeting another's is split between the two.
    by_slot = np.sqrt(first.beta * second.beta) * (crossed.sum(axis=0) + crossed.sum(axis=1)) / 2
    topic = np.sqrt((1 - first.beta) * (1 - second.beta)) * (first.topic[:width] @ second.topic[:width])
    words = _slot_words(a), _slot_words(b)
    filled = {slot: float(share) for slot, share in zip(SLOTS, by_slot, strict=True) if slot in words[0] | words[1]}
    shares = {TOPIC: float(topic)} | filled
    if NEGATION in words[0] | words[1]:
        shares[NEGATION] = sum(shares.values()) * (float(first.polarity @ second.polarity) - 1)
    return RoleExplanation(shares, float(crossed.sum()), words, (first, second))


def _slot_words(tree: MarkedTree) -> dict[str, str]:
    found: dict[str, dict[str, None]] = {}
    reading = read_roles(tree)
    for binding in sorted(bindings(reading), key=lambda one: one.word.position):
        found.setdefault(binding.slot, {})[binding.word.lemma] = None
    for negation in reading.negations:
        found.setdefault(NEGATION, {})[negation.negator.lemma] = None
    return {slot: " ".join(lemmas) for slot, lemmas in found.items()}
