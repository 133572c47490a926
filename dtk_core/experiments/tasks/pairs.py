"""A table of sentence pairs, with or without gold scores."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.tables.reading import Column, Layout, Table, read_number, read_table, shorten, stands_for_no_number
from dtk_core.trees.notations.other_formats import refuse_other_formats

NO_SCORE = "none"
"""As the score column: read the pairs without gold scores."""

_SENTENCE = r"(?:sentence|sent|text|string|question|phrase|word|satz|frase|s|t|q)"
_FIRST = re.compile(rf"{_SENTENCE}(?:1|a|one)|1{_SENTENCE}|(?:first|left|source){_SENTENCE}?|premise|a")
_SECOND = re.compile(rf"{_SENTENCE}(?:2|b|two)|2{_SENTENCE}|(?:second|right|target){_SENTENCE}?|hypothesis|b")
_SCORE = re.compile(r"(?:gold|human|mean|average)?(?:similarity|relatedness|sim|sts)?(?:score|rating|label|gold|gs|)")
_ID = re.compile(
    r"(?:pair|row|item|sentence|sent|question|example|sample|line|doc|[qsup]|[gu]u|\d)?"
    r"(?:id|idx|index|no|nr|num|number)\d?|row|pair|line|item|key|year|unnamed0\d?"
)
_NAMES = re.compile("|".join(f"(?=.)(?:{one.pattern})" for one in (_FIRST, _SECOND, _SCORE, _ID)) + f"|{_SENTENCE}")
_OUT_OF = re.compile(r"([0-9]+(?:[.,][0-9]+)?) ?(?:/|out of|of) ?([0-9]+)")
_ANSWERS = {"yes": "1", "y": "1", "true": "1", "no": "0", "n": "0", "false": "0"}


class Pair(NamedTuple):
    first: str
    second: str
    gold: float | None = None
    line: int | None = None


@dataclass(frozen=True)
class PairSet:
    name: str
    pairs: tuple[Pair, ...]
    notices: tuple[Notice, ...] = ()


def read_pairs(
    data: bytes,
    source: str,
    layout: Layout | None = None,
    *,
    first: str | None = None,
    second: str | None = None,
    score: str | None = None,
) -> PairSet:
    """`first`, `second` and `score` name a column by number or header; an `AmbiguityError` asks for one of them."""
    refuse_other_formats(data[:20_000].decode("latin-1").replace("\r", ""), source, "a table of sentence pairs")
    table = read_table(data, source, _NAMES, layout)
    given = None if score is None or score.casefold() == NO_SCORE else table.column(score)
    left, right = _sentence_columns(table, first, second, given)
    others = [column for column in table.columns if column not in (left, right)]
    gold = given if score is not None else _score_column(table, others)
    notices = list(table.notices)
    if score is None and gold is None:
        gold = next((column for column in others if column.is_named(_SCORE) and column.name), None)
    if gold and not gold.is_numeric:
        worded, (gold, remark) = gold, _worded_scores(gold)
        if gold is None and score is not None:
            gold = worded
        else:
            notices.append(Notice(remark, source))
            others = [column for column in others if column is not worded]
    if unused := [column.describe() for column in others if column is not gold]:
        notices.append(Notice(f"not used: {', '.join(unused)}", source))
    if gold and score is None and not gold.is_named(_SCORE) and (gold.name or _never_repeats(gold)):
        notices.append(Notice(f"taken as the gold score: {gold.describe()}", source))
    if gold:
        _refuse_thousands(gold, table)
    pairs = []
    for index, line in enumerate(table.lines):
        if not (left.cells[index] and right.cells[index]):
            notices.append(Notice("skipped, because a sentence is missing", source, line))
            continue
        value = _score(gold.cells[index], source, line) if gold else None
        if gold and value is None:
            notices.append(Notice("has no score, so it is left out of the correlations", source, line))
        pairs.append(Pair(left.cells[index], right.cells[index], value, line))
    if not pairs:
        raise InputError("has no row with two sentences", source)
    return PairSet(source, tuple(pairs), tuple(notices))


def _sentence_columns(table: Table, first: str | None, second: str | None, gold: Column | None) -> list[Column]:
    chosen = [None if wanted is None else table.column(wanted) for wanted in (first, second)]
    named = [column.number for column in (*chosen, gold) if column]
    if len(set(named)) < len(named):
        raise InputError("the two sentences and the score must be three different columns", table.source)
    free = [column for column in table.columns if column.number not in named and not column.is_numeric]
    for side, names in enumerate((_FIRST, _SECOND)):
        matching = [column for column in free if column.is_named(names)]
        if chosen[side] is None and len(matching) == 1 and (len(free) <= 2 or matching[0].mean_words > 1.5):
            chosen[side] = matching[0]
            free.remove(matching[0])
    needed = chosen.count(None)
    if len(free) < needed:
        have = ", ".join(column.describe() for column in table.columns)
        raise InputError(f"needs two columns of sentences; it has {have}", table.source)
    wordy = [column for column in free if column.mean_words > 2]
    likely = wordy if len(wordy) >= needed else free
    if needed and len(likely) > needed:
        option = "first" if chosen[0] is None else "second"
        raise table.ask(f"which column holds the {option} sentence?", option, free)
    return [column or likely.pop(0) for column in chosen]


def _score_column(table: Table, others: Sequence[Column]) -> Column | None:
    numeric = [column for column in others if column.is_numeric and not column.is_named(_ID)]
    named = [column for column in numeric if column.is_named(_SCORE)]
    likely = named or [column for column in numeric if not _is_id(column, table)]
    if len(likely) > 1 and not named:
        likely = [column for column in likely if not _may_be_id(column)] or likely
    if len(likely) > 1 or (not named and any(map(_may_be_id, likely))):
        question = table.ask("which column holds the gold score?", "score", numeric)
        question.choices[NO_SCORE] = "no gold scores"
        raise question
    return likely[0] if likely else None


def _worded_scores(column: Column) -> tuple[Column | None, str]:
    """The column with its 4/5 or its yes and no as numbers, if that is what it holds, and what to tell the user."""
    cells = [cell for cell in column.cells if not stands_for_no_number(cell)]
    fractions = [_OUT_OF.fullmatch(cell) for cell in cells]
    if cells and all(cell.casefold() in _ANSWERS for cell in cells):
        numbers, how = {cell: _ANSWERS[cell.casefold()] for cell in cells}, "1 for yes and 0 for no"
    elif cells and all(fractions) and len({one[2] for one in fractions if one}) == 1:
        numbers = {one[0]: one[1] for one in fractions if one}
        how = f"{numbers[cells[0]]} for {cells[0]}"
    else:
        odd = next((cell for cell in cells if read_number(cell) is None), "")
        cause = f"{shorten(odd)} is not a number" if odd else "it is empty"
        return None, f"not used as the gold score, because {cause}: {column.describe()}"
    converted = replace(column, cells=tuple(numbers.get(cell, cell) for cell in column.cells))
    return converted, f"read as the gold score, with {how}: {column.describe()}"


def _is_id(column: Column, table: Table) -> bool:
    """It counts the rows, pads with zeros, holds years, or is the index that pandas and R write without a name."""
    values = column.whole_numbers
    if column.counts_rows or not values:
        return column.counts_rows
    is_index = column.number == 1 and not column.name and any(other.name for other in table.columns)
    is_padded = any(re.fullmatch(r"0\d+", cell) for cell in column.cells)
    return is_padded or (is_index and _never_repeats(column)) or all(1900 <= value <= 2100 for value in values)


def _may_be_id(column: Column) -> bool:
    """Whole numbers that are too large or too varied for a scale of ratings."""
    values = column.whole_numbers
    return bool(values and (max(values) > 100 or (_never_repeats(column) and (max(values) > 5 or len(values) > 5))))


def _never_repeats(column: Column) -> bool:
    values = column.whole_numbers
    return bool(values and len(set(values)) == len(values) > 2)


def _score(cell: str, source: str, line: int) -> float | None:
    value = read_number(cell)
    if value is None and not stands_for_no_number(cell):
        raise InputError(f"the score {shorten(cell)} is not a number", source, line)
    return value


def _refuse_thousands(gold: Column, table: Table) -> None:
    """Beside 850, the score 1,200 may well be twelve hundred."""
    hundreds = any(re.fullmatch(r"[1-9]\d\d", cell) for cell in gold.cells)
    if not hundreds or any(re.search(r"[.,](\d{1,2}|\d{4,})$", cell) for cell in gold.cells):
        return
    for cell, line in zip(gold.cells, table.lines, strict=True):
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
            cause = f"the score {shorten(cell)} may have a decimal mark or a thousands separator"
            raise InputError(f"{cause}; write it with no separator, or with two decimals", table.source, line)
