"""What a kernel has to beat: the cosine of two sentences' average word vectors, which knows no syntax."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dtk_core.kernels.engine.lexicon import Lexicon, rarity
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import as_marked
from dtk_core.language.spaces import WordSpace, default_space
from dtk_core.trees.tree import Tree


def word_averages(
    trees: Sequence[Tree | MarkedTree], space: WordSpace | None = None, *, idf: float = 0.0
) -> NDArray[np.float64]:
    """A row of length 1 for each tree, so that `rows @ rows.T` is the baseline's Gram matrix.

    Words are weighted by their rarity to the power `idf`. A tree with no known word has a row of zeros.
    """
    space = default_space() if space is None else space
    rows = np.zeros((len(trees), space.dimension))
    for row, tree in zip(rows, map(as_marked, trees), strict=True):
        lexicon = Lexicon([tree], space)
        for word in tree.lexicals:
            row += rarity(word, idf) * lexicon.vectors[lexicon.row(tree, word)].astype(np.float64)
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, 1)


def word_average_scores(
    pairs: Sequence[tuple[Tree | MarkedTree, Tree | MarkedTree]], space: WordSpace | None = None, *, idf: float = 0.0
) -> NDArray[np.float64]:
    left, right = (word_averages([pair[side] for pair in pairs], space, idf=idf) for side in (0, 1))
    return np.einsum("ij,ij->i", left, right)
