"""The systems that the open run is compared with."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.sampling import SAMPLE_SEED, SAMPLE_SIZE, Sampling
from dtk_core.experiments.systems.comparison import SYSTEMS, SystemComparison, short_names
from pages.shell.slots import InputSlot
from pages.shell.state import PRIVATE, number_param
from pages.views.runs.opened import OpenRun, open_runs
from pages.views.runs.picking import pick_several
from pages.work import slow

OTHERS = InputSlot[Any]("run to compare with", "")
"""Keys of `OpenRun`s. Earlier releases stored a single one."""
SIZE = number_param(f"{PRIVATE}sample_size", SAMPLE_SIZE)
SEED = number_param(f"{PRIVATE}sample_seed", SAMPLE_SEED)


def sampling() -> Sampling:
    return Sampling(SIZE.get(), SEED.get())


def candidates(run: OpenRun) -> dict[str, OpenRun]:
    return {key: other for key, other in open_runs().items() if key != run.key and other.stored.done}


def compared_runs(run: OpenRun) -> list[OpenRun]:
    """The baseline first, and the open run last."""
    keys, others = OTHERS.get(), {} if run.share else candidates(run)
    return [*(others[key] for key in ([keys] if isinstance(keys, str) else keys) if key in others), run]


def choose_others(run: OpenRun) -> list[OpenRun]:
    titles = {key: other.title for key, other in candidates(run).items()}
    chosen = [other.key for other in compared_runs(run)[:-1]]
    if titles and not run.share:
        with st.container(horizontal=True, vertical_alignment="center", key="errors-others"):
            st.markdown("Compared with", width="content")
            pick_several("Compared with", OTHERS, chosen, titles, SYSTEMS.most - 1, "No other run")
    return compared_runs(run)


def comparison_of(runs: Sequence[OpenRun]) -> SystemComparison:
    sources = [run.stored.head.sources for run in runs]
    # A parser's run goes by its file until it is renamed.
    files = [it.predicted if it and " against " in run.title else "" for it, run in zip(sources, runs, strict=True)]
    short = iter(short_names(list(filter(None, files))))
    titles = [run.title.partition(";")[0] for run in runs]
    titles = titles if len(set(titles)) == len(titles) else [run.title for run in runs]
    names = tuple(next(short) if file else title for file, title in zip(files, titles, strict=True))
    return _comparison(names, tuple(run.findings for run in runs))


@slow.shared(8)
def _comparison(names: tuple[str, ...], runs: tuple[Findings, ...]) -> SystemComparison:
    comparison = SystemComparison.of(names, runs)
    comparison.differences  # noqa: B018 (the tests are slow, so they belong in this visitor's turn)
    return comparison
