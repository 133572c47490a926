"""One sentence of an error analysis: what went wrong in words, and its two trees with their differences."""

from collections.abc import Callable
from typing import NamedTuple

from dtk_core.experiments.reconstruction.breakdown import NO_PARSE
from dtk_core.experiments.reconstruction.results import Result
from dtk_core.experiments.review.findings import Case
from dtk_core.render.svg import Figure
from dtk_core.render.trees.comparison import compare, node_places
from dtk_core.render.trees.tree_svg import Look, tree_svg
from dtk_core.trees.tree import Tree

Stretch = tuple[int, int]
_LOST = Look(tone="orange", badge="!", tooltip="lost here")
_WORDS_UNDER_A_FOLD = 3


class Line(NamedTuple):
    heading: str
    text: str
    stretch: Stretch | None = None
    """The words that it is about."""


def verdict_lines(result: Result, case: Case) -> list[Line]:
    if result.exact:
        return [Line("Exact", "the two trees are the same.")]
    lines = []
    if found := result.diagnosis:
        covered = case.expected.words[found.start : found.end]
        words = " ".join(covered if len(covered) <= 7 else (*covered[:3], "…", *covered[-3:]))
        lost = f"{found.rule or 'the right tree'} was lost over “{words}”{', and no tree came' * (not case.found)}."
        lines.append(Line(found.cause.description, f"{lost} {found.explanation}", (found.start, found.end)))
    elif case.found is None:
        lines.append(Line(NO_PARSE, "no tree came for this sentence."))
    for repair in case.repairs:
        cost = f" ({repair.brackets} brackets)" if repair.brackets > 1 else ""
        lines.append(Line(repair.kind.description, f"{repair.edit}{cost}.", (repair.start, repair.end)))
    return lines


def case_figures(case: Case, sides: tuple[str, str], around: Stretch | None = None) -> tuple[list[Figure], str]:
    """The trees that there are, and what their marks mean. `around` narrows both to one error's words."""
    trees = [tree for tree in (case.expected, case.found) if tree]
    lost = case.lost
    if around:
        trees, place_of = _close_up(trees, around)
        lost = lost and (place_of(lost[0]), place_of(lost[1]))
    if len(trees) == 1:
        (tree,) = trees
        covering = [at for at, (_, a, b) in enumerate(tree.spans()) if lost and a <= lost[0] < lost[1] <= b]
        looks = {node_places(tree)[at]: _LOST for at in covering[-1:]}
        return [tree_svg(tree, looks, f"{sides[0]} tree", align_words=False)], "! lost here" * bool(looks)
    marks = compare(*trees)
    drawn = zip(trees, marks, sides, strict=True)
    figures = [tree_svg(tree, looks, f"{side} tree", align_words=False) for tree, looks, side in drawn]
    right, wrong = (f"{side.lower()} tree" for side in sides)
    return figures, marks.legend.replace("original", right).replace("reconstruction", wrong)


def _close_up(trees: list[Tree], around: Stretch) -> tuple[list[Tree], Callable[[int], int]]:
    """The smallest phrase of every tree around these words. Other phrases that all have show only their words.

    Also gives the new place of a boundary between words.
    """
    start, end = around
    shared = set.intersection(*({span[1:] for span in tree.spans()} for tree in trees))
    holding = {(a, b) for a, b in shared if a <= start and end <= b}
    first, last = min(holding - {around} or holding, key=lambda span: span[1] - span[0])
    # A phrase that is only in the wrong place needs no inside.
    is_moved = len(trees) > 1 and len({frozenset(_over(tree, around)[:1]) for tree in trees}) == 1
    folds = {(a, b) for a, b in shared - holding | (shared & {around} if is_moved else set()) if b - a > 1}

    def place_of(boundary: int) -> int:
        return sum(not any(a < at < b for a, b in folds) for at in range(first, boundary))

    return [_folded(_over(tree, (first, last))[0], first, folds) for tree in trees], place_of


def _over(tree: Tree, stretch: Stretch) -> list[Tree]:
    return [node for node, *edges in tree.spans() if tuple(edges) == stretch]


def _folded(tree: Tree, seen: int, folds: set[Stretch]) -> Tree:
    """`seen` is the place of its first word."""

    def count(word: str) -> Tree | str:
        nonlocal seen
        seen += 1
        return word

    def rebuild(node: Tree, parts: list[Tree | str]) -> Tree | str:
        if (seen - node.width, seen) not in folds:
            return Tree(node.label, parts)
        words = node.words if node.width <= _WORDS_UNDER_A_FOLD else (node.words[0], "…", node.words[-1])
        return Tree(node.label, [" ".join(words)])

    folded = tree.fold(count, rebuild)
    assert isinstance(folded, Tree)
    return folded
