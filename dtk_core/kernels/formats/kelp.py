"""Reads the notation of KeLP, the kernel library of the paper's authors: its trees, and its data sets.

A tree is `(SYNT##root(POS##VBZ(LEX##be::v)))`. A data set has an example on each line: its classes, then its
representations, of which the trees stand between `|BT:name|` and `|ET|`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from dtk_core.base import limits
from dtk_core.base.errors import InputError
from dtk_core.kernels.marked import NULL, MarkedTree, Node, Word

_TOKEN = re.compile(r"[()]|[^()\s]+(?:\s+[^()\s]+)*")
_TYPED_TREE = re.compile(r"\s*\(\s*(?:SYNT|POS|LEX|COMP|NOTYPE)##")
_TREE_FIELD = re.compile(r"\|BT(?::([^|\s]*))?\|(.*?)(\|ET\||(?=(\|BT[:|]))|$)")
_FIELD_START = re.compile(r"\|B[A-Z]+[:|]|\|<\|")
_COMPOUND = re.compile(r"([^<]*)<(.*?::[^,]*|,::,),(.*::.*)>")
_ESCAPES = {"_comma_": ",", "_oang_": "<", "_cang_": ">"}


class KelpExample(NamedTuple):
    classes: tuple[str, ...]
    tree: MarkedTree


class TreeField(NamedTuple):
    classes: tuple[str, ...]
    text: str
    line: int
    column: int


def is_kelp_tree(text: str) -> bool:
    return bool(_TYPED_TREE.match(text))


def is_kelp_dataset(text: str) -> bool:
    return bool(re.search(r"\|BT[:|]", text))


def read_kelp_tree(text: str, source: str | None = None, line: int | None = None, column: int = 1) -> MarkedTree:
    """`line` and `column` say where the text starts in its source."""
    nodes: list[Node] = []
    children: list[list[int]] = []
    open_nodes: list[int] = []
    needs_label = False

    def fault(cause: str, offset: int) -> InputError:
        above, _, before = text[:offset].rpartition("\n")
        lines_down = text.count("\n", 0, offset)
        place = len(before) + (1 if above or lines_down else column)
        return InputError(cause, source, (line or 1) + lines_down, place)

    for token in _TOKEN.finditer(text):
        if nodes and not open_nodes:
            raise fault("the tree has ended, but more follows", token.start())
        if token[0] in "()" and needs_label:
            raise fault("a label is missing after (", token.start())
        if token[0] == "(":
            needs_label = True
        elif not (needs_label or open_nodes):
            raise fault("a tree must start with (", token.start())
        elif token[0] == ")":
            open_nodes.pop()
        else:
            # Within a node, text after the label is its leaves, as in `(POS##NN LEX##dog::n)`.
            for label in token[0].split():
                if (node := _node(label)) is None:
                    raise fault(
                        f"{label[:60]} is not of the form COMP##relation<head::pos,modifier::pos>", token.start()
                    )
                if open_nodes:
                    children[open_nodes[-1]].append(len(nodes))
                if needs_label:
                    open_nodes.append(len(nodes))
                nodes.append(node)
                children.append([])
                needs_label = False
            limits.NODES.check(len(nodes), source, line)
    if open_nodes or needs_label or not nodes:
        raise fault("a closing ) is missing" if text.strip() else "there is no tree", len(text.rstrip()))
    return MarkedTree(
        tuple(
            node._replace(children=tuple(below)) if below else node for node, below in zip(nodes, children, strict=True)
        )
    )


def read_kelp_trees(text: str, source: str | None = None) -> list[MarkedTree]:
    """A tree from each line."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    limits.ROWS.check(len(lines), source)
    return [read_kelp_tree(line, source, number) for number, line in lines]


def read_kelp_dataset(text: str, representation: str | None = None, source: str | None = None) -> list[KelpExample]:
    """The tree of this name from each line. The name may be left out where lines have only one tree."""
    return [
        KelpExample(field.classes, read_kelp_tree(field.text, source, field.line, field.column))
        for field in chosen_fields(text, representation, source)
    ]


def chosen_fields(text: str, representation: str | None, source: str | None) -> Iterator[TreeField]:
    """Each line's tree, as it is written."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    limits.ROWS.check(len(lines), source)
    for number, line in lines:
        fields = tree_fields(line)
        if not fields and line.lstrip().startswith("#"):
            continue
        if not fields:
            raise InputError("there is no tree between |BT:name| and |ET|", source, number)
        if representation is None and len(fields) > 1:
            cause = f"choose which representation to use: {', '.join(fields)}; this line has {len(fields)} trees"
            raise InputError(cause, source, number)
        field = next(iter(fields.values())) if representation is None else fields.get(representation)
        if field is None:
            raise InputError(f"has no representation {representation!r}, only {', '.join(fields)}", source, number)
        if not (field[3] or field[4]):
            raise InputError("the closing |ET| is missing", source, number, len(line))
        classes = tuple(_FIELD_START.split(line, maxsplit=1)[0].split())
        yield TreeField(classes, field[2], number, field.start(2) + 1)


def tree_fields(line: str) -> dict[str, re.Match[str]]:
    """By name. Trees that share a name or have none, as in a pair, are numbered: t:1 and t:2, or 1 and 2."""
    by_name: dict[str, list[re.Match[str]]] = {}
    for field in _TREE_FIELD.finditer(line):
        by_name.setdefault(field[1] or "", []).append(field)
    return {
        name if name and len(fields) == 1 else f"{name}:{place}".lstrip(":"): field
        for name, fields in by_name.items()
        for place, field in enumerate(fields, 1)
    }


@lru_cache(maxsize=50_000)
def _node(label: str) -> Node | None:
    kind, typed, text = label.partition("##")
    if not typed:
        kind, text = "LEX" if "::" in label else "", label
    if kind == "LEX":
        return Node("word", text, head=_word(text))
    if kind != "COMP":
        return Node("tag" if kind == "POS" else "phrase", text)
    if not (parts := _COMPOUND.fullmatch(text[:1000])):
        return None
    head, modifier = (_word(re.sub("|".join(_ESCAPES), lambda name: _ESCAPES[name[0]], parts[i])) for i in (2, 3))
    return Node(
        "phrase", text, (), head, None if modifier.lemma == modifier.pos == NULL else modifier, "comp", parts[1]
    )


def _word(text: str) -> Word:
    lemma, _, pos = text.partition("::")
    return Word(lemma, pos)
