"""Runs a failed attempt again with one thing changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decode import search
from dtk_core.decoding.diagnosis.exact_scorer import ExactScorer
from dtk_core.decoding.diagnosis.other_settings import other_settings
from dtk_core.decoding.diagnosis.vector_faults import PREDICTED
from dtk_core.decoding.settings import PCFG_WORDS
from dtk_core.decoding.setup import DEFAULT_SETUP, SETTINGS
from dtk_core.decoding.vocabulary import VOCABULARY_WORDS, Vocabulary, builtin_vocabulary
from dtk_core.encoding.settings import DIMENSION

_LADDERS: dict[str, Sequence[float]] = {
    "d": [2**power for power in range(7, 17)],
    "p": [1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 8.0, 10.0],
    "m": [1, 2, 3, 4, 8],
    "incomplete_beam": [2, 4, 8, 16, 32],
    "trust": [0.0, 0.1, 1.0, 10.0, 100.0],
}


@dataclass(frozen=True)
class WhatIf:
    kind: str
    """`encoder`, `rules`, `words`, `exact`, `as_printed`, `defaults`, or the name of the setting that was changed."""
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
    if (given := attempt.given) and (other := other_settings([(attempt.original, given)])):
        mended = replace(attempt, encoder=other.encoder, given=other.applied_to(given))
        if other.cosine > PREDICTED and other.binarized == given.binarized:
            yield _try("encoder", f"With the vector taken to be made {other.clause(given)}", mended, progress)
            return
    if given and not given.binarized and not attempt.record.needs_counts and 0 < len(given.words) <= PCFG_WORDS.most:
        yield _try("decoder", "With the PCFG decoder", attempt.but(decoder="pcfg"), progress)

    if _lacks_rules(attempt):
        attempt = replace(attempt, grammar=attempt.grammar.with_rules_of([attempt.original]))
        missing = "rules" if attempt.record.needs_rules or attempt.record.needs_counts else "labels"
        added = _try("rules", f"With the missing {missing} added", attempt, progress)
        yield added
        if added.fixes:
            return
        aside = f", and the missing {missing}"

    if missing_words := attempt.missing_words:
        known = attempt.vocabulary or builtin_vocabulary()
        attempt = replace(attempt, vocabulary=Vocabulary([*missing_words, *known.words][: VOCABULARY_WORDS.most]))
        added = _try("words", f"With the missing words added{aside}", attempt, progress)
        yield added
        if added.fixes:
            return
        aside += ", and the missing words"

    if attempt.record.fills_one_chart:
        yield _with_exact_scores(attempt, aside, progress)
        if attempt.settings.as_printed:
            departing = attempt.but(as_printed=False)
            yield _try("as_printed", f"With our two departures from the paper{aside}", departing, progress)

    is_fixed = False
    for name, ladder in _ladders(attempt, most_budget, progress).items():
        current = attempt.values[name]
        higher = [value for value in ladder if current < value and (name != "d" or value <= most_d)]
        # Less can be more: a looser filter or a wider beam also lets in more rivals. A smaller d or budget never is.
        lower = [] if name in ("d", "budget") else [value for value in reversed(ladder) if value < current]
        if higher or lower:
            yield (answer := _nearest_fix(attempt, name, aside, higher, lower, progress))
            is_fixed |= answer.fixes

    # Two settings that are both far off each hide the other's fix.
    usual = {name: DEFAULT_SETUP.values[name] for name in _LADDERS if attempt.heeds(name)}
    usual |= {"d": attempt.encoder.d if attempt.given else max(attempt.encoder.d, min(DIMENSION.default, most_d))}
    changed = {name: value for name, value in usual.items() if value != attempt.values[name]}
    if len(changed) > 1 and not is_fixed:
        listed = " and ".join(f"{SETTINGS[name].label} at {value:,g}" for name, value in changed.items())
        yield _try("defaults", f"With the defaults together: {listed}{aside}", attempt.but(**changed), progress)


def _lacks_rules(attempt: Attempt) -> bool:
    if not (attempt.record.needs_rules or attempt.record.needs_counts):
        return not {node.label for node in attempt.original.nodes()} <= set(attempt.grammar.labels)
    grammar = attempt.grammar.binarized if attempt.encoded.binarized else attempt.grammar
    return bool(grammar.missing_rules(attempt.prepared))


def _ladders(attempt: Attempt, most_budget: float, progress: Progress) -> dict[str, Sequence[float]]:
    """The settings that could matter to this decoder, with the values to try."""
    ladders = {name: ladder for name, ladder in _LADDERS.items() if attempt.heeds(name)}
    if attempt.given:
        del ladders["d"]
    if not attempt.record.fills_one_chart or attempt.run(progress=progress).budget_spent:
        ladders["budget"] = sorted({min(factor * attempt.settings.budget, most_budget) for factor in (4, 16)})
    return ladders


def _succeeds(attempt: Attempt, progress: Progress) -> bool:
    return attempt.run(progress=progress).tree == attempt.expected


def _try(kind: str, question: str, attempt: Attempt, progress: Progress) -> WhatIf:
    if _succeeds(attempt, progress):
        return WhatIf(kind, question, "The tree comes back exactly.", True, attempt)
    return WhatIf(kind, question, "It still fails.", False)


def _with_exact_scores(attempt: Attempt, aside: str, progress: Progress) -> WhatIf:
    scorer = ExactScorer(attempt.prepared, attempt.encoder.lam, attempt.encoder.space.spelled)
    found = search(attempt.searched, attempt.decoder, attempt.grammar, attempt.settings, None, scorer, progress)
    fixes = bool(found.candidates) and found.candidates[0].tree == attempt.prepared
    culprit = "the given vector" if attempt.given else "the noise at these settings"
    answer = f"The tree comes back, so {culprit}" if fixes else "It still fails, so the search"
    answer += " is to blame."
    return WhatIf("exact", f"With exact scores in place of the noisy ones{aside}", answer, fixes)


def _nearest_fix(
    attempt: Attempt, name: str, aside: str, higher: Sequence[float], lower: Sequence[float], progress: Progress
) -> WhatIf:
    label, tried = SETTINGS[name].label, []
    for way, extreme, values in (("raised", "smallest", higher), ("lowered", "largest", lower)):
        for value in values:
            tried.append(value)
            if _succeeds(changed := attempt.but(**{name: value}), progress):
                answer = f"{value:,g} is the {extreme} value tried that brings the tree back."
                return WhatIf(name, f"With {label} {way}{aside}", answer, True, changed, tuple(tried))
    ways = " or ".join(["raised"] * bool(higher) + ["lowered"] * bool(lower))
    answer = f"It still fails at {', '.join(f'{value:g}' for value in sorted(tried))}."
    return WhatIf(name, f"With {label} {ways}{aside}", answer, False, None, tuple(tried))
