"""What more numbers buy: fragments that stand out from the noise, and a dot product near the exact kernel."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.exact_kernel import exact_kernel
from dtk_core.encoding.fragments import occurrences, probe
from dtk_core.encoding.inspection import NOISE_DEVIATIONS, heaviest_fragments, near_misses, with_other_seeds
from dtk_core.trees.tree import Tree

_FRAGMENTS = 24
_MOST_SEEDS = 8
_WORK = 2**23
"""Nodes × vector size × seeds. Large trees get fewer seeds, down to one."""
_SMALL_SIZE = 4096
"""Smaller vectors save little time."""


@dataclass(frozen=True)
class Separation:
    """Scores as shares of what the present fragment should get: ideally 1 where present and 0 where absent."""

    d: int
    present: tuple[float, ...]
    absent: tuple[float, ...]

    @property
    def misread(self) -> float:
        """The share of fragments on the wrong side of one half."""
        wrong = sum(score <= 0.5 for score in self.present) + sum(score > 0.5 for score in self.absent)
        return wrong / (len(self.present) + len(self.absent))


def separation(tree: Tree, encoder: Encoder, pause: Callable[[], object] = lambda: None) -> Separation:
    """Ask for the tree's heaviest fragments, and for a near miss of each, under several seeds."""
    prepared = encoder.prepare(tree)
    pairs = [
        (fragment, miss, occurrences(fragment, prepared))
        for fragment in heaviest_fragments(prepared, _FRAGMENTS)
        if (miss := next(near_misses(fragment, prepared), None))
    ]
    present, absent = [], []
    nodes = prepared.size + 2 * sum(fragment.size for fragment, _, _ in pairs)
    for seeded in with_other_seeds(encoder, _seed_count(nodes * max(encoder.d, _SMALL_SIZE))):
        encoded = seeded.encode(tree)
        for fragment, miss, count in pairs:
            pause()
            found = probe(fragment, encoded)
            # The weight of a very wide rule can round to zero.
            expected = max(count * found.weight, 1e-30)
            present.append(found.score / expected)
            absent.append(probe(miss, encoded).score / expected)
    return Separation(encoder.d, tuple(present), tuple(absent))


@dataclass(frozen=True)
class Convergence:
    exact: float
    self_kernels: tuple[float, float]
    dots: dict[int, tuple[float, ...]]
    """For each vector size, the dot product under each seed, the encoder's own first."""

    def band(self, d: int) -> float:
        """The half-width of the noise band, from the variance of a random projection's dot product."""
        return NOISE_DEVIATIONS * math.sqrt((math.prod(self.self_kernels) + self.exact**2) / d)


def convergence(
    a: Tree, b: Tree, encoder: Encoder, sizes: Sequence[int], pause: Callable[[], object] = lambda: None
) -> Convergence:
    def dot(sized: Encoder) -> float:
        pause()
        return float(sized.encode(a).vector.astype(np.float64) @ sized.encode(b).vector)

    seeds = _seed_count((a.size + b.size) * sum(sizes) // 2)
    dots = {d: tuple(map(dot, with_other_seeds(replace(encoder, d=d), seeds))) for d in sizes}
    first, second = encoder.prepare(a), encoder.prepare(b)
    kernel = partial(exact_kernel, lam=encoder.lam, spelled=encoder.space.spelled)
    return Convergence(kernel(first, second), (kernel(first, first), kernel(second, second)), dots)


def _seed_count(work_per_seed: int) -> int:
    return min(max(_WORK // work_per_seed, 1), _MOST_SEEDS)
