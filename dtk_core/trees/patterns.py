"""Tree patterns in tgrep's language, through `nltk.tgrep`, with a limit on the work that one may take."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from dtk_core.base.errors import InputError, LimitError
from dtk_core.base.limits import Limit
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.trees.tree import Tree

PATTERN_CHARACTERS = Limit(300, "characters in a tree pattern")
PATTERN_STEPS = Limit(10_000_000, "steps from node to node for one tree pattern")
_STEPS_BETWEEN_REPORTS = 10_000


def matching_trees(pattern: str, trees: Iterable[Tree], progress: Progress = ignore_progress) -> list[int]:
    """The indexes of the trees in which some node or word matches, as in `NP < (PP < (IN < of))`."""
    from nltk.tgrep import TgrepException

    matches, steps = _compiled(pattern), 0

    def step() -> None:
        nonlocal steps
        steps += 1
        if steps > PATTERN_STEPS.most:
            raise LimitError(f"this pattern takes over {PATTERN_STEPS.most:,} steps; make it narrower")
        if steps % _STEPS_BETWEEN_REPORTS == 0:
            progress(steps, 0)

    node_type = _counting_nodes(step)

    def has_match(tree: Tree) -> bool:
        parts: list[Any] = list(tree.words)

        def build(node: Tree, children: list[Any]) -> Any:
            parts.append(node_type(node.label, children))
            return parts[-1]

        tree.fold(str, build)
        return any(map(matches, parts))

    try:
        return [index for index, tree in enumerate(trees) if has_match(tree)]
    except TgrepException as error:
        raise InputError(f"the pattern cannot be used: {error}") from error
    except (RecursionError, TimeoutError) as error:
        raise LimitError("this pattern takes too much work on these trees; make it simpler") from error


def _compiled(pattern: str) -> Callable[[Any], object]:
    from nltk.tgrep import TgrepException, tgrep_compile
    from pyparsing import ParseBaseException

    PATTERN_CHARACTERS.check(len(pattern))
    # Macros that call macros can double the work with each line, and never touch a node.
    if re.match(r"\s*@\s", pattern) or re.search(r";\s*@\s", pattern):
        raise InputError("a pattern cannot define macros here")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # nltk calls pyparsing by its old names.
            return tgrep_compile(pattern)
    except ParseBaseException as error:
        advice = 'write it as in NP < (PP < IN), with quotes around a label such as "," or "PRP$"'
        raise InputError(f"the pattern cannot be read at character {error.col}; {advice}") from error
    except (TgrepException, ValueError, AssertionError, RecursionError, re.error) as error:
        raise InputError(f"the pattern cannot be read: {error}") from error


def _counting_nodes(step: Callable[[], None]) -> type:
    from nltk.tree import ParentedTree

    class Node(ParentedTree):
        def label(self) -> str:
            step()
            return self._label

        def parent(self) -> Any:
            step()
            return self._parent

        def __getitem__(self, index: Any) -> Any:
            step()
            return super().__getitem__(index)

        def __iter__(self) -> Iterator[Any]:
            step()
            return super().__iter__()

    return Node
