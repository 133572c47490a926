"""A visitor's runs and notes, and the background job that adds to them."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from dtk_core.base.errors import LimitError
from dtk_core.base.limits import Limit
from dtk_core.base.memo import SizedCache
from dtk_core.experiments.reconstruction.plan import Plan, Setup
from dtk_core.experiments.reconstruction.results import Evaluation, Note
from dtk_core.experiments.reconstruction.running import results
from pages.shell.slots import Slot
from pages.views.runs.settings import is_within_budget, setup_title
from pages.views.runs.treebank import Source
from pages.work import slow
from pages.work.decoding_runs import check_size

JOB = "reconstruction"
DECODINGS = Limit(20_000, "sentences times settings for one run in the app (`dtk evaluate` takes more)")
KEPT_EVALUATIONS = 8

RunId = tuple[int, int]
"""An evaluation's number on the shelf, and the index of one of its runs."""


@dataclass
class Shelf:
    """Notes go by the tree's text, so that they follow a sentence from run to run."""

    evaluations: dict[int, Evaluation] = field(default_factory=dict)
    notes: dict[str, Note] = field(default_factory=dict)
    notes_opened: int = 0
    """How often a file has brought notes, after which the boxes that show them are made anew."""
    chosen: RunId | None = None
    chosen_sweep: int | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def add(self, evaluation: Evaluation, is_sweep: bool = False) -> None:
        # A job's thread adds while the page reads, so the dictionary is replaced and never changed.
        with self._lock:
            number = max(self.evaluations, default=0) + 1
            self.evaluations = dict([*self.evaluations.items(), (number, evaluation)][-KEPT_EVALUATIONS:])
        self.chosen = (number, 0)
        if is_sweep or len(evaluation.plan.setups) > 1:
            self.chosen_sweep = number
        self.notes_opened += bool(evaluation.notes)
        for index, note in evaluation.notes.items():
            text = evaluation.plan.sentences[index].text
            mine = self.notes.get(text, note)
            joined = mine.text if note.text in mine.text else f"{mine.text}\n{note.text}".strip()
            self.notes[text] = Note(tuple(dict.fromkeys(mine.tags + note.tags)), joined)

    def with_notes(self, evaluation: Evaluation) -> Evaluation:
        """A copy that no job is writing to."""
        sentences = enumerate(evaluation.plan.sentences)
        notes = {index: self.notes[sentence.text] for index, sentence in sentences if sentence.text in self.notes}
        return replace(evaluation, runs=[dict(run) for run in evaluation.runs], notes=notes)

    def run_titles(self) -> dict[RunId, str]:
        """The newest first."""
        return {
            (
                number,
                run,
            ): f"{number}{f'.{run + 1}' * (len(each.runs) > 1)}: {setup_title(setup)}; {plan_title(each.plan)}"
            for number, each in reversed(self.evaluations.items())
            for run, setup in enumerate(each.plan.setups)
        }


_SHELF = Slot[Shelf | None]("shelf", None)
_public_results = SizedCache(20_000)
"""Visitors who ask for the same run of a public sample share its results, so a class decodes it once."""


def shelf() -> Shelf:
    own = _SHELF.get() or Shelf()
    _SHELF.set(own)
    return own


def plan_title(plan: Plan) -> str:
    chosen = plan.selection
    name = {"bundled": "our sentences", "penn": "the Penn sample"}.get(chosen.sample or "", ", ".join(chosen.files[:2]))
    return f"{len(plan.sentences):,} of {name or 'a treebank'}; grammar: {chosen.grammar_title}"


def start_run(source: Source, setups: Sequence[Setup], is_sweep: bool = False) -> None:
    own_shelf = shelf()

    def prepare(job: slow.Job) -> Evaluation:
        plan = source.plan(setups, job.progress)
        _check(plan)
        evaluation = Evaluation(plan)
        own_shelf.add(evaluation, is_sweep)
        return evaluation

    _start(prepare)


def resume_run(evaluation: Evaluation) -> None:
    _check(evaluation.plan)
    _start(lambda job: evaluation)


def _start(prepare: Callable[[slow.Job], Evaluation]) -> None:
    def work(job: slow.Job) -> None:
        job.items.append(prepare(job))
        _finish(job.items[0], job)

    slow.start(JOB, "Decoding", work)


def _check(plan: Plan) -> None:
    DECODINGS.check(plan.size)
    if not all(map(is_within_budget, plan.setups)):
        raise LimitError("this run's budget is above the app's limit; `dtk evaluate` can finish it")
    check_size(max(each.width for each in plan.sentences), max(setup.encoder.d for setup in plan.setups))


def _finish(evaluation: Evaluation, job: slow.Job) -> None:
    plan = evaluation.plan
    is_public = plan.selection.sample and not plan.selection.grammar_files

    def is_done(run: int, sentence: int) -> bool:
        if is_public and (known := _public_results.get((plan.fingerprint, run, sentence))):
            evaluation.runs[run].setdefault(sentence, known)
        return sentence in evaluation.runs[run]

    def report(*_within_sentence: int) -> None:
        job.progress(evaluation.done, plan.size)

    report()
    for run, sentence, result in results(plan, is_done, heartbeat=report):
        evaluation.runs[run][sentence] = result
        if is_public:
            _public_results.put((plan.fingerprint, run, sentence), result, 1)
        report()
