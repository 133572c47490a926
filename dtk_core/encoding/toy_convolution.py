"""Shuffled circular convolution by its definition, for vectors short enough to read."""

from typing import NamedTuple

import numpy as np

from dtk_core.encoding.space import Vectors, VectorSpace


class Worked(NamedTuple):
    """left ⊙ right, with everything in between."""

    left: Vectors
    right: Vectors
    left_order: list[int]
    right_order: list[int]
    products: Vectors
    """Row i, column j: the shuffled left's i-th number times the shuffled right's j-th."""
    result: Vectors
    """The k-th is the sum of the products with i + j = k, counting round the circle."""


def work_out(space: VectorSpace, left_label: str, right_label: str) -> Worked:
    left, right = space.labels([left_label, right_label])
    products = np.outer(left[space.left_shuffle], right[space.right_shuffle])
    result = np.sum([np.roll(row, shift) for shift, row in enumerate(products)], axis=0)
    return Worked(left, right, space.left_shuffle.tolist(), space.right_shuffle.tolist(), products, result)


class Likeness(NamedTuple):
    """Cosines: 1 for the same vector, and near 0 for unrelated ones."""

    swapped: float
    """Of a·b with b·a."""
    regrouped: float
    """Of (a·b)·c with a·(b·c)."""


def order_effects(space: VectorSpace, labels: tuple[str, str, str], shuffled: bool) -> Likeness:
    def combine(left: Vectors, right: Vectors) -> Vectors:
        return space.bind(left, right) if shuffled else space.convolve(space.spectra(left), space.spectra(right))

    a, b, c = space.labels(labels)
    return Likeness(
        _cosine(combine(a, b), combine(b, a)), _cosine(combine(combine(a, b), c), combine(a, combine(b, c)))
    )


def _cosine(a: Vectors, b: Vectors) -> float:
    return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or 1))
