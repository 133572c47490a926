"""A workspace's runs. Each result is written as it comes, so a run can go on after any interruption."""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from functools import cache, cached_property
from typing import Any, Literal

from pydantic import TypeAdapter

from dtk_core.base.errors import DtkError
from dtk_core.base.limits import Limit
from dtk_core.base.version import continued
from dtk_core.decoding.setup import Setup
from dtk_core.decoding.vocabulary import Vocabulary
from dtk_core.experiments.parser_errors.scoring import ParserEvaluation, Sources
from dtk_core.experiments.reconstruction.plan import Plan, Selection, Sentence
from dtk_core.experiments.reconstruction.results import Evaluation, Result, with_errors
from dtk_core.experiments.reconstruction.saved import compact
from dtk_core.store.database import Store
from dtk_core.store.sqlite_file import StoreError
from dtk_core.store.workspace import Workspace
from dtk_core.trees.grammar_reading import read_grammar
from dtk_core.trees.grammars.grammar import Grammar

STORED_RUNS = Limit(500, "past runs for one visitor")
TITLE_CHARACTERS = Limit(200, "characters in a run's name")

AnyEvaluation = Evaluation | ParserEvaluation
Origin = Literal["run", "sweep", "file", "example"]


@dataclass(frozen=True)
class Head:
    """A decoder's run has setups and a selection, and a parser's has sources."""

    setups: tuple[Setup, ...] = ()
    selection: Selection | None = None
    sources: Sources | None = None
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class StoredRun:
    """A row of the table of runs, as it was when it was read."""

    workspace: Workspace
    id: str
    origin: Origin
    title: str
    created: float
    made_by: str
    is_running: bool
    """Whether it should go on, which it does after a restart too."""
    planned: int
    done: int
    failed: int

    @cached_property
    def head(self) -> Head:
        return _read(Head, self._one("SELECT head FROM runs WHERE id = ?"))

    def sentences(self) -> tuple[Sentence, ...]:
        """Without their vectors, which only decoding needs."""
        return tuple(Sentence(*each) for each in json.loads(self._one("SELECT sentences FROM treebanks WHERE run = ?")))

    def vector(self, sentence: int) -> str | None:
        query = "SELECT vector FROM vectors WHERE run = ? AND sentence = ?"
        return next((vector for (vector,) in self.workspace.store.read(query, self.id, sentence)), None)

    def vocabulary(self) -> Vocabulary | None:
        rows = self.workspace.store.read("SELECT words FROM vocabularies WHERE run = ?", self.id)
        return Vocabulary(json.loads(rows[0][0])) if rows else None

    def plan(self) -> Plan:
        """Of a decoder's run."""
        head = self.head
        sentences = tuple(replace(each, vector=self.vector(at)) for at, each in enumerate(self.sentences()))
        selection = head.selection or Selection()
        return Plan(sentences, self.grammar(), head.setups, selection, head.notices, self.vocabulary())

    def grammar(self) -> Grammar:
        return read_grammar(self._given(), clean=False)

    def results(self, setup: int = 0) -> dict[int, Result]:
        query = "SELECT sentence, result FROM results WHERE run = ? AND setup = ? ORDER BY sentence"
        rows = dict(self.workspace.store.read(query, self.id, setup))
        results = dict(zip(rows, _read(list[Result], f"[{','.join(rows.values())}]"), strict=True))
        old = {index: result for index, result in results.items() if result.has_old_kinds}
        return results | self._with_new_kinds(setup, old) if old else results

    def evaluation(self) -> AnyEvaluation:
        head = self.head
        if head.sources:
            predicted = tuple(json.loads(self._given()))
            return ParserEvaluation(self.sentences(), predicted, head.sources, self.results(), made_by=self.made_by)
        return Evaluation(self.plan(), [self.results(at) for at in range(len(head.setups))], made_by=self.made_by)

    def add_results(self, results: Iterable[tuple[int, int, Result]]) -> None:
        """Each with its setup's and its sentence's index."""
        with self.workspace.writing() as database:
            if not database.execute(
                "UPDATE runs SET made_by = ? WHERE id = ?", (continued(self.made_by), self.id)
            ).rowcount:
                raise DtkError("this run has been deleted")
            _insert_results(database, self.id, results)

    def rename(self, title: str) -> None:
        TITLE_CHARACTERS.check(len(title))
        with self.workspace.writing() as database:
            database.execute("UPDATE runs SET title = ? WHERE id = ?", (title, self.id))

    def set_running(self, is_running: bool) -> None:
        with self.workspace.writing() as database:
            database.execute("UPDATE runs SET is_running = ? WHERE id = ?", (is_running, self.id))

    def delete(self) -> None:
        """Its shared links end with it. Notes stay, as they belong to sentences and trees."""
        self.workspace.store.erase("DELETE FROM runs WHERE id = ?", self.id)

    def check_kept(self) -> None:
        self._one("SELECT id FROM runs WHERE id = ?")

    def _with_new_kinds(self, setup: int, old: dict[int, Result]) -> dict[int, Result]:
        """The results of an earlier release have their errors named again when they are first read."""
        sentences, decoder = self.sentences(), self.head.setups[setup] if self.head.setups else None
        new = {index: with_errors(result, sentences[index].tree, decoder) for index, result in old.items()}
        query = "UPDATE results SET result = ? WHERE run = ? AND setup = ? AND sentence = ?"
        with suppress(StoreError), self.workspace.store.writing() as database:
            database.executemany(query, ((compact(result), self.id, setup, index) for index, result in new.items()))
        return new

    def _given(self) -> str:
        return self._one("SELECT given FROM treebanks WHERE run = ?")

    def _one(self, query: str) -> str:
        for (value,) in self.workspace.store.read(query, self.id):
            return value
        raise DtkError("this run has been deleted")


