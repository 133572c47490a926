"""Where the two papers meet: the role-bound part of the `roles` kernel as one vector, made with the first paper's ⊙."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from dtk_core.encoding.settings import DIMENSION, SEED
from dtk_core.encoding.space import Vectors, vector_space
from dtk_core.kernels.engine.lexicon import space_for
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import as_marked
from dtk_core.kernels.presets import preset
from dtk_core.kernels.roles.kernel import Ingredients, Meaning
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import SpaceLike
from dtk_core.trees.given import TreeLike

SIZES = (16, 64, 256, 1024, 4096, 16384)


def role_vector(
    tree: TreeLike | MarkedTree, d: int = DIMENSION.default, seed: int = SEED.default,
    settings: KernelSettings | None = None, space: SpaceLike = None,
) -> Vectors:  # fmt: skip
    """Σ role ⊙ filler in `d` numbers. The dot product of two nears `RoleExplanation.agreement` as d grows."""
    return bind_roles(meaning_of(tree, settings, space), DIMENSION.check(d), SEED.check(seed))


def meaning_of(tree: TreeLike | MarkedTree, settings: KernelSettings | None, space: SpaceLike) -> Meaning:
    settings = settings or preset("paper", "roles")
    if (space := space_for(settings, space)) is None:
        raise ValueError(f"these are the settings of {settings.kernel}, not of roles")
    return Ingredients.of(as_marked(tree), space).meaning(settings)


def bind_roles(meaning: Meaning, d: int, seed: int) -> Vectors:
    """⊙ stands in for ⊗. Fillers are laid into d places with random signs, and wrap round where they are longer."""
    space, fillers = vector_space(d, seed), meaning.bound().T
    laps = -(-fillers.shape[1] // d)
    signs = np.sign(space.directions([f"filler {lap}" for lap in range(laps)]))
    padded = np.pad(fillers, ((0, 0), (0, laps * d - fillers.shape[1]))).reshape(len(fillers), laps, d)
    axes = space.heads([f"role {axis}" for axis in range(len(fillers))])
    return space.bind(axes, (padded * signs).sum(axis=1).astype(np.float32)).sum(axis=0)


def estimates(a: Meaning, b: Meaning, sizes: Sequence[int] = SIZES, seeds: int = 8) -> np.ndarray:
    """The two vectors' dot product, with a row for each size and a column for each seed."""
    return np.array([[bind_roles(a, d, seed) @ bind_roles(b, d, seed) for seed in range(seeds)] for d in sizes])
