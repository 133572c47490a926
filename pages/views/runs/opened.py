"""The runs that a visitor can open, and the one that is on show."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.setup import Setup
from dtk_core.decoding.vocabulary import Vocabulary
from dtk_core.experiments.reconstruction.saved import read_evaluation
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.notes import Note
from dtk_core.store.database import Store
from dtk_core.store.notes import notes_of
from dtk_core.store.runs import StoredRun, add_run, runs_of
from dtk_core.store.shares import Share
from dtk_core.store.workspace import Workspace
from dtk_core.trees.grammars.grammar import Grammar
from pages.shell.assets import ASSETS
from pages.shell.keeping import workspace
from pages.shell.slots import InputSlot
from pages.views.runs.titles import plan_title, setup_title

ON_SHOW = InputSlot("run on show", "")
"""An `OpenRun.key`."""
SWEEP_ON_SHOW = InputSlot("sweep on show", "")
"""A stored run's id."""


@dataclass(frozen=True)
class OpenRun:
    """One setup of a stored run."""

    stored: StoredRun
    index: int = 0
    share: Share | None = None
    """The link through which someone else is reading it."""

    @property
    def key(self) -> str:
        if self.stored.origin == "example":
            return "predicted" if self.has_vectors else "example"
        return f"{self.stored.id}.{self.index}"

    @property
    def setup(self) -> Setup | None:
        return self.stored.head.setups[self.index] if self.stored.head.setups else None

    @property
    def title(self) -> str:
        is_one_of_many = self.setup and len(self.stored.head.setups) > 1
        return f"{setup_title(self.setup)}; {self.stored.title}" if self.setup and is_one_of_many else self.stored.title

    def check_right(self) -> None:
        """Part of every read, since a fragment keeps this object after its link is withdrawn or its run deleted."""
        if self.share:
            self.share.check_open()
        else:
            self.stored.check_kept()

    @property
    def findings(self) -> Findings:
        self.check_right()
        whole = _findings(_Version(self.stored), self.index)
        if self.share and (only := self.share.sentence) is not None:
            return Findings(whole.sentences, {only: whole.results[only]}, whole.setup)
        return whole

    @property
    def all_notes(self) -> dict[str, Note]:
        """Its owner's, by the gold tree's text. Whoever reads a shared link may be shown only `notes` of them."""
        self.check_right()
        return notes_of(self.stored.workspace if self.share else workspace())

    @property
    def notes(self) -> dict[int, Note]:
        """On its sentences, and on its own trees for them."""
        return self.findings.notes_by_index(self.all_notes)

    @property
    def grammar(self) -> Grammar:
        self.check_right()
        return _known(_Version(self.stored, counts_results=False))[0]

    @property
    def vocabulary(self) -> Vocabulary | None:
        self.check_right()
        return _known(_Version(self.stored, counts_results=False))[1]

    @property
    def has_vectors(self) -> bool:
        """Whether it decoded a model's vectors, and not the trees' own."""
        return self.stored.vector(0) is not None

    def attempt(self, sentence: int) -> Attempt:
        assert self.setup is not None
        whole = replace(self.findings.sentences[sentence], vector=self.stored.vector(sentence))
        return whole.attempt(self.setup, self.grammar, self.vocabulary)


class _Version:
    """Equal for readings of one run that have the same results, whatever its name is."""

    def __init__(self, run: StoredRun, counts_results: bool = True) -> None:
        self.run, self._key = run, (run.id, run.done * counts_results)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Version) and self._key == other._key


@lru_cache(16)
def _findings(version: _Version, index: int) -> Findings:
    run = version.run
    setup, aligned = (None, run.head.sources.aligned) if run.head.sources else (run.head.setups[index], ())
    return Findings(run.sentences(), run.results(index), setup, aligned=aligned)


@lru_cache(4)
def _known(version: _Version) -> tuple[Grammar, Vocabulary | None]:
    return version.run.grammar(), version.run.vocabulary()


def leave_if_closed(run: OpenRun) -> None:
    """For the start of a fragment: the whole page is drawn anew once the run may no longer be read."""
    try:
        run.check_right()
    except DtkError:
        st.rerun()


@cache
def example(name: str = "example") -> OpenRun:
    """It lies in a store of its own, which nothing writes to afterwards."""
    evaluation = read_evaluation((ASSETS / "runs" / f"{name}.json").read_text("utf-8"))
    title = f"Example: {plan_title(evaluation.plan)}"
    return OpenRun(add_run(Workspace(Store(None), "example"), evaluation, title, "example"))


def open_runs() -> dict[str, OpenRun]:
    """By key, the newest first and the examples last."""
    own = (OpenRun(run, index) for run in runs_of(workspace()) for index in range(len(run.head.setups) or 1))
    return {run.key: run for run in (*own, example(), example("predicted"))}


def run_on_show() -> OpenRun:
    runs = open_runs()
    return runs.get(ON_SHOW.get()) or runs["example"]
