"""How often a treebank uses each rule and each tagged word, or how likely a written grammar says they are."""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from dtk_core.base.errors import InputError
from dtk_core.trees.tree import Tree

WORD_MARK = " "
"""Stands before a child that is a word. No label can begin so, as labels hold no spaces."""
AT_ROOT = ""
ANYWHERE = " "
Use = tuple[str, str, tuple[str, ...]]
"""The label above the node (or `AT_ROOT`, or `ANYWHERE` if it is not known), the node's label, and its children."""

_OPENING = "#: "
_LINE = re.compile(rf"^{_OPENING}(?:rule counts (\d+)((?:, \w+)*)|(\[.*))[ \t\r]*$", re.MULTILINE)
_VERSION = 1
_SWITCHES = {"written": "is_written", "builtin": "with_builtin"}


@dataclass(frozen=True, eq=False, repr=False)
class RuleCounts:
    uses: Mapping[Use, float] = field(default_factory=dict)
    is_written: bool = False
    """Whether the numbers are a grammar's own probabilities, which need no smoothing."""
    with_builtin: bool = False
    """Whether the built-in counts belong to them too. Those are read only when a decoder needs them."""

    def __add__(self, other: RuleCounts) -> RuleCounts:
        if not (self and other):
            return self or other
        uses = Counter(self.uses)
        uses.update(other.uses)
        return RuleCounts(uses, self.is_written and other.is_written, self.with_builtin or other.with_builtin)

    def __bool__(self) -> bool:
        return bool(self.uses) or self.with_builtin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RuleCounts) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode("utf-8", "replace")).hexdigest()

    @property
    def text(self) -> str:
        """Comment lines, which can follow the rules in a grammar's file: a line for each label under each label."""
        if not self:
            return ""
        rows: dict[tuple[str, str], list[list[float | str]]] = defaultdict(list)
        for (above, label, children), count in sorted(self.uses.items()):
            rows[above, label].append([count, *children])
        head = f"rule counts {_VERSION}" + "".join(f", {word}" for word, it in _SWITCHES.items() if getattr(self, it))
        lines = (json.dumps([*place, *row], separators=(",", ":")) for place, row in rows.items())
        return "".join(f"{_OPENING}{line}\n" for line in (head, *lines))


def uses_in(tree: Tree) -> Iterator[Use]:
    pending = [(AT_ROOT, tree)]
    for above, node in pending:
        yield above, node.label, tuple([WORD_MARK + it if isinstance(it, str) else it.label for it in node.children])
        pending += [(node.label, child) for child in node.children if isinstance(child, Tree)]


def split_off_counts(text: str, source: str | None = None) -> tuple[str, RuleCounts | None]:
    """A grammar's text with the lines of `RuleCounts.text` left empty, and the counts if it has such lines."""
    found = list(_LINE.finditer(text))
    if not found or not found[0][1]:
        return text, None
    if found[0][1] != str(_VERSION):
        raise InputError("its rule counts were saved by a newer version of this program", source)
    uses: dict[Use, float] = {}
    for line in found[1:]:
        try:
            above, label, *rows = json.loads(line[3] or "")
            for count, *children in rows:
                if not (0 < count < 1e15 and children and "".join([above, label, *children])):
                    raise ValueError(count)
                uses[above, label, tuple(children)] = count
        except (ValueError, TypeError, RecursionError) as error:
            number = text.count("\n", 0, line.start()) + 1
            raise InputError("this line of rule counts is damaged", source, number) from error
    switches = {name: word in found[0][2].split(", ") for word, name in _SWITCHES.items()}
    return _LINE.sub("", text), RuleCounts(uses, **switches)
