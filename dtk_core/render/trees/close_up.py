"""Trees over the same words, cut down to the words of one error."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from dtk_core.render.trees.comparison import node_places
from dtk_core.render.trees.tree_layout import Look, Looks
from dtk_core.trees.dependencies.tokens import ROOT, Token, Tokens
from dtk_core.trees.tree import Span, Tree

Stretch = tuple[int, int]
_IN_A_ROW = 3


class _Part(NamedTuple):
    tree: Tree | str
    looks: list[Look | None]
    """In the order of `Tree.walk`."""
    matters: bool


def close_up(marked: Sequence[tuple[Tree, Looks]], around: Stretch) -> list[tuple[Tree, Looks]]:
    """The smallest phrase of every tree around these words and the marked nodes. The rest shows only its words."""
    spans = [dict(zip(node_places(tree), tree.spans(), strict=True)) for tree, _ in marked]
    needed = [around, *(own[place][1:] for own, (_, looks) in zip(spans, marked, strict=True) for place in looks)]
    start, end = min(a for a, _ in needed), max(b for _, b in needed)
    shared = set.intersection(*({span[1:] for span in own.values()} for own in spans))
    holding = {(a, b) for a, b in shared if a <= start and end <= b}
    top = min(holding - {around} or holding, key=lambda span: span[1] - span[0])
    return [_cut(own, looks, top, around) for own, (_, looks) in zip(spans, marked, strict=True)]


def arcs_close_up(sentences: Sequence[Tokens], word: int) -> tuple[list[Tokens], int]:
    """The word and its heads, with their neighbours, and no arc but the word's. Also gives the word's new place."""
    ends = {word, *(tokens[word].head for tokens in sentences)} - {ROOT}
    near = {place + step for place in ends for step in (-1, 0, 1)}
    # Of the other words, the first of each stretch stays, to stand for it.
    kept = [place for place in range(len(sentences[0])) if place in near or place - 1 in near or place == 0]
    new = {ROOT: ROOT} | {place: at for at, place in enumerate(kept) if place in near}

    def cut(tokens: Tokens) -> Tokens:
        return tuple(
            tokens[place]._replace(head=new[tokens[word].head] if place == word else at)
            if place in near
            else Token("…", "", at, "")
            for at, place in enumerate(kept)
        )

    return list(map(cut, sentences)), new[word]


def _cut(spans: Mapping[int, Span], looks: Looks, top: Stretch, around: Stretch) -> tuple[Tree, Looks]:
    """Goes through the nodes backwards, so that a node's children are ready before it."""
    first = next(place for place, span in spans.items() if span[1:] == top)
    last = first + spans[first].node.size
    ready: list[_Part] = []
    for place in reversed([place for place in spans if first <= place < last]):
        node, start, end = spans[place]
        parts = [ready.pop() if isinstance(child, Tree) else _Part(child, [None], False) for child in node.children]
        is_around = start <= around[0] and around[1] <= end and (start, end) != around
        matters = place in looks or (start < around[1] and around[0] < end)
        if place == first or place in looks or is_around or any(any(it.looks) for it in parts):
            parts = _thinned(parts)
        else:
            parts = [_Part(_shortened(node.words), [None], False)]
        own = [looks.get(place), *(look for part in parts for look in part.looks)]
        ready.append(_Part(Tree(node.label, [part.tree for part in parts]), own, matters or any(own)))
    tree, own, _ = ready[0]
    assert isinstance(tree, Tree)
    return tree, {place: look for place, look in enumerate(own) if look}


def _thinned(parts: list[_Part]) -> list[_Part]:
    """A long row of sisters that do not matter keeps only its two ends."""
    kept: list[_Part] = []
    for matters, group in groupby(parts, lambda part: part.matters):
        row = list(group)
        kept += (
            row if matters or len(row) <= _IN_A_ROW else [row[0], _Part(Tree("…", ["…"]), [None, None], False), row[-1]]
        )
    return kept


def _shortened(words: Sequence[str]) -> str:
    return " ".join(words if len(words) <= _IN_A_ROW else (words[0], "…", words[-1]))
