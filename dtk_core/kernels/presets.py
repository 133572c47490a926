"""Named settings for each kernel."""

from dtk_core.base.errors import InputError
from dtk_core.kernels.settings import KERNELS, KernelSettings

_KELP = KernelSettings(
    conventions="kelp", threshold=0.01, composition="additive", match="any", borrow_modifier=False
)  # fmt: skip
# Chosen by tools/tune_similarity.py.
_TUNED = KernelSettings(
    lam=0.1, mu=0.1, lexical_weight=10, contextual=True, idf=0.5, same_tag=False, composition="additive", match="label",
    borrow_modifier=False,
)  # fmt: skip

PRESETS: dict[str, dict[str, KernelSettings]] = {
    "paper": {
        "sstk": KernelSettings("sstk"),
        "ptk": KernelSettings("ptk"),
        "sptk": KernelSettings("sptk", lam=0.1, mu=0.1, lexical_weight=100),
        "csptk": KernelSettings("csptk", lexical_weight=10),
    },
    "kelp": {
        "sstk": _KELP.but(kernel="sstk"),
        "ptk": _KELP.but(kernel="ptk", lexical_weight=5),
        "sptk": _KELP.but(kernel="sptk", lexical_weight=0.2),
        "csptk": _KELP.but(kernel="csptk", smooth_words=False),
    },
    "tuned": {kernel: _TUNED.but(kernel=kernel) for kernel in KERNELS},
}
DESCRIPTIONS = {
    "paper": "The paper's settings.",
    "kelp": "The conventions of KeLP, the library of the paper's authors.",
    "tuned": "Words in context, weighted by rarity, with phrases matched by label.",
}


def preset(name: str = "paper", kernel: str = "csptk") -> KernelSettings:
    if name not in PRESETS:
        raise InputError(f"the preset must be one of {', '.join(PRESETS)}, not {name!r}")
    if kernel not in PRESETS[name]:
        raise InputError(f"the kernel must be one of {', '.join(PRESETS[name])}, not {kernel!r}")
    return PRESETS[name][kernel]