_COLUMNS = ", ".join(each.name for each in fields(StoredRun))


def runs_of(workspace: Workspace) -> list[StoredRun]:
    """The newest first."""
    return runs_where(workspace.store, "workspace = ?", workspace.id)


def unfinished_runs(store: Store) -> list[StoredRun]:
    """Everybody's, for a server that starts."""
    return runs_where(store, "is_running")


def runs_where(store: Store, condition: str, *values: object) -> list[StoredRun]:
    rows = store.read(f"SELECT {_COLUMNS} FROM runs WHERE {condition} ORDER BY created DESC", *values)
    return [StoredRun(Workspace(store, owner), *rest) for owner, *rest in rows]


def add_run(workspace: Workspace, evaluation: AnyEvaluation, title: str, origin: Origin = "run") -> StoredRun:
    """With the results that it has, and without its notes."""
    words = ""
    if isinstance(evaluation, ParserEvaluation):
        kind, head = "parser", Head(sources=evaluation.sources, notices=evaluation.sources.notices)
        given, runs = json.dumps(evaluation.predicted), [evaluation.results]
    else:
        plan = evaluation.plan
        kind, head = "decoder", Head(plan.setups, plan.selection, notices=plan.notices)
        given, runs = plan.grammar_text, evaluation.runs
        words = json.dumps(plan.vocabulary.words) if plan.vocabulary else ""
    vectors = {index: each.vector for index, each in enumerate(evaluation.sentences) if each.vector}
    sentences = json.dumps([each.without_vector for each in evaluation.sentences])
    run, described, planned = secrets.token_hex(8), json.dumps(asdict(head)), len(evaluation.sentences) * len(runs)
    STORED_RUNS.check(len(runs_of(workspace)) + 1)
    with workspace.writing() as database:
        database.execute(
            "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?, 0, 0, ?, ?)",
            (
                run, workspace.id, kind, origin, title[: TITLE_CHARACTERS.most], time.time(), evaluation.made_by,
                planned, sum(map(len, (sentences, given, described, words, *vectors.values()))), described,
            ),
        )  # fmt: skip
        database.execute("INSERT INTO treebanks VALUES (?, ?, ?)", (run, sentences, given))
        database.executemany("INSERT INTO vectors VALUES (?, ?, ?)", ((run, *each) for each in vectors.items()))
        if words:
            database.execute("INSERT INTO vocabularies VALUES (?, ?)", (run, words))
        _insert_results(database, run, ((setup, *each) for setup, done in enumerate(runs) for each in done.items()))
    return runs_where(workspace.store, "id = ?", run)[0]


def _insert_results(database: sqlite3.Connection, run: str, results: Iterable[tuple[int, int, Result]]) -> None:
    done = failed = size = 0
    for setup, sentence, result in results:
        text = compact(result)
        # Two servers on one folder may both resume a run.
        if database.execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?)", (run, setup, sentence, text)).rowcount:
            done, failed, size = done + 1, failed + (not result.exact), size + len(text)
    query = "UPDATE runs SET done = done + ?, failed = failed + ?, bytes = bytes + ? WHERE id = ?"
    database.execute(query, (done, failed, size, run))


def _read(kind: Any, text: str) -> Any:
    return _adapter(kind).validate_json(text)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
