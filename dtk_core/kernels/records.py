"""A record for each kernel. Flags, presets, link parameters, scores and the rows of the tasks follow from these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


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
)  # fmt: skip
RECORDS = {kernel.name: kernel for kernel in _KERNELS}
SHOWN_KERNELS = tuple(kernel.name for kernel in _KERNELS if kernel.shown)
