"""σ, the similarity of two nodes: Algorithm 1 of the paper.

Conditions that are plain equalities (the same kind of node, tag or type) are settled beforehand, by `labels.Gate`:
only labels with equal gates ever meet here. Line numbers count the algorithm's lines from "σ ← 0".
"""

from __future__ import annotations

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtk_core.kernels.engine.compiling import inner
from dtk_core.kernels.engine.composition import (
    Vector,
    borrowed_support_similarity,
    cosine,
    mixed_similarity,
    pointwise_similarity,
    support_cut,
    support_similarity,
    tensor_similarity,
)
from dtk_core.kernels.engine.pair_table import PairTable
from dtk_core.kernels.settings import COMPOSITIONS, KernelSettings

Vectors = NDArray[np.float32]
Label = Any
"""One record of type LABEL."""

EXACT, WORD, COMPOUND = range(3)
SUPPORT, ADDITIVE, MULTIPLICATIVE, TENSOR, MIXED = range(len(COMPOSITIONS))
NOTHING = 0
"""The relation `*`, the tag of a missing modifier, and the row of zeros that stands for a missing vector."""

LABEL = np.dtype(
    [
        ("gate", np.int64), ("text", np.int64), ("head_text", np.int64), ("relation", np.int64),
        ("modifier_tag", np.int64), ("weight", np.float64),
        ("role", np.int32), ("head", np.int32), ("modifier", np.int32), ("cut", np.float32),
    ]
)  # fmt: skip


class Case(IntEnum):
    SAME_LABEL = 0
    WORDS = 1
    BOTH_MODIFIERS_MISSING = 2
    ONE_MODIFIER_MISSING = 3
    GENERAL = 4
    RELATIONS_DIFFER = 5
    MODIFIER_TAGS_DIFFER = 6


class Formula(IntEnum):
    """What is computed for a pair. `similarity` and the explanation of σ both branch on this, and on nothing else."""

    ZERO = 0
    ONE = 1
    HEADS_ALONE = 2
    BORROWED = 3
    COMPOSED = 4


class Rules(NamedTuple):
    """The settings that σ reads, in a form that compiled code can."""

    composition: int
    subspace: int
    wildcard: bool
    same_tag: bool
    borrow_modifier: bool
    sharpness: float
    threshold: float

    @staticmethod
    def of(settings: KernelSettings) -> Rules:
        return Rules(
            list(COMPOSITIONS).index(settings.composition), settings.subspace, settings.match == "wildcard",
            bool(settings.same_tag), bool(settings.borrow_modifier), settings.sharpness, settings.threshold,
        )  # fmt: skip


@inner
def which_case(x: Label, y: Label, rules: Rules) -> Case:
    """The conditions of Algorithm 1."""
    if x.role == EXACT:  # Line 5: the same tag.
        return Case.SAME_LABEL
    if x.role == WORD:  # Line 2: two words.
        return Case.WORDS
    # Line 8: two phrases need the same type and relation.
    if rules.wildcard and x.relation != y.relation and x.relation != NOTHING and y.relation != NOTHING:
        return Case.RELATIONS_DIFFER
    if x.modifier_tag == NOTHING and y.modifier_tag == NOTHING:  # Line 11
        return Case.BOTH_MODIFIERS_MISSING
    if x.modifier_tag == NOTHING or y.modifier_tag == NOTHING:  # Line 15
        return Case.ONE_MODIFIER_MISSING
    if rules.same_tag and x.modifier_tag != y.modifier_tag:  # Lines 19 and 20
        return Case.MODIFIER_TAGS_DIFFER
    return Case.GENERAL


@inner
def which_formula(x: Label, y: Label, rules: Rules) -> Formula:
    case = which_case(x, y, rules)
    if case == Case.RELATIONS_DIFFER or case == Case.MODIFIER_TAGS_DIFFER:
        return Formula.ZERO
    borrows = case == Case.ONE_MODIFIER_MISSING and rules.borrow_modifier
    # The same words match fully, even those that have no vector.
    if case == Case.SAME_LABEL or (x.head_text == y.head_text if borrows else x.text == y.text):
        return Formula.ONE
    if borrows:
        return Formula.BORROWED
    if case == Case.GENERAL or (case == Case.ONE_MODIFIER_MISSING and rules.composition == ADDITIVE):
        return Formula.COMPOSED
    return Formula.HEADS_ALONE


@inner
def similarity(x: Label, x_vectors: Vectors, y: Label, y_vectors: Vectors, rules: Rules) -> float:
    """The assignments of Algorithm 1, before any weight."""
    formula = which_formula(x, y, rules)
    if formula == Formula.ZERO:  # Line 1
        return 0.0
    if formula == Formula.ONE:  # Line 6
        return 1.0
    hx, mx, hy, my = x_vectors[x.head], x_vectors[x.modifier], y_vectors[y.head], y_vectors[y.modifier]
    if formula == Formula.HEADS_ALONE:  # Lines 3 and 12: σ_LEX. Line 3's lexical weight is in `recursion.Decay`.
        return cosine(hx, hy)

    if formula == Formula.BORROWED:  # Line 16, the "optimistic" estimate: the bare head takes the other's modifier.
        bare, head, modifier, cut = (hx, hy, my, y.cut) if x.modifier_tag == NOTHING else (hy, hx, mx, x.cut)
        if rules.composition == SUPPORT:
            return borrowed_support_similarity(bare, head, modifier, cut, rules.subspace)
        mx = my = modifier

    return composed(hx, mx, x.cut, hy, my, y.cut, rules.composition)  # Line 21


@inner
def composed(
    hx: Vector, mx: Vector, x_cut: np.float32, hy: Vector, my: Vector, y_cut: np.float32, operator: int
) -> float:
    """σ_COMP. Only the support subspace reads the cuts."""
    if operator == SUPPORT:
        return support_similarity(hx, mx, x_cut, hy, my, y_cut)
    if operator == TENSOR:
        return tensor_similarity(hx, mx, hy, my)
    if operator == MIXED:
        return mixed_similarity(hx, mx, hy, my)
    return pointwise_similarity(hx, mx, hy, my, operator == MULTIPLICATIVE, 1.0)


@inner
def fill_sigma(
    sigma: PairTable, rows: NDArray[Any], row_vectors: Vectors, columns: NDArray[Any], column_vectors: Vectors,
    rules: Rules,
) -> None:  # fmt: skip
    """σ, weighted, for every pair of labels in the table."""
    for x in range(len(rows)):
        for y in range(sigma.first[x], sigma.stop[x]):
            alike = min(similarity(rows[x], row_vectors, columns[y], column_vectors, rules), 1.0)
            if alike < rules.threshold:
                alike = 0.0
            elif rules.sharpness != 1:
                alike **= rules.sharpness
            sigma.values[sigma.base[x] + y] = alike * (rows[x].weight * columns[y].weight)


@inner
def fill_cuts(labels: NDArray[Any], vectors: Vectors, rules: Rules) -> None:
    """Finds each compound's own support subspace, once."""
    for label in labels:
        if label.modifier_tag != NOTHING:
            label.cut = support_cut(vectors[label.head], vectors[label.modifier], rules.subspace)
