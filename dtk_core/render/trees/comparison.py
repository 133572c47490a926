"""The marks that set a gold tree against a system's. Each has a sign as well as a colour."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from dtk_core.render.trees.tree_layout import Look, Looks
from dtk_core.trees.scoring.diff import Difference, TreeDiff, diff_trees
from dtk_core.trees.tree import Span, Tree

_RELABELLED = Look(tone="purple", badge="≠", tooltip="same words, other label")
_LOOKS = {
    "missing": Look(tone="orange", badge="−", dashed=True, tooltip="missing from the other tree"),
    "extra": Look(tone="red", badge="+", tooltip="not in the gold tree"),
    "relabelled": _RELABELLED,
    "retagged": _RELABELLED,
}


class Comparison(NamedTuple):
    original: Looks
    reconstructed: Looks

    @property
    def legend(self) -> str:
        """What the signs in use mean; empty where the trees agree."""
        return legend_of({*self.original.values(), *self.reconstructed.values()})


def legend_of(used: Collection[Look], other_tree: str = "decoded tree", more: Sequence[Look] = ()) -> str:
    looks = (look for look in dict.fromkeys([*more, *_LOOKS.values()]) if look in used)
    return "  ·  ".join(f"{look.badge} {look.tooltip}" for look in looks).replace("other tree", other_tree)


def compare(original: Tree, reconstructed: Tree | None, is_marked: Callable[[Difference], bool] = bool) -> Comparison:
    if reconstructed is None:
        return Comparison({}, {})
    diff = TreeDiff(tuple(filter(is_marked, diff_trees(original, reconstructed).differences)))
    return Comparison(_looks(original, diff.gold_marks), _looks(reconstructed, diff.found_marks))


def rival_looks(reading: Tree, rival: Tree, fork: Span | None = None) -> Looks:
    """For one of two readings, of which neither is the right one."""
    places, own = node_places(reading), Look(tone="purple", badge="≠", tooltip="not in the other reading")
    looks = {places[node]: own for node in diff_trees(reading, rival).gold_marks}
    parting = Look(tone="orange", badge="◆", tooltip="where the readings part")
    return looks | ({places[list(reading.spans()).index(fork)]: parting} if fork else {})


def pieces_as_tree(pieces: Sequence[Span]) -> tuple[Tree, Looks]:
    """The partial trees of a failed parse, under a dashed stand-in for the root that was not found."""
    return Tree("?", [piece.node for piece in pieces]), {0: Look(text="no tree", tone="red", dashed=True)}


def node_places(tree: Tree) -> list[int]:
    """For each of `Tree.nodes`, its position in `Tree.walk`."""
    return [place for place, part in enumerate(tree.walk()) if isinstance(part, Tree)]


def _looks(tree: Tree, marks: Mapping[int, str]) -> Looks:
    places = node_places(tree)
    return {places[node]: _LOOKS[kind] for node, kind in marks.items()}
