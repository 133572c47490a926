"""A record for each kernel. Flags, presets, link parameters, scores and the rows of the tasks follow from these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

_FRAGMENTS = "dtk_core.kernels.engine.forest"


@dataclass(frozen=True)
class Kernel:
    name: str
    title: str
    matches: str
    """Two or three words that tell it from the others."""
    meaning: str
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By preset, the settings in which this kernel differs from the rest."""
    needs_space: bool = False
    composes: bool = False
    """Phrases match by their heads and modifiers."""
    whole_rules: bool = False
    """A fragment keeps all of a node's children, or none."""
    shown: bool = True
    """Whether it has a score on Compare and a row in the tasks."""
    engine: str = _FRAGMENTS
    """The module whose `pack(trees, settings, space, apart=…)` gives a `scoring.Packed`."""
    reads: tuple[str, ...] = ()
    """For another engine: the settings that have an effect on it."""

    @property
    def counts_fragments(self) -> bool:
        """Whether it is Eq. 3 with some σ, and so can be explained node pair by node pair."""
        return self.engine == _FRAGMENTS


_KERNELS = (
    Kernel(
        "sstk", "SSTK", "same rules", "Subset tree kernel: counts shared fragments made of whole grammar rules.",
        whole_rules=True, shown=False,
    ),
    Kernel(
        "ptk", "PTK", "same words",
        "Partial tree kernel: counts shared fragments, which may leave children out. Words must be the same.",
        {"kelp": {"lexical_weight": 5}},
    ),
    Kernel(
        "sptk", "SPTK", "similar words", "Smoothed partial tree kernel: as PTK, but similar words match in part.",
        {"paper": {"lam": 0.1, "mu": 0.1, "lexical_weight": 100}, "kelp": {"lexical_weight": 0.2}}, needs_space=True,
    ),
    Kernel(
        "csptk", "CSPTK", "similar phrases",
        "Compositionally smoothed partial tree kernel: as SPTK, but phrases match only as far as their heads and "
        "modifiers are alike.",
        {"paper": {"lexical_weight": 10}, "kelp": {"smooth_words": False}}, needs_space=True, composes=True,
    ),
    Kernel(
        "roles", "Roles", "who did what",
        "Our kernel: what the sentences are about, and whether the same things do and undergo the same actions.",
        {name: {"contextual": True, "idf": 0.5} for name in ("paper", "kelp", "tuned")}, needs_space=True,
        engine="dtk_core.kernels.roles.kernel", reads=("contextual", "idf", "role_weight"),
    ),
)  # fmt: skip
RECORDS = {kernel.name: kernel for kernel in _KERNELS}
SHOWN_KERNELS = tuple(kernel.name for kernel in _KERNELS if kernel.shown)
