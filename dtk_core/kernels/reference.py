"""The kernel as the second paper prints it, to read beside Eq. 3. `scoring` gives the same values, faster.

Every pair of child subsequences is listed, so this suits only small trees.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, product
from math import prod

from dtk_core.kernels.marked import MarkedTree, Node

Sigma = Callable[[Node, Node], float]
"""How alike two nodes are. Equal labels give PTK, word cosines SPTK, and Algorithm 1 CSPTK."""


def kernel(a: MarkedTree, b: MarkedTree, sigma: Sigma, lam: float, mu: float) -> float:
    """K(a, b) = Σ Δ(n₁, n₂), over the nodes n₁ of a and n₂ of b."""
    return sum(delta(a, n1, b, n2, sigma, lam, mu) for n1, n2 in product(a.nodes, b.nodes))


def delta(a: MarkedTree, n1: Node, b: MarkedTree, n2: Node, sigma: Sigma, lam: float, mu: float) -> float:
    """Eq. 3: Δ = μλσ for two leaves, and otherwise μσ (λ² + Σ λ^(d(I₁) + d(I₂)) Π Δ(cⱼ(n₁), cⱼ(n₂)))."""
    if not n1.children and not n2.children:
        return mu * lam * sigma(n1, n2)
    total = lam**2
    for length in range(1, len(n1.children) + 1):
        for i1, i2 in product(*(combinations(range(len(n.children)), length) for n in (n1, n2))):
            pairs = ((a.nodes[n1.children[i]], b.nodes[n2.children[j]]) for i, j in zip(i1, i2, strict=True))
            total += lam ** (d(i1) + d(i2)) * prod(delta(a, c1, b, c2, sigma, lam, mu) for c1, c2 in pairs)
    return mu * sigma(n1, n2) * total


def d(indexes: Sequence[int]) -> int:
    """How many children a subsequence spans, those that it skips included."""
    return indexes[-1] - indexes[0] + 1
