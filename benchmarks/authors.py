"""Calls the first paper's own code, pyCYK and pyDTK, from a folder that holds a clone of each."""

import contextlib
import importlib
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from dtk_core import Tree, binarize


class Authors:
    def __init__(self, folder: Path, d: int, lam: float, treebank: Sequence[Tree]) -> None:
        sys.path[:0] = [str(folder / "pyCYK"), str(folder / "pyDTK"), str(folder / "pyDTK" / "pydtk")]
        load = importlib.import_module
        self._node = load("pydtk.tree").Tree
        self._encoder = load("pydtk.dtk2").DT(dimension=d, LAMBDA=lam)
        grammar = load("grammar").Grammar.fromTrees
        self._parsers = {
            "cyk": load("cyk").CYK(d, lam, grammar([self._convert(_strictly_binary(tree)) for tree in treebank])),
            "cyk+": load("cykPlus2").CYKPlus(d, lam, grammar([self._convert(tree) for tree in treebank])),
        }

    def encoding(self, tree: Tree) -> Callable[[], object]:
        """The work to time."""
        theirs = self._convert(tree)
        return lambda: self._encoder.dt(theirs)

    def decoding(self, tree: Tree, decoder: str) -> Callable[[], bool]:
        """The work to time, which says whether the tree came back exactly."""
        parser = self._parsers[decoder]
        theirs = self._convert(_strictly_binary(tree) if decoder == "cyk" else tree)
        vector = self._encoder.dt(theirs)
        # Their own experiments clear the parser's caches between sentences, as rule scores belong to one vector.
        parser.cleanCache()

        def run() -> bool:
            with contextlib.redirect_stdout(io.StringIO()):
                parsed, trees, _ = parser.parse(" ".join(tree.words), 2, vector)
            return bool(parsed and trees[0] == theirs)

        return run

    def _convert(self, tree: Tree) -> Any:
        return tree.fold(lambda word: self._node(root=word), lambda node, parts: self._node(node.label, parts))


def _strictly_binary(tree: Tree) -> Tree:
    """Their CYK has no unary rules, so each chain gives way to its lowest node."""

    def collapse(node: Tree, parts: list[Any]) -> Any:
        return parts[0] if len(parts) == 1 and isinstance(parts[0], Tree) else Tree(node.label, parts)

    return binarize(tree).fold(lambda word: word, collapse)
