"""Runs a failed attempt again with one thing changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.settings import Setting
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decode import search
from dtk_core.decoding.diagnosis.exact_scorer import ExactScorer
from dtk_core.decoding.settings import BEAM, BUDGET, FILTER, INCOMPLETE_BEAM
from dtk_core.encoding.settings import DIMENSION
from dtk_core.trees.grammar import Grammar

_LADDERS: dict[str, tuple[Setting, Sequence[float]]] = {
    "d": (DIMENSION, [2**power for power in range(7, 17)]),
    "p": (FILTER, [2.0, 2.5, 3.0, 4.0, 8.0]),
    "m": (BEAM, [2, 3, 4, 8]),
    "incomplete_beam": (INCOMPLETE_BEAM, [8, 16, 32]),
}


@dataclass(frozen=True)
class WhatIf:
    kind: str
    """`rules`, `exact`, `as_printed`, or the setting that was raised: `d`, `p`, `m`, `incomplete_beam` or `budget`."""
    question: str
    answer: str
    fixes: bool
    fix: Attempt | None = None
    """An attempt that was run and came back exactly. Exact scores give none, as no user can have them."""
    tried: tuple[float, ...] = ()


def what_if_runs(
    attempt: Attempt, progress: Progress = ignore_progress, most_d: int = DIMENSION.high, most_budget: float = 4.0
) -> Iterator[WhatIf]:
    """One answer at a time, cheapest first. Where the grammar lacks rules, the later runs keep them added."""
    aside = ""
    if _lacks_rules(attempt):
        attempt = replace(attempt, grammar=attempt.grammar | Grammar.from_trees([attempt.gold]))
        missing = "labels" if attempt.decoder == "residual" else "rules"
        added = _try("rules", f"With the missing {missing} added", attempt, progress)
        yield added
        if added.fixes:
            return
        aside = f", and the missing {missing}"

    if attempt.decoder != "residual":
        yield _with_exact_scores(attempt, aside, progress)
        if attempt.settings.as_printed:
            departing = replace(attempt, settings=replace(attempt.settings, as_printed=False))
            yield _try("as_printed", f"With our two departures from the paper{aside}", departing, progress)

    for name, (setting, ladder) in _ladders(attempt, most_budget, progress).items():
        current = attempt.encoder.d if name == "d" else getattr(attempt.settings, name)
        values = [value for value in ladder if current < value and (name != "d" or value <= most_d)]
        if values:
            yield _smallest_fix(attempt, name, f"With {setting.label} raised{aside}", values, progress)


def _lacks_rules(attempt: Attempt) -> bool:
    if attempt.decoder == "residual":
        return not {node.label for node in attempt.gold.nodes()} <= set(attempt.grammar.labels)
    grammar = attempt.grammar.binarized if attempt.encoded.binarized else attempt.grammar
    return bool(grammar.missing_rules(attempt.prepared))


def _ladders(attempt: Attempt, most_budget: float, progress: Progress) -> dict[str, tuple[Setting, Sequence[float]]]:
    """The settings that could matter to this decoder, with the values to try."""
    names = ["d"] if attempt.decoder == "residual" else ["d", "p", "m"]
    if attempt.decoder == "cyk+" and not attempt.settings.as_printed:
        names.append("incomplete_beam")
    ladders = {name: _LADDERS[name] for name in names}
    if attempt.decoder == "residual" or attempt.run(progress=progress).budget_spent:
        ladders["budget"] = BUDGET, sorted({min(factor * attempt.settings.budget, most_budget) for factor in (4, 16)})
    return ladders


def _succeeds(attempt: Attempt, progress: Progress) -> bool:
    return attempt.run(progress=progress).tree == attempt.expected


def _try(kind: str, question: str, attempt: Attempt, progress: Progress) -> WhatIf:
    if _succeeds(attempt, progress):
        return WhatIf(kind, question, "The tree comes back exactly.", True, attempt)
    return WhatIf(kind, question, "It still fails.", False)


def _with_exact_scores(attempt: Attempt, aside: str, progress: Progress) -> WhatIf:
    scorer = ExactScorer(attempt.prepared, attempt.encoder.lam)
    found = search(attempt.encoded, attempt.decoder, attempt.grammar, attempt.settings, None, scorer, progress)
    fixes = bool(found.candidates) and found.candidates[0].tree == attempt.prepared
    answer = "The tree comes back, so noise is to blame." if fixes else "It still fails, so the search is to blame."
    return WhatIf("exact", f"With exact scores in place of the noisy ones{aside}", answer, fixes)


def _smallest_fix(attempt: Attempt, name: str, question: str, values: Sequence[float], progress: Progress) -> WhatIf:
    for count, value in enumerate(values, 1):
        if name == "d":
            changed = replace(attempt, encoder=replace(attempt.encoder, d=int(value)))
        else:
            changed = replace(attempt, settings=replace(attempt.settings, **{name: value}))  # type: ignore[arg-type]
        if _succeeds(changed, progress):
            answer = f"{value:,g} is the smallest value tried that brings the tree back."
            return WhatIf(name, question, answer, True, changed, tuple(values[:count]))
    tried = ", ".join(f"{value:g}" for value in values)
    return WhatIf(name, question, f"It still fails at {tried}.", False, None, tuple(values))
