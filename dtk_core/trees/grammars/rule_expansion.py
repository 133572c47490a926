"""Writes out a rule's shorthand: optional parts (Det), choices {NP, CP}, repetition Adj*, and lists of words."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, product
from math import prod
from typing import NamedTuple

from dtk_core.base import limits
from dtk_core.base.errors import LimitError
from dtk_core.trees.grammars.rule_tokens import Token
from dtk_core.trees.notations.assembling import Fault, canonical

MOST_REPEATS = 4
EXPANSIONS = limits.Limit(5_000, "ways to write out one rule")
WRITTEN_OUT = limits.Limit(500_000, "symbols from writing out one grammar's optional parts, choices and repetitions")
NESTING = limits.Limit(20, "brackets inside each other in one rule")
OPTIONAL = "brackets and ? were read as optional parts, and the rules written out with and without them"
REPEATED = f"repetition (*, + or {{X}}) was written out up to {MOST_REPEATS} times; write a recursive rule for more"

_CLOSER = {"(": ")", "[": "]", "{": "}"}
_REPEATS = {"?": range(2), "*": range(MOST_REPEATS + 1), "+": range(1, MOST_REPEATS + 1)}
_MARKED = re.compile(r"(.*\w['′$]*)([*+?])")
_NOTHING = ("ε", "ϵ")
EMPTY_SIGNS = (*_NOTHING, "𝜀", "ɛ", "λ", "Λ", "eps", "EPS", "epsilon", "EPSILON", "<eps>", "\\epsilon", "\\varepsilon")
_AND_SO_ON = ("...", "…", "etc", "etc.")


class Symbol(NamedTuple):
    text: str
    is_word: bool = False
    """Quoted, or one of a list of words. Without either, only the whole grammar shows what a symbol is."""


Way = tuple[Symbol, ...]


class Group(NamedTuple):
    opener: Token
    parts: list["Token | Group"]


Part = Token | Group


def grouped(tokens: Sequence[Token], text: str) -> list[Part]:
    """Brackets that pair up become groups. One that stands alone between spaces is a symbol."""
    stack = [Group(Token("", "", 0), [])]
    for token in tokens:
        if token.kind == "open":
            stack.append(Group(token, []))
            NESTING.check(len(stack) - 1)
        elif token.kind == "close" and _CLOSER.get(stack[-1].opener.text) == token.text:
            group = stack.pop()
            stack[-1].parts.append(group)
        else:
            stack[-1].parts.append(_lone(token, text) if token.kind == "close" else token)
    while len(stack) > 1:
        opener, parts = stack.pop()
        stack[-1].parts.extend([_lone(opener, text), *parts])
    return stack[0].parts


def split_at(parts: Sequence[Part], *kinds: str) -> Iterator[tuple[list[Part], Token | None]]:
    """Each run of parts, with the token that ends it."""
    run: list[Part] = []
    for part in parts:
        if isinstance(part, Token) and part.kind in kinds:
            yield run, part
            run = []
        else:
            run.append(part)
    yield run, None


@dataclass
class WrittenOut:
    """Counts a whole grammar's symbols before they are written out, as a short rule can stand for a million."""

    symbols: int = 0

    def combinations(self, slots: Sequence[Sequence[Way]]) -> list[Way]:
        """Every way to fill each slot with one of its options."""
        count = prod(map(len, slots))
        if count > 1:
            self.symbols += max(count, sum(sum(map(len, options)) * count // len(options) for options in slots))
            WRITTEN_OUT.check(self.symbols)
        return [tuple(chain.from_iterable(chosen)) for chosen in product(*slots)]


class Expander:
    """Expands the alternatives of one line. `remarks` gathers what the user should be told."""

    def __init__(self, text: str, parents: Container[str], written_out: WrittenOut) -> None:
        self._text = text
        self._parents = parents
        self._written_out = written_out
        self.remarks: set[str] = set()

    def ways(self, parts: Sequence[Part]) -> list[Way]:
        if len(parts) == 1 and isinstance(group := parts[0], Group) and self._is_literal(group):  # F -> ( E )
            opener = group.opener
            parts = [opener, *group.parts, opener._replace(text=_CLOSER[opener.text])]
        return self._word_list(parts) or self._sequence(parts)

    def _is_literal(self, group: Group) -> bool:
        has_choice = any(isinstance(part, Token) and part.kind in ("bar", "comma") for part in group.parts)
        return self._text[group.opener.offset + 1].isspace() and not (has_choice and group.opener.text == "{")

    def _word_list(self, parts: Sequence[Part]) -> list[Way]:
        """Det -> the, a"""
        tokens = [part for part in parts if isinstance(part, Token)]
        words = [token for token in tokens if not self._is_comma(token)]
        if len(tokens) < len(parts) or not 0 < len(words) < len(tokens) or not all(map(self._may_be_word, words)):
            return []
        if all(self._is_spaced(token) for token in tokens if self._is_comma(token)) and not (
            len(tokens) == 2 * len(words) - 1 > 1 and all(word.text.islower() for word in words)
        ):
            return []
        listed = [list(run) for is_comma, run in groupby(tokens, self._is_comma) if not is_comma]
        kept = [run for run in listed if run[0].text not in _AND_SO_ON]
        return [tuple(_symbol(word)._replace(is_word=True) for word in run) for run in kept]

    def _sequence(self, parts: Sequence[Part]) -> list[Way]:
        slots: list[list[Way]] = []
        count, longest = 1, 0
        for part, following in zip(parts, [*parts[1:], None], strict=False):
            mark = following.text if isinstance(following, Token) and following.kind == "mark" else None
            options = self._options(part, mark)
            EXPANSIONS.check(count := count * len(options))
            limits.CHILDREN.check(longest := longest + max(map(len, options)))
            if options != [()]:
                slots.append(options)
        return list(dict.fromkeys(self._written_out.combinations(slots)))

    def _options(self, part: Part, mark: str | None) -> list[Way]:
        if isinstance(part, Group):
            choices = self._choices(part)
            unmarked = "?" if part.opener.text != "{" else None if len(choices) > 1 else "*"
            return self._repeated([way for choice in choices for way in self._sequence(choice)], mark or unmarked)
        if part.kind == "mark" or (part.kind == "symbol" and part.text in _NOTHING):
            return [()]
        if part.kind == "weight":
            raise Fault("a probability belongs to a whole rule, not inside its brackets", part.offset)
        if part.kind == "comma" and not self._is_spaced(part):
            cause = (
                "this comma is unclear: put | between alternatives, spaces between parts, and the tag , between spaces"
            )
            raise Fault(cause, part.offset)
        if part.kind == "symbol" and (marked := _MARKED.fullmatch(part.text)):
            part, mark = part._replace(text=marked[1]), marked[2]
        return self._repeated([(_symbol(part),)], mark)

    def _choices(self, group: Group) -> list[list[Part]]:
        if not group.parts:
            raise Fault("these brackets are empty", group.opener.offset)
        if group.opener.text != "{":
            return [run for run, _ in split_at(group.parts, "bar")]
        parts: list[Part] = []
        for part in group.parts:
            if isinstance(part, Token) and part.text not in self._parents and part.kind == "symbol":  # {NP/CP}
                pieces = filter(None, re.split("(/)", part.text))
                parts += [part._replace(kind="bar" if piece == "/" else "symbol", text=piece) for piece in pieces]
            else:
                parts.append(part._replace(kind="comma") if isinstance(part, Token) and part.text == "," else part)
        runs = [run for run, _ in split_at(parts, "bar", "comma") if run]
        return [run for run in runs if not (isinstance(run[0], Token) and run[0].text in _AND_SO_ON)] or [parts]

    def _repeated(self, ways: list[Way], mark: str | None) -> list[Way]:
        if mark is None:
            return ways
        self.remarks.add(OPTIONAL if mark == "?" else REPEATED)
        if len(ways) ** _REPEATS[mark][-1] > EXPANSIONS.most:
            raise LimitError(f"too many {EXPANSIONS.unit}: the limit is {EXPANSIONS.most:,}")
        return [way for count in _REPEATS[mark] for way in self._written_out.combinations([ways] * count)]

    def _is_comma(self, token: Token) -> bool:
        return token.kind == "comma" or (token.text == "," and not self._is_spaced(token))

    def _is_spaced(self, token: Token) -> bool:
        return _stands_alone(token, self._text)

    def _may_be_word(self, token: Token) -> bool:
        is_label = token.text in self._parents or (token.text.isupper() and token.text not in ("I", "A"))
        return token.kind == "word" or not is_label


def _symbol(token: Token) -> Symbol:
    if token.kind == "word":
        return Symbol(canonical(token.text[1:-1]), True)
    return Symbol(canonical(re.sub(r"\s", "", token.text)))


def _stands_alone(token: Token, text: str) -> bool:
    before, after = text[token.offset - 1], text[token.offset + 1 : token.offset + 2]
    return (before.isspace() or before in "|>→=") and after.strip() in ("|)" if token.text == "," else "|")


def _lone(bracket: Token, text: str) -> Token:
    if not _stands_alone(bracket, text):
        raise Fault(f"this {bracket.text} has no partner; put spaces around it if it is a symbol", bracket.offset)
    return bracket._replace(kind="label")
