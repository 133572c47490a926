"""Runs, notes and results of tasks out of the store as JSON files, and into it again."""

import json
import re
from dataclasses import asdict, dataclass, replace
from typing import Any

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.saving import FileFormat
from dtk_core.experiments.parser_errors.saved import PARSER_RUN_FORMAT, parser_evaluation_text, read_parser_evaluation
from dtk_core.experiments.parser_errors.scoring import ParserEvaluation
from dtk_core.experiments.reconstruction.records import restore
from dtk_core.experiments.reconstruction.results import Evaluation
from dtk_core.experiments.reconstruction.saved import RUN_FORMAT, evaluation_text, read_evaluation
from dtk_core.experiments.review.notes import Note
from dtk_core.experiments.tasks.saved import read_task_run
from dtk_core.store.notes import add_notes, notes_of
from dtk_core.store.runs import AnyEvaluation, StoredRun, add_run, runs_of, runs_where
from dtk_core.store.task_results import add_task, tasks_of
from dtk_core.store.workspace import OWN_QUOTA, Workspace

WORK_FORMAT = FileFormat("dtk-work", 2, "a visitor's runs and notes")
"""Version 2 has notes on trees, which a reader of version 1 would drop."""
EXPORT_BYTES = Limit(3 * OWN_QUOTA, "bytes in one file of work")
"""Work takes up to three times its room in the store when it is written as JSON."""
UNCLAIMED = "imported"
"""The id of the workspace for work that was imported before any browser came."""


@dataclass(frozen=True)
class _TitledRun:
    title: str
    run: dict[str, Any]


@dataclass(frozen=True)
class _Work:
    runs: tuple[_TitledRun, ...]
    notes: dict[str, Note]
    tasks: tuple[dict[str, Any], ...] = ()


def with_notes(run: StoredRun, notes: dict[str, Note]) -> AnyEvaluation:
    """Those on its sentences and on its own trees, and none on another system's."""
    evaluation, own = run.evaluation(), {}
    runs = evaluation.runs if isinstance(evaluation, Evaluation) else [evaluation.results]
    for index, sentence in enumerate(evaluation.sentences):
        found = (results[index].found_text(sentence) for results in runs if index in results)
        if sentence.text in notes and (note := notes[sentence.text].about(*found)):
            own[index] = note
    return replace(evaluation, notes=own)


def run_text(evaluation: AnyEvaluation) -> str:
    is_parser = isinstance(evaluation, ParserEvaluation)
    return parser_evaluation_text(evaluation) if is_parser else evaluation_text(evaluation)  # type: ignore[arg-type]


def work_text(workspace: Workspace) -> str:
    """Every run, note and result of a task."""
    runs = [{"title": run.title, "run": json.loads(run_text(run.evaluation()))} for run in reversed(runs_of(workspace))]
    notes = {tree: asdict(note) for tree, note in notes_of(workspace).items()}
    tasks = [json.loads(task.text()) for task in reversed(tasks_of(workspace))]
    return WORK_FORMAT.dumps({"runs": runs, "notes": notes, "tasks": tasks})


def import_text(workspace: Workspace, text: str, name: str) -> list[StoredRun]:
    """A file of any of the three formats, whole or not at all. Gives its runs, also those that were there already."""
    tasks = []
    if _format_of(text) == WORK_FORMAT.name:
        document = WORK_FORMAT.loads(text, name)
        try:
            work = restore(_Work, document, "")
        except InputError as error:
            raise InputError(f"this file is damaged: {error.cause}", name) from error
        titled = [(each.title, read_run(json.dumps(each.run), name)) for each in work.runs]
        notes = list(work.notes.items())
        tasks = [read_task_run(json.dumps(each), name) for each in work.tasks]
    else:
        one = read_run(text, name)
        titled, notes = [(name, one)], [(one.sentences[index].text, note) for index, note in one.notes.items()]
    with workspace.writing():
        add_notes(workspace, notes)
        for task in tasks:
            add_task(workspace, task)
        earlier = runs_of(workspace)[::-1]
        return [_merged(run, earlier) or add_run(workspace, run, title, "file") for title, run in titled]


def import_scored(workspace: Workspace, text: str, name: str, progress: Progress = ignore_progress) -> list[StoredRun]:
    """A parser's file holds the trees alone, and this scores them too. Sentences that were never parsed are left."""
    runs = import_text(workspace, text, name)
    for run in runs:
        if isinstance(trees := run.evaluation(), ParserEvaluation) and None not in trees.predicted:
            run.add_results((0, *each) for each in trees.finish(progress).results.items())
    return runs


def claim_imported(workspace: Workspace) -> None:
    """What `dtk work --from` put into an empty store goes to the first browser on the owner's own machine."""
    store = workspace.store
    if not store.is_shared and store.read("SELECT 1 FROM workspaces WHERE id = ?", UNCLAIMED):
        with workspace.writing() as database:
            add_notes(workspace, notes_of(Workspace(store, UNCLAIMED)).items())
            for table in ("runs", "task_results"):
                database.execute(
                    f"UPDATE OR IGNORE {table} SET workspace = ? WHERE workspace = ?", (workspace.id, UNCLAIMED)
                )
            database.execute("DELETE FROM workspaces WHERE id = ?", (UNCLAIMED,))


def _merged(new: AnyEvaluation, earlier: list[StoredRun]) -> StoredRun | None:
    """The earlier run that this is a copy of, with any results that it lacked. Each stands for one copy at most."""
    setups = new.plan.setups if isinstance(new, Evaluation) else ()
    for run in earlier:
        fits = run.planned == len(new.sentences) * (len(setups) or 1) and run.head.setups == setups
        if fits and _is_copy(new, run.evaluation()):
            earlier.remove(run)
            if isinstance(new, Evaluation) and run.done < run.planned:
                run.add_results((setup, *each) for setup, done in enumerate(new.runs) for each in done.items())
            return runs_where(run.workspace.store, "id = ?", run.id)[0]
    return None


def _is_copy(new: AnyEvaluation, old: AnyEvaluation) -> bool:
    """Either may have been saved before it had finished."""
    if isinstance(new, Evaluation) and isinstance(old, Evaluation):
        sides = zip(new.runs, old.runs, strict=True)
        return new.plan == old.plan and all(a[at] == b[at] for a, b in sides for at in a.keys() & b.keys())
    if isinstance(new, ParserEvaluation) and isinstance(old, ParserEvaluation):
        if (new.sentences, new.sources) != (old.sentences, old.sources):
            return False
        # Where the built-in parser had not yet given a tree, it will give the same one.
        trees = zip(new.predicted, read_parser_evaluation(run_text(old)).predicted, strict=True)
        return all(a == b or None in (a, b) for a, b in trees)
    return False


def is_saved_run(text: str) -> bool:
    """Also one that is cut off, so that its reader can say so."""
    return bool(re.match(rf'\s*\{{.{{0,200}}"format"\s*:\s*"({PARSER_RUN_FORMAT.name}|{RUN_FORMAT.name})"', text, re.S))


def read_run(text: str, name: str) -> AnyEvaluation:
    return (read_parser_evaluation if _format_of(text) == PARSER_RUN_FORMAT.name else read_evaluation)(text, name)


def _format_of(text: str) -> object:
    try:
        return json.loads(text).get("format")
    except (ValueError, AttributeError, RecursionError):
        return None
