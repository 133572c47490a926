"""A parser's evaluation as one versioned JSON file."""

from dataclasses import asdict, dataclass

from dtk_core.base.errors import InputError
from dtk_core.base.saving import FileFormat
from dtk_core.experiments.parser_errors.scoring import ParserEvaluation, Sources
from dtk_core.experiments.reconstruction.plan import Sentence, tree_from
from dtk_core.experiments.reconstruction.records import restore
from dtk_core.experiments.reconstruction.results import unfinished_note
from dtk_core.experiments.review.notes import Note
from dtk_core.trees.reading import TREES

PARSER_RUN_FORMAT = FileFormat("dtk-parser-errors", 2, "a run saved by the app or by `dtk errors -o`")
"""Version 2 is for runs with notes on trees or aligned words, which a reader of version 1 would drop."""


@dataclass(frozen=True)
class _Entry:
    gold: Sentence
    predicted: str | None = None
    note: Note | None = None


@dataclass(frozen=True)
class _Saved:
    made_by: str
    sources: Sources
    sentences: tuple[_Entry, ...]


def parser_evaluation_text(evaluation: ParserEvaluation) -> str:
    def entry(index: int, sentence: Sentence) -> _Entry:
        result = evaluation.results.get(index)
        predicted = result.found_text(sentence) or "" if result else evaluation.predicted[index]
        return _Entry(sentence, predicted, evaluation.notes.get(index))

    entries = tuple(entry(*each) for each in enumerate(evaluation.sentences))
    unfinished = unfinished_note(len(evaluation.results), len(entries))
    head = {"unfinished": unfinished} if unfinished else {}
    version = 2 if evaluation.sources.aligned or any(note.on_trees for note in evaluation.notes.values()) else 1
    body = head | asdict(_Saved(evaluation.made_by, evaluation.sources, entries))
    return PARSER_RUN_FORMAT.dumps(body, version) + "\n"


def read_parser_evaluation(text: str, source: str | None = None) -> ParserEvaluation:
    """The file holds the trees alone: `finish` scores them."""
    document = PARSER_RUN_FORMAT.loads(text, source)
    try:
        saved = restore(_Saved, document, "")
        TREES.check(len(saved.sentences))
        if not saved.sentences:
            raise InputError("it has no sentences")
        for number, each in enumerate(saved.sentences, 1):
            words = each.gold.tree.words
            if each.predicted and tree_from(each.predicted).words != words:
                raise InputError(f"the two trees of sentence {number:,} have different words")
    except InputError as error:
        raise InputError(f"this saved run is damaged: {error.cause}", source) from error
    gold, predicted = tuple(each.gold for each in saved.sentences), tuple(each.predicted for each in saved.sentences)
    notes = {index: each.note for index, each in enumerate(saved.sentences) if each.note}
    return ParserEvaluation(gold, predicted, saved.sources, notes=notes, made_by=saved.made_by)
