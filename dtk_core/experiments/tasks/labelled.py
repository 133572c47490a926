"""Labelled sentences: lines such as `LOC:city Where is …`, or a table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.limits import ROWS
from dtk_core.base.tables.json_tables import is_json
from dtk_core.base.tables.reading import Column, Layout, Table, read_table, shorten
from dtk_core.base.tables.workbooks import is_workbook
from dtk_core.base.text import decode_text, decompress
from dtk_core.experiments.tasks.labelled_lines import UIUC_LABEL, Example, read_lines
from dtk_core.trees.notations.other_formats import refuse_other_formats

_LABEL = re.compile(
    r"(?:gold|coarse|true|question|answer)?(?:label|class|category|type|tag|intent|target|topic)|gold|y"
)
_TEXT = re.compile(r"(?:sentence|question|query|utterance)(?:text)?|text|x")
_ID = re.compile(r"(?:row|item|question|sentence)?(?:id|idx|index|no|nr|number)|row|unnamed0")
_NAMES = re.compile("|".join(one.pattern for one in (_LABEL, _TEXT, _ID)))


@dataclass(frozen=True)
class ExampleSet:
    name: str
    examples: tuple[Example, ...]
    notices: tuple[Notice, ...] = ()


def read_examples(
    data: bytes,
    source: str,
    layout: Layout | None = None,
    *,
    label: str | None = None,
    text: str | None = None,
    fine: bool = False,
) -> ExampleSet:
    """`label` and `text` name a column by number or header. `LOC:city` counts as `LOC` unless `fine` is set."""
    found = None if layout and layout.delimiter else _read_lines(data, source, text)
    found = found or _read_table(read_table(data, source, _NAMES, layout), label, text)
    examples, notices = list(found.examples), list(found.notices)
    if not fine and all(UIUC_LABEL.fullmatch(example.label) for example in examples):
        examples = [example._replace(label=example.label.partition(":")[0]) for example in examples]
    return respelled(ExampleSet(source, tuple(examples), tuple(notices)), examples)


def respelled(found: ExampleSet, models: Iterable[Example]) -> ExampleSet:
    """`loc`, `LOC.` and `LOC` are one class, spelled as `models` most often spell it."""
    spellings: dict[str, str] = {}
    for label, _ in Counter(example.label for example in models).most_common():
        spellings.setdefault(_label_key(label), label)
    examples = [one._replace(label=spellings.get(_label_key(one.label), one.label)) for one in found.examples]
    changes = {(old.label, new.label) for old, new in zip(found.examples, examples, strict=True) if old != new}
    notices = [
        Notice(f"the label {shorten(old)} was read as {shorten(new)}", found.name) for old, new in sorted(changes)
    ]
    return ExampleSet(found.name, tuple(examples), (*found.notices, *notices))


def _label_key(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().removesuffix(".")


def _read_lines(data: bytes, source: str, representation: str | None) -> ExampleSet | None:
    if is_workbook(decompress(data, source)):
        return None
    file = decode_text(data, source)
    refuse_other_formats(file.text, source, "labelled sentences")
    found = None if is_json(file.text) else read_lines(file.text, source, representation)
    if not found:
        return None
    examples = tuple(one for one in found if isinstance(one, Example))
    if not examples:
        raise InputError("has no line with both a label and a sentence", source)
    ROWS.check(len(examples), source)
    return ExampleSet(source, examples, (*file.notices, *(one for one in found if isinstance(one, Notice))))


def _read_table(table: Table, label: str | None, text: str | None) -> ExampleSet:
    labels = None if label is None else table.column(label)
    texts = table.column(text) if text is not None else _text_column(table, labels)
    labels = labels or _label_column(table, texts)
    if labels is texts:
        raise InputError("the label and the sentence must be different columns", table.source)
    notices = list(table.notices)
    if unused := [column.describe() for column in table.columns if column not in (labels, texts)]:
        notices.append(Notice(f"not used: {', '.join(unused)}", table.source))
    examples = []
    for example in map(Example, labels.cells, texts.cells, table.lines):
        if example.label and example.text:
            examples.append(example)
        else:
            missing = "sentence" if example.label else "label"
            notices.append(Notice(f"skipped, because the {missing} is missing", table.source, example.line))
    if not examples:
        raise InputError("has no row with both a label and a sentence", table.source)
    return ExampleSet(table.source, tuple(examples), tuple(notices))


def _text_column(table: Table, labels: Column | None) -> Column:
    free = [column for column in table.columns if column is not labels and not column.is_numeric]
    if not free:
        raise InputError("has no column of sentences", table.source)
    longest = max(column.mean_words for column in free)
    likely = [column for column in free if column.is_named(_TEXT)]
    likely = likely or [column for column in free if column.mean_words > 0.6 * longest]
    if len(likely) > 1:
        raise table.ask("which column holds the sentences?", "text", free)
    return likely[0]


def _label_column(table: Table, texts: Column) -> Column:
    free = [column for column in table.columns if column is not texts and not column.is_named(_ID)]
    if not free:
        raise InputError("has no column of labels", table.source)
    likely = [column for column in free if column.is_named(_LABEL)]
    likely = likely or [column for column in free if len(set(column.cells)) < len(column.cells)] or free
    if len(likely) > 1:
        raise table.ask("which column holds the labels?", "label", free)
    return likely[0]
