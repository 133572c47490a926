"""The right side of a rule, cut into labels, words, brackets, marks and numbers."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from dtk_core.trees.grammars.rule_lines import ARROW, NUMBER, RuleLine
from dtk_core.trees.notations.assembling import Fault

_QUOTED = r"""(?:'[^'\s][^'\n]{0,200}+'|"(?:[^"\s][^"\n]{0,200}+|")")(?![^\s|\[\])},;.*+?])|'\S{1,200}'(?!\S)"""
_VALUE = rf"\s*+(?:(?i:p|prob)\s*+[=:]\s*+)?{NUMBER}\.?\s*+"
_TOKEN = re.compile(
    rf"""(?P<comment>(?<!\S)(?:\#\#|//|\#(?=\w)|%\s++(?=[a-z]++\s++[a-z])).*+)
    | (?P<weight>\[{_VALUE}\] | \({_VALUE}\) | <{_VALUE}> | \{{{_VALUE}\}} | (?:[,;]\s*+|(?<!\S)p=){NUMBER}\s*+(?=\||$))
    | (?P<word>{_QUOTED})
    | (?P<bar>\|)
    | (?P<number>(?<!\S){NUMBER}(?![^\s|]))
    | (?P<mark>(?<=[\])}}'"])[*+?])
    | (?P<open>[(\[{{]) | (?P<close>[)\]}}]) | (?P<comma>,)
    | (?P<symbol>[^\s|(){{}}\[\]]{{1,200}}+\|<[^\s>]*+>
        | (?:[^\s|(){{}}\[\],]|(?<=\d),(?=\d))++(?:\[(?!{_VALUE}\])[^\[\]]{{0,200}}+\])?)""",
    re.VERBOSE,
)
_CHUNK = re.compile(r"\S{1,2001}+")
_JOINED = re.compile(r"""'[^'\s]++'|"[^"\s]++"|[^\s'"|]++""")
_NOT_BARE = re.compile(rf"""^['"#%\[]|^//|[|\\]|{ARROW}|^[εϵ]$|\]$""")


class Token(NamedTuple):
    kind: str
    """A group of `_TOKEN`, or "label" for a symbol that is known to be one."""
    text: str
    offset: int


def can_stand_bare(label: str) -> bool:
    """Any other label would read as something else, and goes in round brackets, which no label holds."""
    return label == "''" or not _NOT_BARE.search(label)


def tokens_of(line: RuleLine, parents: Container[str]) -> Iterator[Token]:
    """Whatever has a rule of its own is a label as it stands, even Adj*, 0.5 or $(."""
    text, position = line.text, line.start
    while token := _TOKEN.search(text, position):
        kind, value, start = token.lastgroup or "", token[0], token.start()
        starts_chunk = start == line.start or text[start - 1].isspace() or text[start - 1] == "|"
        chunk = whole[0] if starts_chunk and (whole := _CHUNK.match(text, start)) else ""
        if kind == "comment" or (value == "#" and _is_remark(text[token.end() : token.end() + 200], parents)):
            return
        if label := _bracketed_label(chunk, parents):
            kind, value, position = "label", label, start + len(chunk)
        elif chunk in parents and chunk != "|" and kind != "word":
            kind, value, position = "label", chunk, start + len(chunk)
        elif joined := _joined(chunk, start, parents):
            yield from joined
            position = start + len(chunk)
            continue
        elif kind == "symbol" and re.search(ARROW, value):
            raise Fault("a second arrow: put each rule on a line of its own", start)
        elif kind == "symbol" and "=?" in value:
            raise Fault("features with variables are not read: write out a rule for each value", start)
        else:
            position = token.end()
        yield Token(kind, value, start)


def _joined(chunk: str, start: int, parents: Container[str]) -> list[Token]:
    """nltk needs no space beside a quoted word, as in 'a'S'b'."""
    pieces = list(_JOINED.finditer(chunk))
    tokens = [Token("word" if piece[0][0] in "'\"" else "label", piece[0], start + piece.start()) for piece in pieces]
    is_whole = len(tokens) > 1 and "".join(token.text for token in tokens) == chunk
    is_known = all(token.kind == "word" or (token.text in parents and token.text[0].isalnum()) for token in tokens)
    return tokens if is_whole and is_known else []


def _bracketed_label(chunk: str, parents: Container[str]) -> str | None:
    """(A|B) and (#) are labels, where (Det) and ('to') are optional parts."""
    if not re.fullmatch(r"\([^()]+\)", chunk):
        return None
    label = chunk[1:-1]
    is_label = chunk in parents or not (can_stand_bare(label) or re.fullmatch(_QUOTED, label))
    return label if is_label else None


def _is_remark(rest: str, parents: Container[str]) -> bool:
    """The Penn Treebank's tag # is told from a comment by the labels that follow it."""
    words = rest.partition("|")[0].split()
    is_note = len(words) == 1 and re.fullmatch(NUMBER, words[0])
    return any((is_note or word != word.upper()) and word not in parents for word in words)
