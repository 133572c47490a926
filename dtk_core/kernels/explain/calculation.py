"""One node pair's calculation, step by step: which case of Algorithm 1 gave σ, and how Eq. 3 made Δ of it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple, assert_never

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.kernels.engine.composition import Vector, cosine, cosine_within, support_cut
from dtk_core.kernels.engine.forest import Forest
from dtk_core.kernels.engine.labels import Gate, gate_of
from dtk_core.kernels.engine.node_similarity import NOTHING, Case, Formula, Label, similarity, which_case, which_formula
from dtk_core.kernels.explain.explanation import Explanation, NodePair
from dtk_core.kernels.marked import Node, Word
from dtk_core.kernels.settings import COMPOSITIONS, KernelSettings

CASE_TITLES = {
    Case.SAME_LABEL: "Same label",
    Case.WORDS: "Two words",
    Case.BOTH_MODIFIERS_MISSING: "Both modifiers are missing",
    Case.ONE_MODIFIER_MISSING: "One modifier is missing",
    Case.GENERAL: "General case",
}
BLOCKED = "Blocked"
_CONDITIONS = {
    "kind": "kinds of node", "label": "labels", "child_labels": "children's labels", "type": "grammatical types",
    "relation": "relations", "tag": "coarse tags", "modifier_tag": "modifiers' coarse tags",
}  # fmt: skip


class Subspace(NamedTuple):
    """The support subspace of one (head, modifier) pair, and the two cosines taken in it."""

    pair: str
    dimensions: tuple[int, ...]
    head_cosine: float
    modifier_cosine: float


_NO_SUBSPACES: tuple[Subspace, ...] = ()


@dataclass(frozen=True)
class Calculation:
    pair: NodePair
    case: str
    """One of `CASE_TITLES`, or `BLOCKED`."""
    sigma_steps: tuple[str, ...]
    subspaces: tuple[Subspace, ...] = ()
    dimension: int = 0
    """Of the whole word space."""
    delta_steps: tuple[str, ...] = ()
    children_share: float = 0.0
    """The part of Δ that comes from fragments which go on into the children."""
    children: tuple[NodePair, ...] = ()
    """The pairs of their children that match, largest first."""


class _Side(NamedTuple):
    node: Node
    gate: Gate
    label: Label
    vectors: Vector

    @staticmethod
    def of(forest: Forest, index: int, settings: KernelSettings) -> _Side:
        tree = forest.trees[0]
        if not 0 <= index < len(tree.nodes):
            raise InputError(f"there is no node {index}: the tree's nodes run from 0 to {len(tree.nodes) - 1}")
        label = forest.label_at(index)
        return _Side(tree.nodes[index], gate_of(tree, tree.nodes[index], settings), label, forest.vectors)

    @property
    def head(self) -> Vector:
        return self.vectors[self.label["head"]]

    @property
    def modifier(self) -> Vector:
        return self.vectors[self.label["modifier"]]


def calculate(explanation: Explanation, x: int, y: int) -> Calculation:
    """How node `x` of the left tree and node `y` of the right come by their σ and Δ."""
    settings, (left, right) = explanation.settings, explanation.forests
    a, b = _Side.of(left, x, settings), _Side.of(right, y, settings)
    pair, case = explanation.pair(x, y), Case(which_case(a.label, b.label, left.rules))
    formula = Formula(which_formula(a.label, b.label, left.rules)) if a.gate == b.gate else Formula.ZERO
    if formula is Formula.ZERO:
        reason = _blocking_condition(a, b, case)
        return Calculation(pair, BLOCKED, (reason, "So σ = 0, and Δ = 0 whatever their children share."))

    alike = min(similarity(a.label, a.vectors, b.label, b.vectors, left.rules), 1.0)
    steps, subspaces = _unknown_heads(a, b) if formula is not Formula.ONE else [], _NO_SUBSPACES
    if formula is Formula.ONE:
        steps.append(_why_identical(a, case))
    elif formula is Formula.HEADS_ALONE:
        opening = "The vectors of" if case == Case.WORDS else "With nothing to compose, the heads are compared alone:"
        steps.append(f"{opening} {_head_cosine(a, b)}.")
    elif formula is Formula.BORROWED or formula is Formula.COMPOSED:
        more, subspaces = _composition_steps(a, b, formula is Formula.BORROWED, alike, settings)
        steps += more
    else:
        assert_never(formula)
    steps += _weighting_steps(alike, a.label["weight"] * b.label["weight"], pair.sigma, settings)
    delta_steps, children_share = _delta_steps(a.node, b.node, pair, left, settings)
    children = (explanation.pair(i, j) for i in a.node.children for j in b.node.children if explanation.delta[i, j] > 0)
    return Calculation(
        pair, CASE_TITLES[case], tuple(steps), subspaces, a.vectors.shape[1], delta_steps, children_share,
        tuple(sorted(children, key=lambda child: -child.share)),
    )  # fmt: skip


def number(value: float) -> str:
    """A kernel value as text, to three digits."""
    return f"{value:.3g}" if math.isfinite(value) else "over 1e308"


def _blocking_condition(a: _Side, b: _Side, case: Case) -> str:
    differences = [(name, x, y) for name, x, y in zip(Gate._fields, a.gate, b.gate, strict=True) if x != y]
    if case == Case.RELATIONS_DIFFER:
        differences.append(("relation", a.node.relation, b.node.relation))
    if case == Case.MODIFIER_TAGS_DIFFER and a.node.modifier and b.node.modifier:
        differences.append(("modifier_tag", a.node.modifier.pos, b.node.modifier.pos))
    name, *values = differences[0]
    x, y = ((value if isinstance(value, str) else " ".join(value)) or "none" for value in values)
    whose = "heads' " if name == "tag" and a.node.is_compound else ""
    return f"The {whose}{_CONDITIONS[name]} differ: {x} and {y}.".replace("compound", "phrase", name == "kind")


def _why_identical(a: _Side, case: Case) -> str:
    if case == Case.SAME_LABEL:
        return f"Both are {a.node.label}, and only labels are compared here, so the similarity is 1."
    if case == Case.ONE_MODIFIER_MISSING:
        return "The heads are the same, and the one with no modifier borrows the other's: similarity 1."
    return f"The {'words' if case == Case.WORDS else 'heads and modifiers'} are the same: similarity 1."


def _unknown_heads(*sides: _Side) -> list[str]:
    return [f"{one.node.head} has no vector, so its cosines are 0." for one in sides if one.label["head"] == NOTHING]


def _head_cosine(a: _Side, b: _Side) -> str:
    return f"{a.node.head} and {b.node.head} have cosine {cosine(a.head, b.head):.3f}"


def _composition_steps(
    a: _Side, b: _Side, borrows: bool, alike: float, settings: KernelSettings
) -> tuple[list[str], tuple[Subspace, ...]]:
    steps = []
    first, second = (b if borrows and not a.node.modifier else a), (a if borrows and not b.node.modifier else b)
    if borrows:
        steps.append(f"{(b if first is a else a).node.head} has no modifier, so it borrows {first.node.modifier}.")
    both = f", and the modifiers {cosine(a.modifier, b.modifier):.3f}" if a.node.modifier and b.node.modifier else ""
    steps.append(f"In the whole space, the heads {_head_cosine(a, b)}{both}.")
    if settings.composition != "support":
        return [*steps, f"{settings.composition.capitalize()}: {COMPOSITIONS[settings.composition]}: {alike:.3f}."], ()

    subspaces = (_subspace(a, first, b, second, settings.subspace), _subspace(b, second, a, first, settings.subspace))
    sums = " × ".join(f"max(0, {each.head_cosine:.3f} + {each.modifier_cosine:.3f})" for each in subspaces)
    sums = sums.replace("+ -", "− ")
    steps.append(f"Add the two cosines in each pair's support subspace, and multiply: {sums} ÷ 4 = {alike:.3f}.")
    return steps, subspaces


def _subspace(own: _Side, own_lender: _Side, other: _Side, other_lender: _Side, size: int) -> Subspace:
    """A lender is the side whose modifier is used: the side itself, unless it borrows."""
    head, modifier = own.head, own_lender.modifier
    cut = np.float32(support_cut(head, modifier, size))
    return Subspace(
        _pair_text(own.node.head, own_lender.node.modifier),
        tuple(np.flatnonzero(head * modifier >= cut).tolist()),
        cosine_within(head, other.head, head, modifier, cut),
        1.0 if own_lender is other_lender else cosine_within(modifier, other_lender.modifier, head, modifier, cut),
    )


def _pair_text(head: Word | None, modifier: Word | None) -> str:
    return f"({head}, {modifier})"


def _weighting_steps(alike: float, weight: float, sigma: float, settings: KernelSettings) -> list[str]:
    if alike < settings.threshold:
        return [f"That is under {settings.threshold:g}, the least that counts, so σ = 0."]
    changes = [f"raised to the power {settings.sharpness:g}"] if settings.sharpness != 1 and alike < 1 else []
    if not math.isclose(weight, 1):
        changes.append(f"weighted by {number(weight)} for {'rarity and ' if settings.idf else ''}the kind of node")
    return [f"{' and '.join(changes).capitalize()}, σ = {number(sigma)}."] if changes else []


def _delta_steps(
    a: Node, b: Node, pair: NodePair, forest: Forest, settings: KernelSettings
) -> tuple[tuple[str, ...], float]:
    decay, lam, mu, sigma, delta = forest.decay, f"{settings.lam:g}", f"{settings.mu:g}", number(pair.sigma), pair.delta
    if not a.children or not b.children:
        weight, factor = (
            f"{settings.lexical_weight:g}",
            decay.one_leaf if a.children or b.children else decay.two_leaves,
        )
        if decay.whole_rules:
            formula = f"{factor:g} × σ"
        elif settings.conventions == "kelp":
            formula = f"μ × λ² × lexical weight × σ = {mu} × {lam}² × {weight} × {sigma}"
        elif a.children or b.children:
            formula = f"μ × λ² × σ = {mu} × {lam}² × {sigma}"
        else:
            formula = f"μ × λ × lexical weight × σ = {mu} × {lam} × {weight} × {sigma}"
        return (f"For leaves, Δ = {formula} = {number(delta)}.",), 0.0
    if delta == 0:
        return ("With σ = 0, Δ = 0 whatever their children share.",), 0.0
    alone = pair.sigma * (settings.lam if decay.whole_rules else settings.mu * settings.lam**2)
    share = max(0.0, 1 - alone / delta)
    if decay.whole_rules:
        formula = f"λ × σ × the product of 1 + Δ over the children = {lam} × {sigma} × {number(delta / alone)}"
    else:
        below = share * delta / (settings.mu * pair.sigma)
        formula = f"μ × σ × (λ² + children) = {mu} × {sigma} × ({lam}² + {number(below)})"
    return (f"Δ = {formula} = {number(delta)}.", f"The children bring {share:.0%} of it."), share
