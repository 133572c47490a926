"""Grammar rules as people type them and as nltk writes them: S -> NP VP | VP, N → 'dog', NP -> (Det) N [0.2]."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dtk_core.base import limits
from dtk_core.base.errors import InputError, Notice
from dtk_core.trees.grammars.dialects import in_usual_form
from dtk_core.trees.grammars.rule_expansion import (
    EMPTY_SIGNS,
    WRITTEN_OUT,
    Expander,
    Part,
    Symbol,
    Way,
    WrittenOut,
    grouped,
    split_at,
)
from dtk_core.trees.grammars.rule_lines import NUMBER, RuleLine, rule_lines, start_symbol
from dtk_core.trees.grammars.rule_tokens import Token, can_stand_bare, tokens_of
from dtk_core.trees.notations.assembling import Fault, canonical

_MOST_ERRORS = 1_000
_PROBABILITY = re.compile(r"0?\.\d+|1\.0+")


@dataclass(frozen=True, slots=True)
class WrittenRule:
    """One alternative, with its shorthand written out. The rules that come of one share its probability evenly."""

    parent: str
    symbols: tuple[Symbol, ...]
    """None at all in an empty rule."""
    probability: float | None
    """As written, so it may be a count or a logarithm."""
    line: int


@dataclass(frozen=True)
class WrittenGrammar:
    rules: tuple[WrittenRule, ...]
    """In the order of the text."""
    start: str | None
    notices: tuple[Notice, ...]
    errors: tuple[InputError, ...]


def parse_rules(text: str, source: str | None = None) -> WrittenGrammar:
    """Never raises: a line that cannot be read is one of the errors."""
    text, remarks = in_usual_form(text)
    lines = list(rule_lines(text))
    reader = _Reader(lines)
    rules: list[WrittenRule] = []
    errors: list[InputError] = []
    for line in lines:
        try:
            rules += list(reader.rules_of(line))
            limits.RULES.check(len(rules))
        except Fault as fault:
            errors.append(InputError(fault.cause, source, line.number, fault.offset + 1))
        except InputError as error:
            errors.append(type(error)(error.cause, source, line.number))
        if reader.written_out.symbols > WRITTEN_OUT.most:  # Skipping this line would lose every line after it.
            return WrittenGrammar((), None, (), (errors[-1],))
        if len(errors) >= _MOST_ERRORS or len(rules) > limits.RULES.most:
            break
    notices = tuple(
        Notice(remark, source, number) for remark, number in (dict.fromkeys(remarks) | reader.remarks).items()
    )
    return WrittenGrammar(tuple(rules), start_symbol(text), notices, tuple(errors))


class _Reader:
    """Holds what the whole text shows about how to read each line."""

    def __init__(self, lines: Sequence[RuleLine]) -> None:
        self.remarks: dict[str, int] = {}
        self.written_out = WrittenOut()
        self._parent: str | None = None
        self._parents = {line.parent for line in lines if line.parent}
        self._plain = {one: Symbol(_label(one)) for one in self._parents if len(one) < 100 and _is_plain(one)}
        self._ends_in_stops = all(line.text.rstrip().endswith(".") for line in lines)
        # A whole number is a weight only beside others: it may number the rule, or be a word, as in S -> 0 S 1.
        self._weights_lead = any(line.weight and not line.weight.isdigit() for line in lines) and all(
            _value(line.weight) <= 1 for line in lines if line.weight
        )
        endings = [line.text[line.start :].split()[-2:] for line in lines if not line.text[-1:].isalpha()]
        numbers = [ending[1] for ending in endings if len(ending) == 2 and re.fullmatch(NUMBER, ending[1])]
        has_inner_numbers = any(re.match(r"\s*+\d++\s++[^\s\d|]", line.text[line.start :]) for line in lines)
        self._weights_follow = not all(map(str.isdigit, numbers)) or (
            len(numbers) == len(lines) and not has_inner_numbers
        )

    def rules_of(self, line: RuleLine) -> Iterator[WrittenRule]:
        if line.parent:
            self._parent = _label(line.parent)
        elif self._parent and line.text.lstrip().startswith("|"):
            line = line._replace(start=line.text.index("|") + 1)
        else:
            cause = "a rule needs one label, an arrow, and what the label is made of, as in S -> NP VP"
            raise Fault(cause, len(line.text) - len(line.text.lstrip()))
        alternatives = list(self._alternatives(line, self._parent))
        lead = _value(line.weight) / len(alternatives) if line.weight and self._weights_lead else None
        for ways, weight in alternatives:
            weight = lead if weight is None else weight
            for way in ways:
                yield WrittenRule(self._parent, way, None if weight is None else weight / len(ways), line.number)

    def _alternatives(self, line: RuleLine, parent: str) -> Iterator[tuple[list[Way], float | None]]:
        chunks = line.text[line.start :].partition(" ## ")[0].split()
        is_punctuation = not any(map(str.isalnum, parent))
        if is_punctuation and chunks == [f"({parent})"]:  # . -> (.) stands over the label, and . -> . over the word.
            yield [(Symbol(parent),)], None
            return
        if 0 < len(chunks) <= limits.CHILDREN.most and not is_punctuation and all(map(self._plain.get, chunks)):
            yield [tuple(self._plain[chunk] for chunk in chunks)], None
            return
        line = self._from_prolog(line) if line.arrow == "-->" and self._ends_in_stops else self._unterminated(line)
        expander = Expander(line.text, self._parents, self.written_out)
        for parts, bar in split_at(grouped(list(tokens_of(line, self._parents)), line.text), "bar"):
            parts, weight = self._without_weight(parts)
            if (
                len(parts) == 1
                and isinstance(sign := parts[0], Token)
                and sign.kind == "symbol"
                and sign.text in EMPTY_SIGNS
            ):
                if sign.text not in "εϵ":
                    self.remarks.setdefault(
                        f"{sign.text} was read as ε, an empty rule; quote it if it is a word", line.number
                    )
                yield [()], weight
                continue
            ways = [way for way in expander.ways(parts) if way]
            if not ways:
                cause = f"a rule for {parent} is empty: if it is meant to have no words, write ε"
                raise Fault(cause, bar.offset if bar else len(line.text.rstrip()))
            itself = (Symbol(parent),)
            if is_punctuation and ways == [itself]:
                ways = [(Symbol(parent, True),)]
            yield [way for way in ways if way != itself] or ways, weight
        for remark in sorted(expander.remarks):
            self.remarks.setdefault(remark, line.number)

    def _without_weight(self, parts: list[Part]) -> tuple[list[Part], float | None]:
        tokens = [part for part in parts if isinstance(part, Token)]
        weights = [token for token in tokens if token.kind == "weight"]
        for token in tokens if len(parts) > 1 and not weights else ():
            is_last = token is parts[-1] and (self._weights_follow or not token.text.isdigit())
            if token.kind == "number" and (is_last or (token is parts[0] and _PROBABILITY.fullmatch(token.text))):
                weights = [token]
        if not weights:
            return parts, None
        rest = [part for part in parts if part not in weights]
        if len(rest) > 1 and isinstance(mark := rest[-1], Token) and mark.kind == "symbol" and mark.text in ":=@":
            rest.pop()
        return rest, _value(weights[-1].text)

    def _unterminated(self, line: RuleLine) -> RuleLine:
        """Without a semicolon, comma or full stop that only ends the rule."""
        *before, last = line.text[line.start :].split() or [""]
        rest, mark = last[:-1], last[-1:]
        if (
            last in self._parents
            or mark not in (";", ",", ".")
            or not (re.search(r"""[\w\])'"]$""", rest) or last == ";")
        ):
            return line
        is_end = (
            rest in self._parents or self._ends_in_stops or not rest[-1:].isalnum() if mark == "." else rest or before
        )
        return line._replace(text=line.text.rstrip()[:-1]) if is_end else line

    def _from_prolog(self, line: RuleLine) -> RuleLine:
        """A definite clause grammar: s --> np, vp. and det --> [the]; [a]."""
        body = line.text[line.start :].rstrip()
        if not re.search(r"[\w\]]\.$", body) or body.split()[-1] in self._parents:
            return line
        body = re.sub(r"\[([^\[\]]*)\]", lambda words: re.sub(r"'?([^\s,']+)'?", r'"\1"', words[1]), body[:-1])
        return line._replace(text=line.text[: line.start] + body.replace(",", " ").replace(";", "|"))


def _is_plain(parent: str) -> bool:
    return can_stand_bare(parent) and not parent.startswith("(")


def _label(parent: str) -> str:
    return canonical(parent[1:-1] if re.fullmatch(r"\(.+\)", parent) else re.sub(r"\s", "", parent))


def _value(weight: str) -> float:
    """Of 0.25, [0,25], (p=.25), 25% or 1/4."""
    found = re.search(NUMBER, weight)
    assert found
    above, _, below = found[0].removesuffix("%").replace(",", ".").partition("/")
    return float(above) / (float(below or 1) or 1) / (100 if "%" in weight else 1)
