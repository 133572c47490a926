"""Finds the rules in a text, without the numbering, list brackets and comments around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

ARROW = r"(?:-->|[-–—]>|==?>|::=|[→⟶⇒➔➝\uf0e0]|\$?\\(?:rightarrow|to)\b\$?)"
"""U+F0E0 is what Word makes of a typed -->."""
NUMBER = r"-?(?:\d{1,20}(?:[.,/]\d{1,30})?|\.\d{1,30})(?:[eE][-+]?\d{1,3})?%?"

# The lazy parent lets -LRB-->… and S-->… both come out right.
_HEAD = re.compile(
    rf"\s*+(?P<parent>\([^\s()]++\)|-[A-Z]++-(?=->)|\w++\[[^\[\]]{{0,200}}+\]|\S{{1,2000}}?)\s*+(?P<arrow>{ARROW})"
)
_NUMBERING = (
    r"(?:(?i:rule\s*+|[rp])\d{1,6}[.):]?|\d{1,6}(?:\.\d{1,3})?[a-z]?[.):]|(?:[a-z]|[ivx]{1,5})[.)]|\d{1,6}|[-*•])\s++"
    r"|\d{1,6}[.)](?=[A-Z])|\(\w{1,6}\)\s*+(?!-)"
)
_WEIGHT = rf"[\[(]?(?P<weight>{NUMBER})[\])]?[:,;]?\s++"
_LEADS = [re.compile(rf"\s*+{lead}") for lead in (_WEIGHT, f"(?:{_NUMBERING}){_WEIGHT}", f"(?:{_NUMBERING})", "")]
"""What may stand before a rule."""
_COMMENT = re.compile(r"\s*+(?:#|%|//|;;)")
_SCAFFOLD = re.compile(
    r"""\s*+(?:Grammar with \d+ productions.*|>>>.*|```\w*|(?:[\w. =]*+\(?r?(?:"{3}|'{3})\)?)|[\[\]])\s*+$"""
)
_START = re.compile(r"^[ \t]*+%[ \t]*+start[ \t]++(\S+)|^Grammar with \d+ productions \(start state = (\S+)\)", re.M)
_LIST_OPENING = re.compile(rf"""\s*+(?:\w++ = )?\[\s*+(?=[^\s\]]{{1,200}}?\s*+{ARROW}\s*+[^\s\]])""")
_NEXT_RULE = re.compile(rf"(?<=\S)[,;]\s++(?=\S{{1,200}}?\s*+{ARROW})|\s;\s++(?=\w{{1,200}}+\s*+{ARROW})")
_AS_STRING = re.compile(rf"""\s*+(['"])(\w\S{{0,200}}?\s*+{ARROW}.*)\1,?\s*+""")
_PLAIN_RULE = re.compile(r"(\w{1,100}+) (->) [^>→=]*+")
_PLAIN_HEAD = re.compile(rf"""\s*+[^\s'"]{{1,200}}?\s*+{ARROW}""")
_GOES_ON = re.compile(r"[^\\]\\| \|")
_QUOTED = re.compile(r"""'[^'\n]{1,200}'|"[^"\n]{1,200}\"""")


class RuleLine(NamedTuple):
    """`text[start:]` is the right side. A line that is no rule, or goes on from the one before, has no parent."""

    number: int
    text: str
    start: int = 0
    parent: str | None = None
    arrow: str = ""
    weight: str | None = None
    """The number before the rule, which may as well be its place in the list."""


def rule_lines(text: str) -> Iterator[RuleLine]:
    in_list = False
    for number, line in _logical_lines(text):
        if not in_list and (plain := _PLAIN_RULE.fullmatch(line)):  # A counted grammar has thousands of these.
            yield RuleLine(number, line, plain.end(2), plain[1], plain[2])
            continue
        if _SCAFFOLD.match(line) or (_COMMENT.match(line) and _headed(number, line).parent != "#"):
            in_list = line.strip() == "[" or (in_list and line.strip() != "]")
            continue
        if opening := _LIST_OPENING.match(line):
            in_list, line = True, " " * opening.end() + line[opening.end() :]
        if in_list:
            unquoted = _QUOTED.sub("", line)
            in_list = not (line.rstrip().endswith("]") and unquoted.count("]") > unquoted.count("["))
            line = line.rstrip().removesuffix("," if in_list else "]")
        for rule in _rules_of(line):
            string = _AS_STRING.fullmatch(rule)
            yield _headed(number, " " * string.start(2) + string[2] if string else rule)


def start_symbol(text: str) -> str | None:
    """The one that `%start S`, or nltk's heading, names."""
    found = _START.search(text.removeprefix("\ufeff"))
    return (found[1] or found[2]) if found else None


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines that are not empty; one that ends in a backslash or a spaced bar goes on in the next."""
    held: list[str] = []
    for number, line in enumerate([*text.removeprefix("\ufeff").splitlines(), ""], 1):
        if held and held[-1].endswith("|") and _PLAIN_HEAD.match(line):  # The bar began an empty alternative.
            yield number - len(held), " ".join(held)
            held = []
        if _GOES_ON.search(line.rstrip()[-2:]) and not _COMMENT.match(line):
            held.append(line.rstrip().removesuffix("\\"))
        elif held or line.strip():
            yield number - len(held), " ".join([*held, line])
            held = []


def _rules_of(line: str) -> list[str]:
    """A comma or a semicolon may stand between rules, unless a comment has begun."""
    comment = re.search(r"\s(?:##|//|#\s*+[a-z])", line)
    end = comment.start() if comment else len(line)
    *others, last = _NEXT_RULE.split(line[:end])
    return [*others, last + line[end:]]


def _headed(number: int, line: str) -> RuleLine:
    for lead in _LEADS:
        before = lead.match(line)
        head = before and _HEAD.match(line, before.end())
        if before and head and not (before[0].strip() and re.match(ARROW, line[before.end() :])):
            return RuleLine(number, line, head.end(), head["parent"], head["arrow"], before.groupdict().get("weight"))
    return RuleLine(number, line)
