"""A pattern's text, read into a condition."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple, NoReturn

from dtk_core.base.errors import InputError, LimitError
from dtk_core.base.limits import Limit
from dtk_core.trees.patterns.conditions import Condition, being, both, either, naming, negated, once, related, testing
from dtk_core.trees.patterns.relations import Node, relation
from dtk_core.trees.tree import escape_brackets

PATTERN_CHARACTERS = Limit(300, "characters in a tree pattern")

_NAME = r"=(\w+)"
# An apostrophe before a small letter begins a word, as in `VBZ <'s`.
_OPERATOR = r"[<>]+(?:-?\d+|[,:-]|'(?![a-z]))?|[$%][.,]*|[.,]+"
_STARTS_RELATION = r"(?=\s*!?\s*[<>$%.,\[])"
_LETTER = r"""[^\s\[\]();:.,&|<>$!@%=^"“”]"""
# The operators' signs count as letters in `nsubj:pass`, `3.5` and `PRP$`, and where they stand alone for a label.
_BARE_LABEL = (
    rf"(?:PRP|WP)\$(?![\w.,(])|(?!/)(?:{_LETTER}|(?<=\d)[.,](?=\d)|(?<=\w):(?=\w))+|(?:\.\.\.|[.,:$%])(?![^\s)\]|=])"
)
_QUOTED = r'(i@)?["“„]((?:[^"”“\\]|\\.)*)["”“]'
_EXPRESSION = r"(i@)?/((?:[^/\\]|\\.)*)/"


class Pattern(NamedTuple):
    condition: Condition
    labels: tuple[str, ...]
    """The labels and words that it spells out."""


@lru_cache(8)
def read_pattern(text: str) -> Pattern:
    PATTERN_CHARACTERS.check(len(text))
    reader = _Reader(text)
    try:
        return Pattern(reader.patterns(), tuple(dict.fromkeys(reader.labels)))
    except RecursionError as error:
        raise LimitError("the pattern has too many brackets inside each other") from error


class _Reader:
    """Recursive descent, with one method for each construct."""

    def __init__(self, text: str) -> None:
        self.text, self.place = text, 0
        self.labels: list[str] = []
        self.names: list[str] = []

    def patterns(self) -> Condition:
        """`A ; B` matches where either does."""
        condition = self.segments()
        while self.take(";+") and not self.take(r"\Z"):
            self.names.clear()
            condition = either(condition, self.segments())
        if not self.take(r"\Z"):
            self.fail("an operator such as < or . is missing")
        return condition

    def segments(self) -> Condition:
        """`S < NP=n : =n < DT` goes on from a named node."""
        condition = self.described()
        while self.take(":"):
            condition = both(condition, related(lambda _, nodes: nodes, self.described()))
        return condition

    def described(self) -> Condition:
        node = self.node()
        return both(node, self.alternatives()) if self.take(_STARTS_RELATION) else node

    def alternatives(self) -> Condition:
        condition = self.relations()
        while self.take(r"\|"):
            condition = either(condition, self.relations())
        return condition

    def relations(self) -> Condition:
        condition = self.relation()
        while self.take(f"&|{_STARTS_RELATION}"):
            condition = both(condition, self.relation())
        return condition

    def relation(self) -> Condition:
        known = len(self.names)
        if self.take("!"):
            condition = negated(self.relation())
            del self.names[known:]
        elif self.take(r"\["):
            condition = self.alternatives()
            self.need(r"\]", "a ] is missing")
        else:
            operator = self.need(_OPERATOR, "an operator such as < or . is missing")
            leads_to = relation(operator[1]) or self.fail(f"{operator[1]} is not an operator", operator.start(1))
            condition = related(leads_to, self.node())
        return condition if len(self.names) > known else once(condition)

    def node(self) -> Condition:
        if self.take(r"\("):
            condition = self.described()
            self.need(r"\)", "a ) is missing")
            return condition
        if used := self.take(_NAME):
            if used[2] not in self.names:
                self.fail(f"no node has been named {used[2]}", used.start(1))
            return being(used[2])
        is_negated, tests = bool(self.take("!")), [self.label()]
        name = self.take(_NAME)
        while self.take(r"\|(?=[.,$%](?:[|)\]]|\Z))|\|(?!\s*!?\s*[<>$%.,\[])"):
            tests.append(self.label())
        condition = testing(lambda node: any(test(node) for test in tests) != is_negated)
        if name := name or self.take(_NAME):
            self.names.append(name[2])
            return both(condition, naming(name[2]))
        return condition

    def label(self) -> Callable[[Node], object]:
        if found := self.take(_EXPRESSION):
            search = self.expression(found[3], bool(found[2]), found.start(1))
            return lambda node: search(node.label)
        if found := self.take(r"N\(([\d, ]*)\)"):
            path = [int(number) for number in re.findall(r"\d+", found[2])]
            return lambda node: _path_to(node) == path
        if found := self.take(_QUOTED):
            text = escape_brackets(re.sub(r'\\(["\\])', r"\1", found[3]))
            if found[2]:
                return lambda node: node.label.casefold() == text.casefold()
        elif self.take("(?=@)"):
            self.fail("macros and @ are not supported")
        elif (text := self.need(_BARE_LABEL, "a label or word is missing")[1]) in ("*", "__"):
            return lambda _: True
        self.labels.append(text)
        return lambda node: node.label == text

    def expression(self, text: str, any_case: bool, place: int) -> Callable[[str], object]:
        from nltk import redos  # Unlike `re`, it bounds the size of an expression and the time of a search.

        try:
            compiled = redos.compile(f"(?i){text}" if any_case else text)
        except (ValueError, redos.error) as error:
            self.fail(f"the regular expression is broken ({error})", place)

        @cache
        def search(label: str) -> bool:
            try:
                return bool(compiled.search(label))
            except TimeoutError as error:
                raise LimitError("the pattern's regular expression takes too long; make it simpler") from error

        return search

    def take(self, expression: str) -> re.Match[str] | None:
        """Moves past the expression if it comes next. It is the match's first group."""
        if found := re.compile(rf"\s*({expression})").match(self.text, self.place):
            self.place = found.end()
        return found

    def need(self, expression: str, cause: str) -> re.Match[str]:
        return self.take(expression) or self.fail(cause)

    def fail(self, cause: str, place: int | None = None) -> NoReturn:
        column = (len(self.text) - len(self.text[self.place :].lstrip()) if place is None else place) + 1
        advice = 'Write it as in NP < (PP < IN), with quotes around a word such as "U.S."'
        raise InputError(f"the pattern cannot be read at character {column}: {cause}. {advice}")


def _path_to(node: Node) -> list[int]:
    """nltk's tree position."""
    path: list[int] = []
    while node.parent:
        path.insert(0, node.family.index(node))
        node = node.parent
    return path
