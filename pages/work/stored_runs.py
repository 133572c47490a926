"""Carries stored runs out. One goes on when its tab closes, and again after a restart."""

from collections.abc import Iterator
from contextlib import suppress

from dtk_core.base.errors import DtkError, LimitError
from dtk_core.base.limits import Limit
from dtk_core.base.memo import SizedCache
from dtk_core.base.progress import Progress
from dtk_core.decoding.setup import Setup
from dtk_core.experiments.parser_errors.scoring import ParserEvaluation
from dtk_core.experiments.reconstruction.plan import Plan
from dtk_core.experiments.reconstruction.results import Evaluation, Result
from dtk_core.experiments.reconstruction.running import results
from dtk_core.scenes.decode.outcome import check_size
from dtk_core.scenes.table import MOST_BUDGET
from dtk_core.store.runs import StoredRun, unfinished_runs
from pages.shell.browser_key import the_store
from pages.work import slow

DECODINGS = Limit(20_000, "sentences times settings for one run in the app", "`dtk evaluate` takes more")
_sample_results = SizedCache(20_000)
"""Visitors who ask for the same run of a public sample share its results, so a class decodes it once."""


def job_name(run: StoredRun) -> str:
    return f"run-{run.id}"


def is_within_budget(setup: Setup) -> bool:
    """A run saved by the command may have a larger budget than a shared server allows."""
    return setup.settings.budget <= MOST_BUDGET


def check_plan(plan: Plan) -> None:
    DECODINGS.check(plan.size)
    if not all(map(is_within_budget, plan.setups)):
        raise LimitError("this run's budget is above the app's limit; `dtk evaluate` can finish it")
    check_size(max(each.width for each in plan.sentences), max(setup.encoder.d for setup in plan.setups))


def carry_on(run: StoredRun) -> None:
    def work(job: slow.Job) -> None:
        def report(*_within_sentence: int) -> None:
            job.progress(done, run.planned)

        try:
            evaluation, done = run.evaluation(), run.done
            run.set_running(True)
            report()
            coming: Iterator[tuple[int, int, Result]]
            if isinstance(evaluation, ParserEvaluation):
                coming = ((0, index, result) for index, result in evaluation.remaining())
            else:
                coming = _decodings(evaluation, report)
            for finished in coming:
                run.add_results([finished])
                done += 1
                report()
        finally:
            with suppress(DtkError):
                run.set_running(False)

    # Marked before the job has its turn, so that a server which is killed meanwhile takes the run up too.
    run.set_running(True)
    try:
        slow.start(job_name(run), "Comparing" if run.head.sources else "Decoding", work, visitor=run.workspace.id)
    except LimitError:
        run.set_running(False)
        raise


def resume_unfinished() -> None:
    with suppress(DtkError):
        the_store().expire()
    for run in unfinished_runs(the_store()):
        with suppress(DtkError):
            carry_on(run)


def _decodings(evaluation: Evaluation, heartbeat: Progress) -> Iterator[tuple[int, int, Result]]:
    plan = evaluation.plan
    check_plan(plan)
    is_public = bool(
        plan.selection.sample and not (plan.selection.grammar_files or plan.vocabulary or plan.sentences[0].vector)
    )
    taken: list[tuple[int, int, Result]] = []

    def is_done(setup: int, sentence: int) -> bool:
        if sentence in evaluation.runs[setup]:
            return True
        if known := is_public and _sample_results.get((plan.fingerprint, setup, sentence)):
            taken.append((setup, sentence, known))
        return bool(known)

    for finished in results(plan, is_done, heartbeat=heartbeat):
        if is_public:
            _sample_results.put((plan.fingerprint, finished.run, finished.sentence), finished.result, 1)
        yield from [*taken, finished]
        taken.clear()
    yield from taken
