"""Runs and notes out of the store as JSON files, and into it again."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from dtk_core.base.errors import InputError
from dtk_core.base.saving import FileFormat
from dtk_core.experiments.parser_errors.saved import PARSER_RUN_FORMAT, parser_evaluation_text, read_parser_evaluation
from dtk_core.experiments.parser_errors.scoring import ParserEvaluation
from dtk_core.experiments.reconstruction.records import restore
from dtk_core.experiments.reconstruction.results import Note
from dtk_core.experiments.reconstruction.saved import evaluation_text, read_evaluation
from dtk_core.store.notes import add_notes, notes_of
from dtk_core.store.runs import AnyEvaluation, StoredRun, add_run, runs_of
from dtk_core.store.workspace import Workspace

WORK_FORMAT = FileFormat("dtk-work", 1, "a visitor's runs and notes")


@dataclass(frozen=True)
class _TitledRun:
    title: str
    run: dict[str, Any]


@dataclass(frozen=True)
class _Work:
    runs: tuple[_TitledRun, ...]
    notes: dict[str, Note]


def with_notes(run: StoredRun, notes: dict[str, Note]) -> AnyEvaluation:
    evaluation = run.evaluation()
    own = {index: notes[each.text] for index, each in enumerate(evaluation.sentences) if each.text in notes}
    return replace(evaluation, notes=own)


def run_text(evaluation: AnyEvaluation) -> str:
    is_parser = isinstance(evaluation, ParserEvaluation)
    return parser_evaluation_text(evaluation) if is_parser else evaluation_text(evaluation)  # type: ignore[arg-type]


def work_text(workspace: Workspace) -> str:
    """Every run and every note."""
    runs = [{"title": run.title, "run": json.loads(run_text(run.evaluation()))} for run in reversed(runs_of(workspace))]
    return WORK_FORMAT.dumps({"runs": runs, "notes": {tree: asdict(it) for tree, it in notes_of(workspace).items()}})


def import_text(workspace: Workspace, text: str, name: str) -> list[StoredRun]:
    """A file of any of the three formats. Nothing is added unless all of it can be read."""
    if _format_of(text) == WORK_FORMAT.name:
        document = WORK_FORMAT.loads(text, name)
        try:
            work = restore(_Work, document, "")
        except InputError as error:
            raise InputError(f"this file is damaged: {error.cause}", name) from error
        titled, notes = [(each.title, _read_run(json.dumps(each.run), name)) for each in work.runs], work.notes
    else:
        one = _read_run(text, name)
        titled, notes = [(name, one)], {one.sentences[index].text: note for index, note in one.notes.items()}
    add_notes(workspace, notes)
    return [add_run(workspace, evaluation, title, "file") for title, evaluation in titled]


def _read_run(text: str, name: str) -> AnyEvaluation:
    return (read_parser_evaluation if _format_of(text) == PARSER_RUN_FORMAT.name else read_evaluation)(text, name)


def _format_of(text: str) -> object:
    try:
        return json.loads(text).get("format")
    except (ValueError, AttributeError, RecursionError):
        return None
