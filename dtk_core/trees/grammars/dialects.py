"""Ways of writing a grammar that only its whole text gives away. Each is rewritten line by line in the usual way."""

import re
from collections.abc import Iterator

from dtk_core.trees.grammars.rule_expansion import EMPTY_SIGNS
from dtk_core.trees.grammars.rule_lines import ARROW, NUMBER, rule_lines

_COMMENT = re.compile(r"\s*+(?:#|%|//|$)")
_WEIGHT_FIRST = re.compile(rf"\s*+(?P<weight>{NUMBER})\s++(?P<parent>[^\s(\[]\S*+)\s++(?P<right>\S.*?)(?:\s#\s.*)?")
_LABEL_FIRST = re.compile(rf"(?P<parent>[^\s(\[]\S*+) *+\t++(?P<right>\S.*?)(?:\t++(?P<weight>{NUMBER}))?")
_AFTER_HASH = re.compile(r"(?<=\s)#[ \t]*+([01]|[01]?\.\d{1,30}|\d(?:\.\d{1,30})?[eE]-\d{1,3})[ \t]*+(?=\||$)")
_START = re.compile(rf"\s*+(?:(?i:start(?: symbol)?)\s*+[:= ]\s*+)?(\w[^\s;]*+)(?:\s*+;?\s*+\[?{NUMBER}\]?)?\s*+;?\s*+")
_LETTER = re.compile(r"[A-Z](?:_?\d|[₀-₉'′])?")
_WEIGHT = re.compile(rf"\s*+\[{NUMBER}\]\s*+$|\s++(?:\({NUMBER}\)|\d?\.\d++)\s*+$")
_MOST_COLUMNS = 4
_LONGEST_LINE = 2_000

RUN_TOGETHER = "each letter was read as one symbol, as in aSb, since every label is one letter"


def in_usual_form(text: str) -> tuple[str, list[str]]:
    """With as many lines as before, and what the user should be told."""
    lines = _with_start(_with_hashes_as_weights(with_arrows(text).splitlines()))
    spaced = _with_letters_apart(lines)
    return "\n".join(spaced), [RUN_TOGETHER] * (spaced != lines)


def with_arrows(text: str) -> str:
    """Columns with no arrow: a weight, a label and its right side; or with tabs, and the weight last."""
    lines = [line.rstrip() for line in text.removeprefix("\ufeff").splitlines()]
    rows = {number: line for number, line in enumerate(lines) if not _COMMENT.match(line)}
    if any(len(row) > _LONGEST_LINE or row.count("\t") > _MOST_COLUMNS for row in rows.values()):
        return text
    for pattern in (_WEIGHT_FIRST, _LABEL_FIRST):
        if not all(pattern.fullmatch(row) and not re.search(ARROW, row) for row in rows.values()):
            continue
        found = {number: match for number, row in rows.items() if (match := pattern.fullmatch(row))}
        parents = {match["parent"] for match in found.values()}
        used = {symbol for match in found.values() for symbol in match["right"].split() if symbol != match["parent"]}
        # Numbered sentences have this shape too, but they do not name each other.
        if parents and 2 * len(parents & used) >= len(parents):
            for number, match in found.items():
                weight = f" [{match['weight']}]" if match["weight"] else ""
                lines[number] = f"{match['parent']} -> {' '.join(match['right'].split())}{weight}"
            return "\n".join(lines)
    return text


def _with_hashes_as_weights(lines: list[str]) -> list[str]:
    """S -> NP VP # 0.5. Whole numbers alone are comments, as they may count or number the rules."""
    numbers = [float(number) for line in lines if not _COMMENT.match(line) for number in _AFTER_HASH.findall(line)]
    rules = sum(not _COMMENT.match(line) for line in lines)
    if 2 * len(numbers) <= rules or max(numbers) > 1:
        return lines
    return [line if _COMMENT.match(line) else _AFTER_HASH.sub(r"[\1] ", line) for line in lines]


def _with_start(lines: list[str]) -> list[str]:
    first = next((number for number, line in enumerate(lines) if not _COMMENT.match(line)), None)
    named = first is not None and len(lines[first]) < _LONGEST_LINE and _START.fullmatch(lines[first])
    if first is not None and named and any(line.parent == named[1] for line in rule_lines("\n".join(lines))):
        return [*lines[:first], f"%start {named[1]}", *lines[first + 1 :]]
    return lines


def _with_letters_apart(lines: list[str]) -> list[str]:
    """S → aSb | AB, as automata courses write it."""
    rules = []
    for rule in rule_lines("\n".join(lines)):
        if not (rule.parent and _LETTER.fullmatch(rule.parent)) or rule.text != lines[rule.number - 1]:
            return lines
        rules.append(rule)
    parents = {rule.parent or "" for rule in rules}
    if any(len(line) > _LONGEST_LINE for line in lines):
        return lines
    # S1 is a label only if it has a rule, as 0S1 shows.
    label = "|".join([*sorted(parents, key=len, reverse=True), "[A-Z]"])
    ways = [_WEIGHT.sub("", way).split() for rule in rules for way in _ways(rule.text[rule.start :])]
    chunks = {chunk for way in ways for chunk in way} - parents
    joined = [chunk for chunk in chunks if (letters := re.findall(label, chunk)) and parents.issuperset(letters)]
    if any(len(way) > 1 for way in ways):  # Then Sam is a word, and NP a tag.
        joined = [chunk for chunk in joined if re.match(r"[a-z\d]+[A-Z]", chunk)]
    if not any(chunk[-1] not in "*+?" for chunk in joined) or any(chunk[0] in "'\"" for chunk in chunks):
        return lines
    spaced = list(lines)
    for rule in rules:
        right = " | ".join(" ".join(_letters(way, label)) for way in _ways(rule.text[rule.start :]))
        spaced[rule.number - 1] = f"{rule.text[: rule.start]} {right}"
    return spaced


def _ways(right: str) -> list[str]:
    return re.split(r"\s(?:##|//|# [a-z]{2})", right)[0].split("|")


def _letters(way: str, label: str) -> Iterator[str]:
    bare = _WEIGHT.sub("", way)
    for symbol in re.findall(rf"{label}|\\?(?:var)?epsilon|\beps\b|\bid\b|\S", bare):
        yield symbol if _LETTER.fullmatch(symbol) or symbol in EMPTY_SIGNS else f'"{symbol}"'
    yield way[len(bare) :].strip()
