"""Labelled sentences that are no table: UIUC's, fastText's and SVM-light-TK's lines, or a label, a space and text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.tables.reading import AmbiguityError, shorten
from dtk_core.kernels.formats.kelp import chosen_fields, is_kelp_dataset, is_kelp_tree, tree_fields

UIUC_LABEL = re.compile(r"([^\W\d][\w-]*):([\w-]+)")
_UIUC_LINE = re.compile(r"([^\W\d][\w-]*) ?: ?([\w-]+)\s+(\S.*)")
_STRICT_UIUC_LINE = re.compile(rf"{UIUC_LABEL.pattern}[ \xa0]+[^\t]+")
_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__([^\s,]+)(?:\s*+,)?")
_SPACED_LINE = re.compile(r"([-+]?\d{1,4}|[A-Z][A-Z_/-]{1,30}|[a-z][a-z_/-]{1,30}):?[ \xa0]+(?![,;|])([^\t]+)")
_KELP_SENTENCE = re.compile(r"\|BS(?::[^|\s]*)?\|(.*?)\|ES\|")

Line = tuple[int, str]


class Example(NamedTuple):
    label: str
    text: str
    line: int | None = None


def read_lines(text: str, source: str, representation: str | None) -> list[Example | Notice] | None:
    """None if the text is in none of these forms. `representation` picks one of a line's trees."""
    lines = [(number, line.strip(" \t\xa0\ufeff\x1a")) for number, line in enumerate(text.split("\n"), 1)]
    lines = [(number, line) for number, line in lines if line.strip()]

    def most(found: Iterator[object]) -> bool:
        return 2 * sum(map(bool, found)) > len(lines) - 1 >= 0

    if most(is_kelp_dataset(line) for _, line in lines):
        return list(_tree_lines(text, lines, source, representation))
    if most(_FASTTEXT_LABEL.search(line) for _, line in lines):
        return [_fasttext_line(number, line, source) for number, line in lines]
    if most(_STRICT_UIUC_LINE.fullmatch(line) for _, line in lines):
        return list(_uiuc_lines(lines, source))
    return list(_spaced_lines(lines, source)) if _has_spaced_labels(lines) else None


def _uiuc_lines(lines: Sequence[Line], source: str) -> Iterator[Example | Notice]:
    has_begun = False
    for number, line in lines:
        has_begun = has_begun or bool(UIUC_LABEL.match(line))
        if not has_begun:
            yield Notice(f"skipped as a title: {shorten(line)}", source, number)
        elif match := _UIUC_LINE.fullmatch(line):
            yield Example(f"{match[1]}:{match[2]}", " ".join(match[3].split()), number)
        elif not line.startswith("#"):
            raise InputError(f"{shorten(line)} is not a label such as LOC:city followed by a sentence", source, number)


def _fasttext_line(number: int, line: str, source: str) -> Example | Notice:
    labels, words = _FASTTEXT_LABEL.findall(line), _FASTTEXT_LABEL.sub("", line).split()
    if len(set(labels)) > 1:
        raise InputError(f"has {len(labels)} labels, and a sentence can have only one class here", source, number)
    if not (labels and words):
        return Notice(f"skipped, because the {'sentence' if labels else 'label'} is missing", source, number)
    return Example(labels[0], " ".join(words), number)


def _has_spaced_labels(lines: Sequence[Line]) -> bool:
    """A few labels open nearly every line, and they are not just the first words of a table's rows."""
    labels = [match[1] for _, line in lines if (match := _SPACED_LINE.fullmatch(line))]
    if len(labels) < max(2, 0.75 * len(lines)) or len(set(labels)) > max(2, 0.6 * len(labels)):
        return False
    is_delimited = any(sum(mark in line for _, line in lines) >= 0.9 * len(lines) for mark in ",;|")
    ends_in_label = sum(bool(re.search(r"[,;|] ?[\w+-]+$", line)) for _, line in lines) >= 0.9 * len(lines)
    return not (ends_in_label or (is_delimited and labels[0].islower()))


def _spaced_lines(lines: Sequence[Line], source: str) -> Iterator[Example | Notice]:
    first = next(number for number, line in lines if _SPACED_LINE.fullmatch(line))
    matches = [match for _, line in lines if (match := _SPACED_LINE.fullmatch(line))]
    are_numbers = 2 * sum(match[1][-1].isdigit() for match in matches) > len(matches)
    if not are_numbers:
        yield Notice("the first word of each line was read as its label", source)
    for number, line in lines:
        match = _SPACED_LINE.fullmatch(line)
        if number < first or line.startswith("#") or (number == first and match and match[1].lower() == "label"):
            yield Notice(f"skipped as a title: {shorten(line)}", source, number)
        elif match and (match[1][-1].isdigit() or not are_numbers):
            yield Example(match[1], " ".join(match[2].split()), number)
        else:
            raise InputError(
                f"{shorten(line)} is not a label, a space and a sentence, as other lines are", source, number
            )


def _tree_lines(
    text: str, lines: Sequence[Line], source: str, representation: str | None
) -> Iterator[Example | Notice]:
    """KeLP's own trees are marked up already, and ours are made from sentences, so there the sentence is read."""
    by_number = dict(lines)
    fields = next(filter(None, map(tree_fields, by_number.values())))
    if all(is_kelp_tree(field[2]) for field in fields.values()):
        representation = next(iter(fields))
        yield Notice("the sentences between |BS| and |ES| were read, and not KeLP's trees", source)
    elif representation is None and len(fields) > 1:
        choices = {name: f"tree {shorten(field[2].strip())}" for name, field in fields.items()}
        raise AmbiguityError("which of each line's trees is to be classified?", source, "text", choices)
    for field in chosen_fields(text, representation, source):
        sentence = _KELP_SENTENCE.search(by_number[field.line])
        if len(field.classes) != 1:
            raise InputError(f"has {len(field.classes)} classes before its tree, and needs one", source, field.line)
        if is_kelp_tree(field.text) and not sentence:
            cause = "holds KeLP's marked-up trees and no sentence; `dtk gram --format libsvm` makes their kernel matrix"
            raise InputError(cause, source, field.line)
        chosen = sentence[1] if sentence and is_kelp_tree(field.text) else field.text
        yield Example(field.classes[0], " ".join(chosen.split()), field.line)
