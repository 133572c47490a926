"""A tree beside its reconstruction."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from dtk_core.render.trees.arcs import arcs_svg
from dtk_core.render.trees.comparison import Comparison, compare, pieces_as_tree
from dtk_core.render.trees.latex import dependency
from dtk_core.render.trees.tree_graphviz import tree_graph
from dtk_core.render.trees.tree_svg import Look
from dtk_core.scenes.blocks import Block, Picture, SideBySide, caption, tree_picture
from dtk_core.trees.dependencies.attachment import score_attachment
from dtk_core.trees.dependencies.mapping import is_dependency_tree, tokens_of
from dtk_core.trees.tree import Span, Tree


def pieces_blocks(pieces: Sequence[Span], key: str) -> Iterator[Block]:
    if pieces:
        tree, looks = pieces_as_tree(pieces)
        yield tree_picture(tree, key, looks, "The best pieces found")


def comparison_blocks(
    original: Tree | None, reconstructed: Tree | None, key: str, pieces: Sequence[Span] = (), is_sum: bool = False
) -> Iterator[Block]:
    if is_sum:
        yield SideBySide([_panel(span.node, (), f"Tree {n}", key, f"tree-{n}") for n, span in enumerate(pieces, 1)])
        return
    trees = [tree for tree in (original, reconstructed) if tree]
    # Trees over other numbers of words cannot be laid over each other.
    is_aligned = len({tree.width for tree in trees}) == 1
    if is_aligned and all(map(is_dependency_tree, trees)):
        yield from _arcs(original, reconstructed, key)
    marks = compare(original, reconstructed) if original and is_aligned else Comparison({}, {})
    sides = {
        "gold": ("Gold", original, marks.original),
        "decoded": ("Decoded", reconstructed, marks.reconstructed),
    }
    if pieces and not reconstructed:
        sides["pieces"] = ("No parse: the best pieces", *pieces_as_tree(pieces))
    yield SideBySide(
        [_panel(tree, tuple(looks.items()), title, key, side) for side, (title, tree, looks) in sides.items() if tree]
    )
    if marks.legend:
        yield caption(f"Marks: {marks.legend}", centred=True)


def _arcs(original: Tree | None, reconstructed: Tree | None, key: str) -> Iterator[Block]:
    """One row of arcs where the two trees agree, and otherwise one for each."""
    both = [tokens_of(tree) for tree in (original, reconstructed) if tree]
    wrong = {place: "red" for place, pair in enumerate(zip(*both, strict=True)) if pair[0][2:4] != pair[-1][2:4]}
    rows = zip(("Gold arcs", "Decoded arcs"), both, strict=False) if wrong else [("Arcs", both[0])]
    for title, tokens in rows:
        yield Picture(
            arcs_svg(tokens, wrong),
            f"{key}-{title.lower().replace(' ', '-')}",
            "arcs",
            dependency(tokens),
            heading=title,
            zoom=1.1,
        )
    if original:
        found = score_attachment(original, reconstructed)
        yield caption(
            f"{found.uas:.0%} of words have the right head (UAS), and {found.las:.0%} the right relation too (LAS). "
            + "Red arcs differ. " * bool(wrong)
            + "The vector holds the arcs as the tree below.",
            centred=True,
        )


@lru_cache(64)
def _panel(tree: Tree, marks: tuple[tuple[int, Look], ...], title: str, key: str, side: str) -> Picture:
    looks = dict(marks)
    dot = tree_graph(tree, looks).source
    return tree_picture(
        tree, f"{key}-{side}", looks, f"{title} tree", name=f"{side}-tree", dot=dot, heading=title, zoom=1.1
    )
