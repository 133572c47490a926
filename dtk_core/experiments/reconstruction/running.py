"""Carries a plan out, in this process, on all cores, or on a Dask cluster. The results are the same in each."""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from dtk_core.base.errors import DtkError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.workers import end_with
from dtk_core.decoding.vocabulary import Vocabulary
from dtk_core.experiments.reconstruction.plan import Plan, Sentence, Setup
from dtk_core.experiments.reconstruction.results import Evaluation, Result, round_trip
from dtk_core.trees.grammars.grammar import Grammar

BATCH = 8
"""Sentences sent to a worker at once; an interruption loses at most this many a worker."""
CONNECT_SECONDS = 15


class Finished(NamedTuple):
    run: int
    sentence: int
    result: Result


class _Known(NamedTuple):
    grammar: Grammar
    vocabulary: Vocabulary | None


class _Task(NamedTuple):
    runs: tuple[int, ...]
    """All the runs that this one decoding answers for."""
    setup: Setup
    index_: int
    sentence: Sentence


def evaluate(
    plan: Plan | Evaluation, jobs: int | None = 1, scheduler: str | None = None, progress: Progress = ignore_progress
) -> Evaluation:
    """Carry out a plan in memory. Given an evaluation, finish it in place, so a cancelled one keeps what was done."""
    evaluation = plan if isinstance(plan, Evaluation) else Evaluation(plan)

    def is_done(run: int, sentence: int) -> bool:
        return sentence in evaluation.runs[run]

    def report(*_within_sentence: int) -> None:
        progress(evaluation.done, evaluation.plan.size)

    report()
    for run, sentence, result in results(evaluation.plan, is_done, jobs, scheduler, report):
        evaluation.runs[run][sentence] = result
        report()
    return evaluation


def results(
    plan: Plan,
    is_done: Callable[[int, int], bool],
    jobs: int | None = 1,
    scheduler: str | None = None,
    heartbeat: Progress = ignore_progress,
) -> Iterator[Finished]:
    """What is still to do, as it finishes and in no fixed order. With `jobs` None, every core is used."""
    tasks = _tasks(plan, is_done)
    known = _Known(plan.grammar, plan.vocabulary)
    if scheduler:
        yield from _on_cluster(tasks, pickle.dumps(known), scheduler)
    elif jobs == 1 or (jobs is None and plan.size <= 4 * BATCH):  # Starting workers would take longer than the work.
        yield from _work(tasks, known, heartbeat)
    else:
        yield from _on_cores(tasks, pickle.dumps(known), jobs)


def _tasks(plan: Plan, is_done: Callable[[int, int], bool]) -> Iterator[_Task]:
    alike: dict[Setup, list[int]] = {}
    for run, setup in enumerate(plan.setups):
        alike.setdefault(setup.effective, []).append(run)
    for setup, runs in alike.items():
        for index, sentence in enumerate(plan.sentences):
            if waiting := tuple(run for run in runs if not is_done(run, index)):
                yield _Task(waiting, setup, index, sentence)


def _work(tasks: Iterable[_Task], known: _Known, heartbeat: Progress = ignore_progress) -> Iterator[Finished]:
    for runs, setup, index, sentence in tasks:
        result = round_trip(sentence.attempt(setup, *known), heartbeat)
        yield from (Finished(run, index, result) for run in runs)


def _batches(tasks: Iterator[_Task]) -> Iterator[list[_Task]]:
    return iter(lambda: list(islice(tasks, BATCH)), [])


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> _Known:
    """A worker keeps one object for all its batches, and with it the indexes that the decoders built."""
    return pickle.loads(packed)


def _work_batch(tasks: list[_Task], packed: bytes) -> list[Finished]:
    from threadpoolctl import threadpool_limits

    # A sum that is split over threads rounds differently.
    with threadpool_limits(1):
        return list(_work(tasks, _unpacked(packed)))


def _on_cores(tasks: Iterator[_Task], packed: bytes, jobs: int | None) -> Iterator[Finished]:
    from joblib import Parallel, cpu_count, delayed

    workers = min(jobs or cpu_count(), 4 * cpu_count())
    parallel = Parallel(
        workers, return_as="generator_unordered", batch_size=1, initializer=end_with, initargs=(os.getpid(),)
    )
    try:
        for finished in parallel(delayed(_work_batch)(batch, packed) for batch in _batches(tasks)):
            yield from finished
    except BrokenExecutor as error:
        raise DtkError("a worker process was ended, perhaps for lack of memory; try fewer --jobs") from error


def _on_cluster(tasks: Iterator[_Task], packed: bytes, address: str) -> Iterator[Finished]:
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError as error:
        raise DtkError("--scheduler needs Dask: install this package with its extra, dtk-explorer[cluster]") from error
    from concurrent.futures import CancelledError

    try:
        with Client(address, timeout=CONNECT_SECONDS, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=4 * CONNECT_SECONDS)
            futures = (client.submit(_work_batch, batch, packed, pure=False) for batch in _batches(tasks))
            # Only a few batches a thread are in flight, so that memory does not grow with the treebank.
            in_flight = as_completed(list(islice(futures, 3 * sum(client.nthreads().values()))), loop=client.loop)
            for future in in_flight:
                in_flight.update(list(islice(futures, 1)))
                yield from future.result()
    except (OSError, ValueError, ImportError, CancelledError, KilledWorker) as error:
        raise DtkError(f"the Dask cluster at {address} could not do the work: {error}") from error
