"""Named settings for each kernel."""

from dtk_core.base.errors import InputError
from dtk_core.kernels.records import RECORDS
from dtk_core.kernels.settings import KernelSettings

_KELP = KernelSettings(
    conventions="kelp", threshold=0.01, composition="additive", match="any", borrow_modifier=False
)  # fmt: skip
# Chosen by tools/tune_similarity.py.
_TUNED = KernelSettings(
    lam=0.1, mu=0.1, lexical_weight=10, contextual=True, idf=0.5, same_tag=False, composition="additive", match="label",
    borrow_modifier=False,
)  # fmt: skip

PRESETS: dict[str, dict[str, KernelSettings]] = {
    name: {kernel.name: base.but(kernel=kernel.name, **kernel.presets.get(name, {})) for kernel in RECORDS.values()}
    for name, base in {"paper": KernelSettings(), "kelp": _KELP, "tuned": _TUNED}.items()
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
