"""One sentence's round trip, and the results of a whole evaluation."""

import math
import time
from dataclasses import dataclass, field, replace

from dtk_core.base.errors import InputError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.version import VERSION
from dtk_core.decoding.diagnosis import Attempt, Cause, Diagnosis, VisibleError, diagnose
from dtk_core.decoding.setup import Setup
from dtk_core.experiments.reconstruction.plan import Plan, Sentence, tree_from
from dtk_core.experiments.review.notes import Note
from dtk_core.trees.binarizing import debinarize
from dtk_core.trees.scoring.error_kinds import ErrorKind
from dtk_core.trees.scoring.repairs import find_repairs
from dtk_core.trees.scoring.scores import Score, score_brackets
from dtk_core.trees.tree import Tree


@dataclass(frozen=True)
class Result:
    """A decoder's failure has a diagnosis and a visible error, and a success has neither."""

    score: Score
    seconds: float = field(compare=False)
    """CPU time of the decoding alone."""
    verified: bool = False
    found: str | None = None
    """The wrong tree on one line, if there is one."""
    diagnosis: Diagnosis | None = None
    visible: VisibleError | None = None
    errors: tuple[ErrorKind, ...] | None = None
    """Of the wrong tree, one for each edit that repairs it."""
    costs: tuple[int, ...] | None = None
    """Each error's `Repair.cost`."""

    @property
    def exact(self) -> bool:
        return bool(self.score.exact_sentences)

    @property
    def has_old_kinds(self) -> bool:
        """Earlier releases knew fewer kinds of error, and no costs. `with_errors` brings such a result up to date."""
        return bool(self.found) and not (self.errors and self.costs and len(self.errors) == len(self.costs))

    def found_text(self, sentence: Sentence) -> str | None:
        return sentence.text if self.exact else self.found


@dataclass
class Evaluation:
    """A plan and what has been done of it. Each run's results, like the notes, go by the sentence's index."""

    plan: Plan
    runs: list[dict[int, Result]] = field(default_factory=list)
    notes: dict[int, Note] = field(default_factory=dict)
    made_by: str = VERSION

    def __post_init__(self) -> None:
        self.runs = self.runs or [{} for _ in self.plan.setups]

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return self.plan.sentences

    @property
    def done(self) -> int:
        return sum(map(len, self.runs))

    def result_at(self, run: int, sentence: int) -> Result | None:
        return self.runs[run].get(sentence)


def unfinished_note(done: int, planned: int, unit: str = "sentences") -> str:
    """What every export says of a run that was cancelled or is still going. Empty for a finished one."""
    return f"Unfinished: only {done:,} of {planned:,} {unit} done" if done < planned else ""


def round_trip(attempt: Attempt, progress: Progress = ignore_progress) -> Result:
    """A tree that the encoder or the decoder refuses is a failure like any other, with the refusal as its reason."""
    try:
        attempt.encoded  # noqa: B018 (encoding stays out of the time)
        began = time.thread_time()
        decoded = attempt.run(progress=progress)
    except InputError as refusal:
        reason = Diagnosis(Cause.NOT_REPRESENTABLE, 0, attempt.original.width, "", f"It was refused: {refusal}.")
        return Result(score_brackets(attempt.expected, None), 0.0, False, None, reason, VisibleError.NO_PARSE)
    seconds = round(time.thread_time() - began, 5)
    score = score_brackets(attempt.expected, decoded.tree)
    diagnosis = diagnose(attempt, decoded, progress)
    if diagnosis is None:
        return Result(score, seconds, decoded.verified)
    diagnosis = replace(diagnosis, score=_rounded(diagnosis.score), threshold=_rounded(diagnosis.threshold))
    found = str(decoded.tree) if decoded.tree else None
    result = Result(score, seconds, decoded.verified, found, diagnosis, attempt.visible_error(decoded.tree))
    return with_errors(result, attempt.original, attempt)


def with_errors(result: Result, gold: Tree, setup: Setup | None) -> Result:
    """`setup` is None for a parser."""
    if result.found is None:
        return result
    if result.visible == VisibleError.WORDS:
        return replace(result, errors=(ErrorKind.WORDS,), costs=(0,))
    found = tree_from(result.found)
    repairs = find_repairs(gold, debinarize(found) if setup and setup.record.keeps_helpers else found)
    # With no repair, only the helpers of a binarised tree are wrong.
    errors = tuple(repair.kind for repair in repairs) or (ErrorKind.OTHER,)
    return replace(result, errors=errors, costs=tuple(repair.cost for repair in repairs) or (0,))


def _rounded(number: float | None) -> float | None:
    return float(f"{number:.4g}") if number is not None and math.isfinite(number) else None
