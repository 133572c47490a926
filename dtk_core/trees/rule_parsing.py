"""Grammar rules as people type them and as nltk writes them: S -> NP VP | VP, N → 'dog', NP -> PRP$ NN [0.2]."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from dtk_core.base import limits
from dtk_core.base.errors import InputError, Notice
from dtk_core.trees.grammar import ANY_WORD, Grammar, Rule
from dtk_core.trees.notations.assembling import TOKEN_CHARACTERS
from dtk_core.trees.tree import escape_brackets

ARROW = r"(?:-->|->|=>|::=|[→⟶⇒])"
# The lazy parent lets -LRB-->… and S-->… both come out right.
_RULE_HEAD = re.compile(rf"\s*+(?P<parent>\([^\s()]++\)|-[A-Z]++-(?=->)|\S{{1,2000}}?)\s*+{ARROW}")
_TOKEN = re.compile(
    r"""(?P<comment>(?<!\S)(?:\#\#|//|\#(?=\w)).*+)
    | \((?P<verbatim>[^\s()]++)\)(?!\S)
    | (?P<weight>\[[\d.e+-]{1,40}\])
    | (?P<word>'[^'\s][^'\n]{0,200}+'(?![^\s|\[]) | "(?:[^"\s][^"\n]{0,200}+|")"(?![^\s|\[]) | '\S{1,200}'(?!\S))
    | (?P<bar>\|)
    | (?P<symbol>[^\s|]++(?:\|[^\s|]++)*+)""",
    re.VERBOSE,
)
_COMMENT_LINE = re.compile(r"\s*+(?:#|%|//|;;)")
_EMPTY_STRING = ("ε", "ϵ")
_HEADER = re.compile(r"\s*+Grammar with \d+ productions")


@dataclass
class _Alternative:
    parent: str
    symbols: list[str] = field(default_factory=list)


def has_rule_head(line: str) -> bool:
    return bool(_RULE_HEAD.match(line))


def parse_rules(text: str, source: str | None = None) -> tuple[Grammar, list[Notice], list[InputError]]:
    """Words are not kept: a rule over one word makes its parent a tag, and any tag may stand over any word."""
    errors: list[InputError] = []
    alternatives: list[_Alternative] = []
    parents = {head["parent"] for line in text.splitlines() if (head := _RULE_HEAD.match(line))}
    parent = None
    for number, line in _logical_lines(text):
        head = _RULE_HEAD.match(line)
        if _HEADER.match(line) or (_COMMENT_LINE.match(line) and not _is_pound_rule(head)):
            continue
        try:
            if head:
                parent = _label(head["parent"][1:-1] if re.fullmatch(r"\(.+\)", head["parent"]) else head["parent"])
            elif not (parent and line.lstrip().startswith("|")):
                cause = "a rule needs one label, an arrow, and what the label is made of, as in S -> NP VP"
                raise InputError(cause, source, number, len(line) - len(line.lstrip()) + 1)
            start = head.end() if head else line.index("|") + 1
            alternatives += list(_alternatives(parent, line, start, parents, source, number))
            limits.RULES.check(len(alternatives))
        except InputError as error:
            errors.append(type(error)(error.cause, source, number, error.column))
            if len(errors) >= 1_000 or len(alternatives) > limits.RULES.most:
                break
    grammar, notices = _settle(alternatives, source)
    return grammar, notices, errors


def _is_pound_rule(head: re.Match[str] | None) -> bool:
    return bool(head and head["parent"] == "#")


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines that are not empty; one that ends in a spaced backslash or bar goes on in the next."""
    held: list[str] = []
    for number, line in enumerate([*text.removeprefix("\ufeff").splitlines(), ""], 1):
        if line.rstrip().endswith((" \\", " |")) and not _COMMENT_LINE.match(line):
            held.append(line.rstrip().removesuffix("\\"))
        elif held or line.strip():
            yield number - len(held), " ".join([*held, line])
            held = []


def _alternatives(
    parent: str, line: str, start: int, parents: set[str], source: str | None, number: int
) -> Iterator[_Alternative]:
    if line[start:].strip() == parent and not any(map(str.isalnum, parent)):  # Punctuation is its own tag: . -> .
        yield _Alternative(parent, [ANY_WORD])
        return
    current = _Alternative(parent)
    for kind, value, offset in chain(_tokens(line, start, parents), [("bar", "", len(line.rstrip()))]):
        if kind == "bar":
            if not current.symbols:
                cause = f"a rule for {parent} is empty, and a chart has no cell for a phrase without words"
                raise InputError(cause, source, number, offset + 1)
            yield current
            current = _Alternative(parent)
        elif kind == "symbol" and re.search(ARROW, value):
            raise InputError("a second arrow: put each rule on a line of its own", source, number, offset + 1)
        elif kind != "symbol" or value not in _EMPTY_STRING:
            current.symbols.append(ANY_WORD if kind == "word" else _label(value))
            limits.CHILDREN.check(len(current.symbols))


def _tokens(line: str, start: int, parents: set[str]) -> Iterator[tuple[str, str, int]]:
    for token in _TOKEN.finditer(line, start):
        kind = token.lastgroup or ""
        value = token[kind]
        # The Penn Treebank's tag # is told from a comment by the labels that follow it.
        if kind == "comment" or (
            value == "#" and kind == "symbol" and _is_remark(line[token.end() : token.end() + 200], parents)
        ):
            return
        if kind == "symbol" and "|" in value and value not in parents and "|<" not in value:
            pieces = re.split(r"(\|)", value)
            yield from (("bar" if piece == "|" else _kind(piece), piece, token.start()) for piece in pieces)
        elif kind != "weight":
            yield kind, value, token.start()


def _kind(piece: str) -> str:
    return "word" if len(piece) > 2 and piece[0] == piece[-1] in "'\"" else "symbol"


def _is_remark(rest: str, parents: set[str]) -> bool:
    return any(word != word.upper() and word not in parents for word in rest.partition("|")[0].split())


def _label(text: str) -> str:
    TOKEN_CHARACTERS.check(len(text))
    return escape_brackets(unicodedata.normalize("NFC", text))


def _settle(alternatives: list[_Alternative], source: str | None) -> tuple[Grammar, list[Notice]]:
    """A symbol with no rule of its own is an unquoted word if it has no capitals, as in N -> dog, and else a tag."""
    parents = {alternative.parent for alternative in alternatives}
    undefined = {symbol for each in alternatives for symbol in each.symbols} - parents - {ANY_WORD}
    has_capital_labels = any(parent != parent.lower() for parent in parents)
    words = {symbol for symbol in undefined if has_capital_labels and symbol.islower()}
    # Beside unquoted words, Mary in NP -> Mary | dogs is one too.
    in_phrases = {symbol for each in alternatives if len(each.symbols) > 1 for symbol in each.symbols}
    lexicon = {each.parent for each in alternatives if len(each.symbols) == 1 and each.symbols[0] in words}
    words |= _capitalised_words(alternatives, undefined - in_phrases, lexicon, bool(words))
    rules = {Rule(each.parent, tuple(ANY_WORD if s in words else s for s in each.symbols)) for each in alternatives}
    tags = undefined - words
    notices = [
        Notice(f"read as {role}, as they have no rule of their own: {_listed(sorted(symbols))}", source)
        for symbols, role in ((tags, "tags"), (words, "words"))
        if symbols
    ]
    return Grammar(frozenset(rules | {Rule(tag, (ANY_WORD,)) for tag in tags})), notices


def _capitalised_words(
    alternatives: list[_Alternative], candidates: set[str], lexicon: set[str], has_words: bool
) -> set[str]:
    return {
        symbol
        for each in alternatives
        if (symbol := each.symbols[0]) in candidates
        and (each.parent in lexicon or (has_words and (symbol != symbol.upper() or symbol == "I")))
    }


def _listed(symbols: list[str]) -> str:
    more = f" and {len(symbols) - 8:,} more" if len(symbols) > 8 else ""
    return f"{' '.join(symbols[:8])}{more}"
