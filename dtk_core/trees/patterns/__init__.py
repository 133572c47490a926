"""Tree patterns in tgrep's language, in which words are nodes too, with a limit on the work that one may take."""

from collections.abc import Iterable

from dtk_core.base.errors import LimitError
from dtk_core.base.limits import Limit
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.trees.patterns.conditions import Search
from dtk_core.trees.patterns.reading import read_pattern
from dtk_core.trees.patterns.relations import nodes_of
from dtk_core.trees.tree import Tree, label_of

PATTERN_STEPS = Limit(10_000_000, "steps from node to node for one tree pattern")
_STEPS_BETWEEN_REPORTS = 10_000


def matching_trees(pattern: str, trees: Iterable[Tree], progress: Progress = ignore_progress) -> list[int]:
    """The indexes of the trees in which some node or word matches, as in `NP < (PP < (IN < of))`."""
    condition, steps = read_pattern(pattern).condition, 0

    def step() -> None:
        nonlocal steps
        steps += 1
        if steps > PATTERN_STEPS.most:
            raise LimitError(f"this pattern takes over {PATTERN_STEPS.most:,} steps; make it narrower")
        if steps % _STEPS_BETWEEN_REPORTS == 0:
            progress(steps, 0)

    def has_match(tree: Tree) -> bool:
        search = Search(nodes_of(tree), step)
        return any(True for node in search.nodes for _ in condition(node, {}, search))

    return [index for index, tree in enumerate(trees) if has_match(tree)]


def pattern_remarks(pattern: str, trees: Iterable[Tree]) -> list[str]:
    """A label that no tree has is usually a slip, and would otherwise only look like a pattern with no match."""
    present = {label_of(part) for tree in trees for part in tree.walk()}
    return [f"no tree has the label or word “{text}”" for text in read_pattern(pattern).labels if text not in present]
