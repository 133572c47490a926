"""Named settings for each kernel."""

from dataclasses import asdict
from typing import Any

from dtk_core.base.errors import InputError
from dtk_core.kernels.records import RECORDS
from dtk_core.kernels.settings import SETTINGS, KernelSettings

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


def nearest_preset(settings: KernelSettings) -> tuple[str, dict[str, Any]]:
    """The preset from which these settings differ least, and the changes to it that give them."""
    own = asdict(settings)
    found = {
        name: {key: value for key, value in own.items() if value != getattr(kernels[settings.kernel], key)}
        for name, kernels in PRESETS.items()
    }
    if not settings.record.counts_fragments:
        # Its presets differ only in settings that it does not read.
        found = {"paper": {key: value for key, value in found["paper"].items() if key in settings.record.reads}}
    return min(found.items(), key=lambda item: len(item[1]))


def describe(settings: KernelSettings) -> str:
    """As in "CSPTK, paper preset, phrase weight 0". Whether words are in context is for the word space to say."""
    name, changes = nearest_preset(settings)
    changes.pop("contextual", None)
    texts = {
        key: ("on" if v else "off") if isinstance(v, bool) else str(v).removesuffix(".0") for key, v in changes.items()
    }
    changed = (f"{SETTINGS[key].label[0].lower()}{SETTINGS[key].label[1:]} {text}" for key, text in texts.items())
    return ", ".join(
        [settings.record.title, f"{name} preset" if settings.record.counts_fragments else "its own weights", *changed]
    )
