"""An evaluation as one versioned JSON file: its sentences, grammar, settings, results and notes."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path
from typing import Any

from dtk_core.base.errors import InputError
from dtk_core.base.saving import FileFormat, write_whole
from dtk_core.base.text import read_text
from dtk_core.base.version import VERSION
from dtk_core.decoding.vocabulary import Vocabulary
from dtk_core.experiments.reconstruction.command_line import command_line
from dtk_core.experiments.reconstruction.plan import RUNS, Plan, Selection, Sentence, Setup
from dtk_core.experiments.reconstruction.records import restore
from dtk_core.experiments.reconstruction.results import Evaluation, Result, unfinished_note, with_errors
from dtk_core.experiments.review.notes import Note, TreeNote
from dtk_core.trees.grammar_reading import read_grammar
from dtk_core.trees.reading import TREES

RUN_FORMAT = FileFormat("dtk-evaluation", 3, "a run saved by the app or by `dtk evaluate -o`")
"""Version 2 brought spelled vectors. Version 3 has more kinds of error, their costs, notes on trees, and the
PCFG decoder's counts."""
ResultAt = Callable[[int, int], Result | None]
"""From a run's and a sentence's index to the result, if it is done."""


@dataclass(frozen=True)
class _SavedRun:
    setup: Setup
    results: tuple[Result | None, ...]


@dataclass(frozen=True)
class _SavedNote:
    sentence: int
    tags: tuple[str, ...] = ()
    text: str = ""
    on_trees: tuple[TreeNote, ...] = ()


@dataclass(frozen=True)
class _Saved:
    sentences: tuple[Sentence, ...]
    grammar: str
    runs: tuple[_SavedRun, ...]
    selection: Selection
    notices: tuple[str, ...] = ()
    notes: tuple[_SavedNote, ...] = ()
    made_by: str = "0.1.0"
    """That release alone did not write its number."""
    vocabulary: tuple[str, ...] = ()


def compact(record: Any) -> str:
    """A dataclass as one line of JSON, without the fields that are None."""
    filled = record and asdict(record, dict_factory=lambda pairs: {key: it for key, it in pairs if it is not None})
    return json.dumps(filled, ensure_ascii=False, allow_nan=False)


def count_done(plan: Plan, result_at: ResultAt) -> int:
    places = product(range(len(plan.setups)), range(len(plan.sentences)))
    return sum(result_at(*place) is not None for place in places)


def evaluation_text(evaluation: Evaluation) -> str:
    return "".join(_pieces(evaluation.plan, evaluation.result_at, evaluation.notes, evaluation.made_by))


def save_evaluation(evaluation: Evaluation, path: str | Path) -> None:
    write_results(path, evaluation.plan, evaluation.result_at, evaluation.notes, evaluation.made_by)


def write_results(
    path: str | Path, plan: Plan, result_at: ResultAt, notes: Mapping[int, Note], made_by: str = VERSION
) -> None:
    """Asks for one result at a time, so they need not all be in memory."""
    with write_whole(path) as file:
        file.writelines(piece.encode("utf-8", "replace") for piece in _pieces(plan, result_at, notes, made_by))


def load_evaluation(path: str | Path) -> Evaluation:
    file = read_text(path)
    return read_evaluation(file.text, file.name)


def read_evaluation(text: str, source: str | None = None) -> Evaluation:
    document = RUN_FORMAT.loads(text, source)
    try:
        saved = restore(_Saved, document, "")
        _check(saved)
        setups = tuple(run.setup for run in saved.runs)
        grammar = read_grammar(saved.grammar, clean=False)
        vocabulary = Vocabulary(saved.vocabulary) if saved.vocabulary else None
        plan = Plan(saved.sentences, grammar, setups, saved.selection, saved.notices, vocabulary)
        runs = [{at: _named(it, plan, at, run.setup) for at, it in enumerate(run.results) if it} for run in saved.runs]
    except InputError as error:
        raise InputError(f"this saved run is damaged: {error.cause}", source) from error
    notes = {note.sentence: Note(note.tags, note.text, note.on_trees) for note in saved.notes}
    return Evaluation(plan, runs, notes, saved.made_by)


def _named(result: Result, plan: Plan, index: int, setup: Setup) -> Result:
    return with_errors(result, plan.sentences[index].tree, setup) if result.has_old_kinds else result


def _pieces(plan: Plan, result_at: ResultAt, notes: Mapping[int, Note], made_by: str) -> Iterator[str]:
    head: dict[str, Any] = {
        "made_by": made_by,
        "command": command_line(plan),
        "selection": asdict(plan.selection),
        "notices": plan.notices,
        "notes": [{"sentence": index, **asdict(note)} for index, note in sorted(notes.items())],
    }
    if unfinished := unfinished_note(count_done(plan, result_at), plan.size, "decodings"):
        head = {"unfinished": unfinished} | head
    if plan.vocabulary:
        head["vocabulary"] = plan.vocabulary.words
    yield RUN_FORMAT.dumps(head).removesuffix("}") + ',\n"sentences": '
    yield from _array(plan.sentences)
    yield ',\n"runs": ['
    for run, setup in enumerate(plan.setups):
        recorded = json.dumps(asdict(setup) | {"encoder": setup.encoder.recorded})
        yield f'{"," * bool(run)}\n{{"setup": {recorded}, "results": '
        yield from _array(result_at(run, index) for index in range(len(plan.sentences)))
        yield "}"
    yield f'],\n"grammar": {json.dumps(plan.grammar_text, ensure_ascii=False)}}}\n'


def _array(records: Iterable[Any]) -> Iterator[str]:
    yield "["
    yield from (f"{',' * bool(index)}\n{compact(record)}" for index, record in enumerate(records))
    yield "]"


def _check(saved: _Saved) -> None:
    RUNS.check(len(saved.runs))
    TREES.check(len(saved.sentences))
    if not saved.runs or not saved.sentences:
        raise InputError("it has no runs or no sentences")
    widths = [sentence.tree.width for sentence in saved.sentences]
    if any(note.sentence >= len(widths) for note in saved.notes):
        raise InputError("a note belongs to no sentence")
    for number, run in enumerate(saved.runs):
        if len(run.results) != len(widths):
            raise InputError(f"runs[{number}] has {len(run.results):,} results for {len(widths):,} sentences")
        for index, (result, width) in enumerate(zip(run.results, widths, strict=True)):
            if result and not is_consistent(result, width):
                raise InputError(f"runs[{number}].results[{index}] contradicts itself or its sentence")


def is_consistent(result: Result, width: int) -> bool:
    score, diagnosis = result.score, result.diagnosis
    return (
        score.sentences == 1
        and score.exact_sentences == (diagnosis is None)
        and score.matched_brackets <= min(score.gold_brackets, score.found_brackets)
        and (diagnosis is None or diagnosis.start < diagnosis.end <= width)
        and (not result.exact or score.matched_brackets == score.gold_brackets == score.found_brackets)
        and result.seconds >= 0
        and (result.found is None or result.found.startswith("("))
    )
