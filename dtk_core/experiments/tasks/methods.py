"""The rows of every table: the kernels, the baselines that they have to beat, and the ablations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from dtk_core.base.errors import InputError
from dtk_core.experiments.tasks import features
from dtk_core.experiments.tasks.measures import Cosine, Measure, PairMeasure, Sum, TreeKernel, WithRoles
from dtk_core.kernels.presets import preset
from dtk_core.kernels.records import SHOWN_KERNELS
from dtk_core.kernels.settings import KernelSettings

ROLE_WEIGHT = 0.5
DETAILED_COST = 5.0
"""The SVM's c that the combined kernel was chosen at, and that details are shown for at first."""
QUESTION_PARTS: dict[str, Measure] = {
    "asker": Cosine(features.asker_in_context, sharpness=1),
    "head": Cosine(features.head_in_context, sharpness=1),
    "form": Cosine(features.question_form),
    "ngrams": Cosine(features.word_ngrams),
    "ptk": TreeKernel(preset("paper", "ptk")),
}
QUESTION_WEIGHTS = {"asker": 2, "head": 1, "form": 1, "ngrams": 1, "ptk": 1}
"""Chosen by tools/tune_questions.py."""
QUESTION_VECTORS: dict[str, Any] = {"contextual": True}
"""The paper's kernels classify on the built-in vectors in context, which that script finds far better."""


@dataclass(frozen=True)
class Method:
    name: str
    """As in flags, JSON and CSV."""
    title: str
    kind: Literal["kernel", "ablation", "baseline"]
    meaning: str
    measure: PairMeasure


BASELINES = (
    Method(
        "word-average", "Word average", "baseline",
        "The cosine of the two sentences' mean word vectors. It knows nothing of word order.",
        Cosine(features.word_average),
    ),
    Method(
        "sentence-embedding", "Sentence embedding", "baseline",
        "The cosine of the language model's own sentence vectors. It uses no tree.",
        Cosine(features.sentence_embedding),
    ),
)  # fmt: skip
_ABLATION = "with phrase nodes left out, so that only words and tags match. The gap is what syntax adds."
_TOPIC_ALONE = "The roles kernel with a role weight of 0: the topic alone. The gap is what roles add."


def similarity_methods(kernels: dict[str, KernelSettings] | None = None) -> tuple[Method, ...]:
    """`kernels` gives the settings of `ptk`, `sptk`, `csptk` and `roles`; without it they are the paper's."""
    tuned = preset("tuned")
    return (
        *_tree_kernels(kernels),
        Method("tuned", "Tuned", "kernel", "CSPTK on words in context, weighted by rarity.", TreeKernel(tuned)),
        Method(
            "tuned-no-phrases", "Tuned, no phrases", "ablation", f"Tuned {_ABLATION}",
            TreeKernel(tuned.without_phrases()),
        ),
        Method(
            "tuned-roles", "Tuned + roles", "kernel",
            "Tuned, lowered where the trees show that the sentences swap who does what to whom.",
            WithRoles(TreeKernel(tuned), ROLE_WEIGHT),
        ),
        *BASELINES,
    )  # fmt: skip


def classification_methods(kernels: dict[str, KernelSettings] | None = None) -> tuple[Method, ...]:
    return (
        *_tree_kernels(kernels or paper_kernels(**QUESTION_VECTORS)),
        Method(
            "combined", "Combined", "kernel",
            "A sum of PTK, word pairs, the question's form, and the vectors that its wh-word and head noun have in "
            "context.",
            _weighted(QUESTION_WEIGHTS),
        ),
        Method(
            "combined-no-phrases", "Combined, no phrases", "ablation",
            "Combined without PTK, its only part that reads phrases.", _weighted(QUESTION_WEIGHTS | {"ptk": 0}),
        ),
        *BASELINES,
    )  # fmt: skip


def method_named(name: str, kernels: dict[str, KernelSettings]) -> Method:
    """One of either task's, with these kernels."""
    return choose((*similarity_methods(kernels), *classification_methods(kernels)), [name])[0]


def leading_method(methods: Sequence[Method]) -> Method:
    """The one to show in detail. It is fixed beforehand, so that no test result picks it."""
    return min(methods, key=lambda method: (method.name not in ("tuned", "combined"), method.name != "csptk"))


def choose(methods: Sequence[Method], names: Sequence[str]) -> tuple[Method, ...]:
    """The named methods in their usual order, or all where none is named."""
    known = [method.name for method in methods]
    for name in names:
        if name not in known:
            raise InputError(f"the method must be one of {', '.join(known)}, not {name!r}")
    return tuple(method for method in methods if not names or method.name in names)


def paper_kernels(**changes: Any) -> dict[str, KernelSettings]:
    return {name: preset("paper", name).but(**changes) for name in SHOWN_KERNELS}


def _tree_kernels(kernels: dict[str, KernelSettings] | None) -> list[Method]:
    settings = paper_kernels() | (kernels or {})
    bare = TreeKernel(settings["csptk"].without_phrases())
    topic = TreeKernel(settings["roles"].but(role_weight=0.0))
    ablations = {
        "csptk": [Method("csptk-no-phrases", "CSPTK, no phrases", "ablation", f"CSPTK {_ABLATION}", bare)],
        "roles": [Method("roles-no-roles", "Roles left out", "ablation", _TOPIC_ALONE, topic)],
    }
    return [
        method
        for name, one in settings.items()
        for method in (
            Method(name, one.record.title, "kernel", one.record.meaning, TreeKernel(one)),
            *ablations.get(name, ()),
        )
    ]


def _weighted(weights: dict[str, int]) -> Sum:
    total = sum(weights.values())
    return Sum(tuple((weight / total, QUESTION_PARTS[name]) for name, weight in weights.items() if weight))


METHOD_TITLES = {method.name: method.title for method in (*similarity_methods(), *classification_methods())}
