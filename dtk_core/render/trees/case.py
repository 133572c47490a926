"""One sentence of an error analysis: what went wrong in words, and its two trees with their differences."""

from collections.abc import Callable
from typing import NamedTuple

from dtk_core.decoding.diagnosis import Cause
from dtk_core.experiments.reconstruction.breakdown import NO_PARSE
from dtk_core.experiments.reconstruction.results import Result
from dtk_core.experiments.review.findings import Case
from dtk_core.render.svg import Figure
from dtk_core.render.trees.comparison import Comparison, compare, node_places
from dtk_core.render.trees.tree_svg import Look, tree_svg
from dtk_core.trees.tree import Tree

Stretch = tuple[int, int]
_LOST = Look(tone="orange", badge="!", tooltip="lost here")
_OTHER_WORD = Look(tone="red", badge="✗", tooltip="not in the other sentence")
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
        words = _quoted(case.expected, range(found.start, found.end))
        lost = f"{found.rule or 'the right tree'} was lost over {words}{', and no tree came' * (not case.found)}."
        text = found.explanation if found.cause is Cause.NOT_IN_VOCABULARY else f"{lost} {found.explanation}"
        lines.append(Line(found.cause.description, text, (found.start, found.end)))
    elif case.found is None:
        lines.append(Line(NO_PARSE, "no tree came for this sentence."))
    for ours, theirs in case.word_changes:
        wanted, given = _quoted(case.expected, ours), _quoted(case.found or case.expected, theirs)
        text = f"{wanted} came back as {given}" if ours and theirs else f"{wanted} is missing" if ours else ""
        lines.append(Line("Words", f"{text or f'{given} is extra'}.", (ours.start, ours.stop) if ours else None))
    for repair in case.repairs:
        cost = f" ({repair.brackets} brackets)" if repair.brackets > 1 else ""
        lines.append(Line(repair.kind.description, f"{repair.edit}{cost}.", (repair.start, repair.end)))
    return lines


def case_figures(case: Case, sides: tuple[str, str], around: Stretch | None = None) -> tuple[list[Figure], str]:
    """The trees that there are, and what their marks mean. `around` narrows both to one error's words."""
    trees = [tree for tree in (case.expected, case.found) if tree]
    lost = case.lost
    if case.found and case.word_changes:
        return _with_other_words(case, case.found, sides)
    if around:
        trees, place_of = _close_up(trees, around)
        lost = lost and (place_of(lost[0]), place_of(lost[1]))
    if len(trees) == 1:
        (tree,) = trees
        covering = [at for at, (_, a, b) in enumerate(tree.spans()) if lost and a <= lost[0] < lost[1] <= b]
        looks = {node_places(tree)[at]: _LOST for at in covering[-1:]}
        return [tree_svg(tree, looks, f"{sides[0]} tree", align_words=False)], "! lost here" * bool(looks)
    return _marked_pair(trees, compare(*trees), sides)


def _quoted(tree: Tree, places: range) -> str:
    words = tree.words[places.start : places.stop]
    return f"“{' '.join(words if len(words) <= 7 else (*words[:3], '…', *words[-3:]))}”"


def _with_other_words(case: Case, found: Tree, sides: tuple[str, str]) -> tuple[list[Figure], str]:
    """Whole, as their words do not line up. Phrases are compared only where the numbers of words agree."""
    trees = [case.expected, found]
    marks = compare(case.expected, found.with_words(case.expected.words) if found.width == trees[0].width else None)
    looks = []
    for side, tree in enumerate(trees):
        words = [place for place, part in enumerate(tree.walk()) if isinstance(part, str)]
        looks.append({**marks[side], **{words[at]: _OTHER_WORD for change in case.word_changes for at in change[side]}})
    figures, legend = _marked_pair(trees, Comparison(*looks), sides)
    return figures, "  ·  ".join(filter(None, [f"{_OTHER_WORD.badge} {_OTHER_WORD.tooltip}", legend]))


def _marked_pair(trees: list[Tree], marks: Comparison, sides: tuple[str, str]) -> tuple[list[Figure], str]:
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
