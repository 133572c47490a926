"""Finds the trees in a text that may also hold comments, prose and broken trees."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from dtk_core.base.errors import InputError, LimitError, Notice
from dtk_core.trees.notations.assembling import SPACE, Fault, Reading
from dtk_core.trees.notations.latex_trees import parse_forest, parse_qtree, starts_qtree
from dtk_core.trees.notations.other_formats import OtherFormat, refuse_other_formats
from dtk_core.trees.notations.python_literals import CALL, STRING, parse_python
from dtk_core.trees.notations.round_brackets import parse_round
from dtk_core.trees.notations.square_brackets import parse_square
from dtk_core.trees.notations.string_escapes import unescaped
from dtk_core.trees.tree import Tree

Parser = Callable[[str, int, int], Reading]

PLAIN_TEXT = "this is plain text, not a bracketed tree such as (S (NP I) (VP slept))"
_RUN_ON_FAULTS = 50
"""After this many unclosed trees, none is followed past its own lines: each such search reads far ahead."""
_PIECES = 100
"""A run of more trees than this is not taken for the pieces of one."""

_GAP = rf"[{SPACE}]*+"
_INK = re.compile(rf"[^{SPACE}]")
_COMMENT = re.compile(r"#|%|//|;;|\*x\*|<!--")
_SCORE = re.compile(r"[-+]?\d[\d.e+-]*+[ \t]*+$", re.MULTILINE)
_SCAFFOLD = re.compile(r"\\Tree\b|\\(?P<edge>begin|end)\{(?P<environment>\w{1,30})\}|\\(?P<short>Forest)\*?\{|```\w*+")
_NUMBERING = re.compile(r"(?:\(?\d{1,9}[a-z]?[.):]|\d{1,9}|[^\t\n(\[]{1,200}+(?=\t))[ \t]++(?=[(\[])")
_LIST_OF_TREES = re.compile(rf"\[{_GAP}(?={CALL}|\[{_GAP}{STRING}{_GAP},)")
_LIST_OF_TEXTS = re.compile(r"""\[\s*+['"]?\([^\s()]{0,40}+\s*+\(""")
_PYTHON = re.compile(rf"{CALL}|[\[(]{_GAP}(?!['\"][(\[]){STRING}{_GAP},{_GAP}(?:[\[(]{_GAP})?{STRING}")
_FLAT = re.compile(r"\(\s*+(?P<label>[^\s()]++)(?P<words>[^()\n]*+)\)|\[\s*+([^\s\[\]]++)([^\[\]\n]*+)\]")
_CAPITALS = r"[^\sa-z()\[\]]{0,40}+"
# Amid prose, only a bracket with a label in capitals and another labelled bracket inside it is taken for a tree.
_EVIDENT_TREE = re.compile(
    rf"(?<![\w(])(?:\(\s*+{_CAPITALS}\s*+\(\s*+{_CAPITALS}(?:\s*+\(|\s++[^\s()])"
    rf"|\[\s*+(?=[A-Z.]){_CAPITALS}\s*+\[|{CALL}\s*+['\"])"
)
_ASIDE = re.compile(r"[ \t]*+(?:[#%,;\"'`<|}\\]|//|\(p=|[.?!][ \t]*+$)| *+\t|[ \t]*+" + _SCORE.pattern, re.MULTILINE)
_LINE_START = re.compile(r"\n([^\S\n]*+)[^\s)\]]")
_LONE_LABEL = re.compile(r"[(\[][ \t]*+[^\s()\[\]]*+[ \t]*+\n")
_HEAD = re.compile(r"[(\[]\s*+[^\s()\[\]]*+")


@dataclass(frozen=True)
class PlacedTree:
    tree: Tree
    source: str | None
    line: int


Event = PlacedTree | Notice | InputError


def first_tree_line(text: str) -> int | None:
    """The first line that begins with what can only be a tree, and no aside in prose."""
    found = re.search(rf"^[ \t]*+(?:\\Tree\s*+|\S*+ \|BT\S*+ )?(?:{_EVIDENT_TREE.pattern})", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else None


class Scanner:
    """Iterating gives the trees as written, the faults and what was skipped, in the text's order."""

    def __init__(self, text: str, source: str | None = None) -> None:
        self._text = unescaped(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
        self._source = source
        self._counted = (0, 1)
        self._last_line = range(0)
        self._in_forest = False
        self._in_list = False
        self._run_on_faults = 0
        self._skipped: list[int] = []
        self._remarks: list[int] = []
        self._saw_prose = False
        evident = _EVIDENT_TREE.search(self._text)
        self._usual_opener = evident[0][0] if evident else None

    def __iter__(self) -> Iterator[Event]:
        try:
            refuse_other_formats(self._text, self._source, "bracketed trees")
        except OtherFormat as refusal:
            yield refusal
            return
        position, saw_tree = 0, False
        while ink := _INK.search(self._text, position):
            position = ink.start()
            if (resume := self._pass_over(position)) > position:
                position = resume
                continue
            saw_tree = True
            yield from self._skipped_notice()
            events, position = self._read_group(position)
            yield from events
        if saw_tree:
            yield from self._skipped_notice()
            yield from self._remarks_notice()
        elif self._saw_prose:
            yield InputError(PLAIN_TEXT, self._source)
        else:
            yield InputError("no tree found" if position else "the input is empty: no tree found", self._source)

    def _pass_over(self, position: int) -> int:
        """Where reading goes on after whatever stands here, or the same place if that is a tree."""
        text = self._text
        if scaffold := _SCAFFOLD.match(text, position):
            if scaffold["short"] or scaffold["environment"] == "forest":
                self._in_forest = scaffold["edge"] != "end"
            return scaffold.end()
        if opening := _LIST_OF_TREES.match(text, position):
            self._in_list = True
            return opening.end()
        if self._in_list and text[position] in ",]":
            self._in_list = text[position] == ","
            return position + 1
        if self._starts_tree(position):
            return position
        self._in_list |= bool(_LIST_OF_TEXTS.match(text, position))
        resume = self._line_end(position)
        is_comment = _COMMENT.match(text, position)
        self._saw_prose |= not is_comment
        if is_comment or _SCORE.match(text, position):
            self._remarks.append(position)
            return resume
        numbering = _NUMBERING.match(text, position)
        if numbering and self._starts_tree(numbering.end()):
            resume = numbering.end()
        elif (tree := _EVIDENT_TREE.search(text, position + 1, resume + 200)) and tree.start() < resume:
            resume = tree.start()
        self._skipped = [*self._skipped[:1], position]
        return resume

    def _starts_tree(self, position: int) -> bool:
        text = self._text
        if _PYTHON.match(text, position):
            return True
        if text[position] not in "([":
            return False
        if _LIST_OF_TEXTS.match(text, position):
            return False
        flat = _FLAT.match(text, position)
        if not flat:
            return True
        # One pair of brackets may as well be an aside: (1), [main] INFO …, (see below).
        label, words = flat["label"] or flat[3], flat["words"] or flat[4] or ""
        following = text[flat.end() : flat.end() + 80].partition("\n")[0].strip()
        if following.startswith((")", "]")) or starts_qtree(text, position):
            return True
        if not words.strip() or (following not in ("", ".") and following[0] not in "([#%"):
            return False
        return self._usual_opener is None or (text[position] == self._usual_opener and label == label.upper())

    def _read_group(self, start: int) -> tuple[list[Event], int]:
        """A tree and any that it runs into. A spare closing bracket splits a tree, so they fall together."""
        text = self._text
        ahead = len(text) if self._run_on_faults < _RUN_ON_FAULTS else self._block_end(start)
        try:
            return self._read_either_way(start, ahead)
        except Fault as first_fault:
            fault = first_fault
        end = self._block_end(start)
        if _INK.search(text, end) and not fault.cause.startswith("a closing"):
            # The tree ran on into the next ones, so what is wrong with it shows in its own lines alone.
            self._run_on_faults += 1
            try:
                return self._read_either_way(start, end)
            except Fault as own_fault:
                fault = own_fault
        return [self._error(fault, start, end)], max(end, self._line_end(fault.offset))

    def _read_either_way(self, start: int, end: int) -> tuple[list[Event], int]:
        try:
            return self._read_run(start, end, parse_round)
        except Fault as fault:
            if self._text[start] != "(" or fault.kind is LimitError:
                raise
            try:
                return self._read_run(start, end, partial(parse_round, bracket_words=True))
            except Fault as lenient_fault:
                has_bracket_words = re.search(r"RB-[ \t]++\\?[()]", self._text[start : self._block_end(start)])
                raise (lenient_fault if has_bracket_words else fault) from None

    def _read_run(self, start: int, end: int, round_parser: Parser) -> tuple[list[Event], int]:
        text = self._text
        events: list[Event] = []
        position = start
        while True:
            try:
                tree, after, remarks = self._parser_at(position, round_parser)(text, position, end)
            except (Fault, LimitError) as error:
                if events:
                    return events, position
                raise (error if isinstance(error, Fault) else Fault(error.cause, position, LimitError)) from None
            line = self._line(position)
            events += [PlacedTree(tree, self._source, line), *self._doubts(position, after)]
            events += [Notice(remark, self._source, line) for remark in dict.fromkeys(remarks)]
            ink = _INK.search(text, after, end)
            if not ink or (self._in_list and ink[0] in ",]"):
                return events, after
            position = ink.start()
            same_line = text.find("\n", after, position) < 0
            if ink[0] in ")]":
                raise Fault("a closing bracket has no opening bracket", position)
            if ink[0] in "([" and self._starts_tree(position):
                if len(events) < _PIECES and (same_line or self._indent(position) > self._indent(start)):
                    continue
            elif same_line and not (_ASIDE.match(text, after) or _PYTHON.match(text, position)):
                raise Fault("the tree has closed before this text, so its words belong to no tree", position)
            return events, after

    def _parser_at(self, position: int, round_parser: Parser) -> Parser:
        if _PYTHON.match(self._text, position):
            return parse_python
        if self._text[position] == "(":
            return round_parser
        if self._in_forest:
            return parse_forest
        return parse_qtree if starts_qtree(self._text, position) else parse_square

    def _doubts(self, start: int, end: int) -> Iterator[Notice]:
        """A missing bracket in one tree and a spare one in a later tree make a single tree that balances."""
        head = _HEAD.match(self._text, start)
        if head and self._text[start - 1 : start] in ("", "\n"):
            again = self._text.find(f"{self._text[end - 1]}\n{head[0]} ", start, end)
            if again >= 0:
                line = self._line(again) + 1
                yield Notice(
                    f"this tree runs on over line {line:,}; check its brackets", self._source, self._line(start)
                )

    def _block_end(self, start: int) -> int:
        """Where the next tree would begin, going by the layout alone."""
        text, indent = self._text, self._indent(start)
        end = next((line.start() for line in _LINE_START.finditer(text, start) if len(line[1]) <= indent), len(text))
        lone_label = _LONE_LABEL.match(text, start)
        if lone_label and lone_label.end() > end:  # Nothing is indented, so only an empty line parts the trees.
            return max(end, text.find("\n\n", start, start + 100_000))
        return end

    def _error(self, fault: Fault, start: int, end: int) -> InputError:
        cause = fault.cause
        last = start + len(self._text[start:end].rstrip()) - 1
        if self._line(start) < self._line(fault.offset):
            cause += f", in the tree that starts at line {self._line(start):,}"
        elif "missing" in cause and self._text[start] + self._text[last] in ("[)", "(]"):
            line, column = self._place(last)
            cause += f", and the {self._text[last]!r} at line {line}, column {column} does not match it"
        return fault.kind(cause, self._source, *self._place(fault.offset))

    def _skipped_notice(self) -> Iterator[Notice]:
        if self._skipped:
            first, last = self._line(self._skipped[0]), self._line(self._skipped[-1])
            sample = self._text[self._skipped[0] : self._skipped[0] + 60].partition("\n")[0]
            if tree := _EVIDENT_TREE.search(sample):
                sample = sample[: tree.start()].rstrip()
            extent = f", down to line {last:,}" if last > first else ""
            self._skipped = []
            yield Notice(f"skipped text that is not a tree{extent}: {sample!r}", self._source, first)

    def _remarks_notice(self) -> Iterator[Notice]:
        """One for the whole text, as some parsers write a comment and a score for every tree."""
        if len(self._remarks) > 1:
            text = f"skipped {len(self._remarks):,} comments or scores, of which this is the first"
            yield Notice(text, self._source, self._line(self._remarks[0]))
        else:
            self._skipped = self._remarks
            yield from self._skipped_notice()

    def _place(self, offset: int) -> tuple[int, int]:
        return self._line(offset), offset - self._text.rfind("\n", 0, offset)

    def _line(self, offset: int) -> int:
        """Counts from the last place asked for, which is always near."""
        known, line = self._counted
        line += self._text.count("\n", known, offset) - self._text.count("\n", offset, known)
        self._counted = (offset, line)
        return line

    def _line_end(self, offset: int) -> int:
        if offset not in self._last_line:
            end = self._text.find("\n", offset)
            self._last_line = range(offset, len(self._text) if end < 0 else end)
        return self._last_line.stop

    def _indent(self, offset: int) -> int:
        line = self._text[self._text.rfind("\n", 0, offset) + 1 : offset]
        return len(line) - len(line.lstrip())
