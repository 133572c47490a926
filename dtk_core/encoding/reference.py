"""The encoder as the first paper prints it, to read beside Eq. 4 and 5. `Encoder` gives the same vectors, faster."""

from functools import reduce

import numpy as np
from numpy.fft import irfft, rfft

from dtk_core.encoding.space import VectorSpace
from dtk_core.trees.tree import Tree, label_of


def distributed_tree(tree: Tree, lam: float, space: VectorSpace) -> np.ndarray:
    """Eq. 5: DT(T) = Σ SN(n), over the nodes n of T."""
    return np.sum([node_vector(node, lam, space) for node in tree.nodes()], axis=0)


def node_vector(node: Tree | str, lam: float, space: VectorSpace) -> np.ndarray:
    """Eq. 4: SN(n) = 0 for a word, and otherwise n ⊙ (√λ (n₁ + SN(n₁)) ⊙ … ⊙ √λ (nₖ + SN(nₖ)))."""
    if isinstance(node, str):
        return np.zeros(space.d)
    leaf = space.word if node.is_preterminal else space.label
    children = [np.sqrt(lam) * (leaf(label_of(n)) + node_vector(n, lam, space)) for n in node.children]
    return bind(space.heads([node.label])[0], reduce(lambda a, b: bind(a, b, space), children), space)


def bind(a: np.ndarray, b: np.ndarray, space: VectorSpace) -> np.ndarray:
    """a ⊙ b: circular convolution, after a different shuffle of each."""
    return irfft(rfft(a[space.left_shuffle]) * rfft(b[space.right_shuffle]), space.d)
