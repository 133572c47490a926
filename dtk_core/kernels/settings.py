"""Everything that fixes a kernel's value, apart from the trees and the word space."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from dtk_core.base.errors import InputError
from dtk_core.base.settings import Setting

LENGTH_DECAY = Setting(
    "λ", "length decay", 0.4, 0.01, 1.0,
    "How much long or gappy runs of shared children count. Lower values favour small, compact matches.",
)  # fmt: skip
DEPTH_DECAY = Setting(
    "μ", "depth decay", 0.4, 0.01, 1.0,
    "What each node in a shared fragment costs. Lower values favour single nodes over deep fragments.",
)  # fmt: skip
LEXICAL_WEIGHT = Setting(
    "lexical weight", "lexical weight", 1.0, 0.0, 1000.0, "How much more a match of words counts than one of labels."
)
TAG_WEIGHT = Setting("tag weight", "tag weight", 1.0, 0.0, 1000.0, "What a match of two part-of-speech tags counts.")
PHRASE_WEIGHT = Setting(
    "phrase weight",
    "phrase weight",
    1.0,
    0.0,
    1000.0,
    "What a match of two phrases counts. At 0, phrases are left out.",
)
SUBSPACE = Setting(
    "subspace size", "subspace size", 50, 1, 4096,
    "How many dimensions, those where a head and its modifier agree most, are kept to compare two phrases.",
)  # fmt: skip
IDF_POWER = Setting(
    "rarity weight", "rarity weight", 0.0, 0.0, 4.0,
    "The power of a word's inverse document frequency (IDF) that weighs it. At 0, all words count alike.",
)  # fmt: skip
SHARPNESS = Setting(
    "sharpness", "sharpness", 1.0, 0.25, 8.0, "The power that similarities are raised to. Above 1, weak ones fade."
)
THRESHOLD = Setting("threshold", "threshold", 0.0, 0.0, 1.0, "Similarities below this count as no match.")

NUMBERS: dict[str, Setting[Any]] = {
    "lam": LENGTH_DECAY, "mu": DEPTH_DECAY, "lexical_weight": LEXICAL_WEIGHT, "tag_weight": TAG_WEIGHT,
    "phrase_weight": PHRASE_WEIGHT, "subspace": SUBSPACE, "idf": IDF_POWER, "sharpness": SHARPNESS,
    "threshold": THRESHOLD,
}  # fmt: skip

KERNELS = {
    "sstk": "Subset tree kernel: counts shared fragments made of whole grammar rules.",
    "ptk": "Partial tree kernel: counts shared fragments, which may leave children out. Words must be the same.",
    "sptk": "Smoothed partial tree kernel: as PTK, but similar words match in part.",
    "csptk": "Compositionally smoothed partial tree kernel: as SPTK, but phrases match only as far as their heads "
    "and modifiers are alike.",
}
COMPOSITIONS = {
    "support": "compare heads and modifiers in the dimensions that they share",
    "additive": "compare the sums of head and modifier",
    "multiplicative": "compare the products of head and modifier, dimension by dimension",
    "tensor": "multiply the likeness of the heads by that of the modifiers",
}
MATCHES = {
    "strict": "the same type and the same relation",
    "wildcard": "the same type and the same relation, where * stands for any relation",
    "type": "the same type, preposition included",
    "label": "the same label",
    "any": "any two phrases",
}
CONVENTIONS = {"paper": "Eq. 3 of the paper", "kelp": "the KeLP library's leaves, gaps and unknown words"}
SWITCHES = {
    "same_tag": ("same tag only", "Words, heads and modifiers match only those with the same coarse tag."),
    "borrow_modifier": (
        "borrow a missing modifier",
        "A phrase with no modifier takes the other's, as in Algorithm 1. Otherwise its head stands alone.",
    ),
    "smooth_words": ("smooth words", "Similar words match in part. Without this, CSPTK smooths phrases only."),
    "contextual": ("words in context", "The built-in word space gives each word a vector from its own sentence."),
}
CHOICES = {"kernel": KERNELS, "composition": COMPOSITIONS, "match": MATCHES, "conventions": CONVENTIONS}


@dataclass(frozen=True)
class KernelSettings:
    """One kernel, fully specified; the tables above explain each field. `presets.preset` gives the usual ones."""

    kernel: str = "csptk"
    lam: float = LENGTH_DECAY.default
    mu: float = DEPTH_DECAY.default
    lexical_weight: float = LEXICAL_WEIGHT.default
    tag_weight: float = TAG_WEIGHT.default
    phrase_weight: float = PHRASE_WEIGHT.default
    composition: str = "support"
    subspace: int = SUBSPACE.default
    match: str = "wildcard"
    same_tag: bool = True
    borrow_modifier: bool = True
    smooth_words: bool = True
    contextual: bool = False
    idf: float = IDF_POWER.default
    sharpness: float = SHARPNESS.default
    threshold: float = THRESHOLD.default
    conventions: str = "paper"

    def __post_init__(self) -> None:
        for name, setting in NUMBERS.items():
            object.__setattr__(self, name, setting.check(getattr(self, name)))
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise InputError(f"{name} must be one of {', '.join(choices)}, not {getattr(self, name)!r}")

    @property
    def needs_space(self) -> bool:
        return self.kernel in ("sptk", "csptk")

    def but(self, **changes: Any) -> KernelSettings:
        """These settings with some changed. A change to None is no change, so that unset flags can be passed on."""
        return replace(self, **{name: value for name, value in changes.items() if value is not None})

    def without_phrases(self) -> KernelSettings:
        """The ablation that shows what syntax adds: only words and their tags are matched."""
        return self.but(phrase_weight=0.0)
