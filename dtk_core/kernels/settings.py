"""Everything that fixes a kernel's value, apart from the trees and the word space."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from dtk_core.base.errors import InputError
from dtk_core.base.settings import Choice, Setting, Switch, check_fields, declarations, declare
from dtk_core.kernels.records import RECORDS, Kernel

LENGTH_DECAY = Setting(
    "λ", "length decay", 0.4, 0.01, 1.0,
    "How much long or gappy runs of shared children count. Lower values favour small, compact matches.",
)  # fmt: skip
DEPTH_DECAY = Setting(
    "μ", "depth decay", 0.4, 0.01, 1.0,
    "How much deep fragments count. Lower values favour single nodes over deep fragments.",
)  # fmt: skip
LEXICAL_WEIGHT = Setting(
    "lexical weight", "lexical weight", 1.0, 0.0, 1000.0, "How much more a match of words counts than one of labels."
)
TAG_WEIGHT = Setting("tag weight", "tag weight", 1.0, 0.0, 1000.0, "How much a match of two tags counts.")
PHRASE_WEIGHT = Setting(
    "phrase weight",
    "phrase weight",
    1.0,
    0.0,
    1000.0,
    "How much a match of two phrases counts. At 0, phrases are left out.",
)
SUBSPACE = Setting(
    "subspace size", "subspace size", 50, 1, 4096,
    "How many dimensions, those where a head and its modifier agree most, are kept to compare two phrases.",
)  # fmt: skip
IDF_POWER = Setting(
    "rarity weight", "rarity weight", 0.0, 0.0, 4.0,
    "Makes rare words count more: the power of their inverse document frequency (IDF). At 0, all count alike.",
)  # fmt: skip
SHARPNESS = Setting(
    "sharpness", "sharpness", 1.0, 0.25, 8.0, "The power that similarities are raised to. Above 1, weak ones fade."
)
THRESHOLD = Setting("threshold", "threshold", 0.0, 0.0, 1.0, "Similarities below this count as no match.")
ROLE_WEIGHT = Setting(
    "role weight", "role weight", 0.325, 0.0, 1.0,
    "For the roles kernel: the largest share of the score that roles can have. At 0, only the topic counts.",
)  # fmt: skip

KERNELS = {name: kernel.meaning for name, kernel in RECORDS.items()}
COMPOSITIONS = {
    "support": "compare heads and modifiers in the dimensions that they share",
    "additive": "compare the sums of head and modifier",
    "multiplicative": "compare the products of head and modifier, dimension by dimension",
    "tensor": "multiply the likeness of the heads by that of the modifiers",
    "mixed": "compare both the sums, with the modifier counted twice, and the products",
}
MATCHES = {
    "strict": "the same type and the same relation",
    "wildcard": "the same type and the same relation, where * stands for any relation",
    "type": "the same type, preposition included",
    "label": "the same label",
    "any": "any two phrases",
}
CONVENTIONS = {"paper": "Eq. 3 of the paper", "kelp": "the KeLP library's leaves, gaps and unknown words"}
FORMS = {
    "own": "phrase-structure trees as they are, and dependency trees as grct",
    "grct": "dependencies, centred on grammatical relations",
    "lct": "dependencies, centred on words",
}
FORM = Choice("Form of the trees", "own", FORMS)
KERNEL = Choice("Kernel", "csptk", KERNELS)
COMPOSITION = Choice("Composition operator", "support", COMPOSITIONS)
MATCH = Choice("How strictly phrases match", "wildcard", MATCHES)
CONVENTION = Choice("Conventions", "paper", CONVENTIONS)
SAME_TAG = Switch("Same tag only", True, "Words, heads and modifiers match only those with the same coarse tag.")
BORROW_MODIFIER = Switch(
    "Borrow a missing modifier", True,
    "A phrase with no modifier takes the other's, as in Algorithm 1. Otherwise its head stands alone.",
)  # fmt: skip
SMOOTH_WORDS = Switch("Smooth words", True, "Similar words match in part. Without this, CSPTK smooths phrases only.")
CONTEXTUAL = Switch(
    "Words in context", False, "The built-in word space gives each word a vector from its own sentence."
)


@dataclass(frozen=True)
class KernelSettings:
    """One kernel, fully specified; the declarations explain each field. `presets.preset` gives the usual ones."""

    kernel: str = declare(KERNEL)
    lam: float = declare(LENGTH_DECAY)
    mu: float = declare(DEPTH_DECAY)
    lexical_weight: float = declare(LEXICAL_WEIGHT)
    tag_weight: float = declare(TAG_WEIGHT)
    phrase_weight: float = declare(PHRASE_WEIGHT)
    composition: str = declare(COMPOSITION)
    subspace: int = declare(SUBSPACE)
    match: str = declare(MATCH)
    same_tag: bool = declare(SAME_TAG)
    borrow_modifier: bool = declare(BORROW_MODIFIER)
    smooth_words: bool = declare(SMOOTH_WORDS)
    contextual: bool = declare(CONTEXTUAL)
    idf: float = declare(IDF_POWER)
    sharpness: float = declare(SHARPNESS)
    threshold: float = declare(THRESHOLD)
    conventions: str = declare(CONVENTION)
    form: str = declare(FORM)
    role_weight: float = declare(ROLE_WEIGHT)

    def __post_init__(self) -> None:
        # The labels of these choices are no nouns, so the message goes by the field's name.
        for name, choice in declarations(KernelSettings).items():
            if isinstance(choice, Choice) and getattr(self, name) not in choice.options:
                raise InputError(f"{name} must be one of {', '.join(choice.options)}, not {getattr(self, name)!r}")
        check_fields(self)

    @property
    def record(self) -> Kernel:
        return RECORDS[self.kernel]

    @property
    def needs_space(self) -> bool:
        return self.record.needs_space

    def but(self, **changes: Any) -> KernelSettings:
        """These settings with some changed. A change to None is no change, so that unset flags can be passed on."""
        return replace(self, **{name: value for name, value in changes.items() if value is not None})

    def without_phrases(self) -> KernelSettings:
        """The ablation that shows what syntax adds: only words and their tags are matched."""
        return self.but(phrase_weight=0.0)


SETTINGS = {name: each for name, each in declarations(KernelSettings).items() if each is not KERNEL}
"""What flags, links and the panel may change in a preset."""
