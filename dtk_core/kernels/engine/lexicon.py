"""The vector and the weight of each word in some trees."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

import numpy as np

from dtk_core.kernels.marked import NULL, MarkedTree, Word
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.idf import highest_idf, idf
from dtk_core.language.spaces import ModelSpace, WordSpace, default_space


def space_for(settings: KernelSettings, space: WordSpace | None = None) -> WordSpace | None:
    """The space that a kernel will use: none for exact kernels, and the built-in one unless another is given."""
    if not settings.needs_space:
        return None
    if space is None:
        return default_space(settings.contextual)
    if settings.contextual and isinstance(space, ModelSpace) and not space.in_context:
        return ModelSpace(space.model, in_context=True)
    return space


def rarity(word: Word, power: float) -> float:
    """The word's weight: its IDF as a share of the highest, to this power."""
    return (idf(word.lemma) / highest_idf()) ** power if power else 1.0


class Lexicon:
    """Row 0 of `vectors` is all zeros, and serves every missing or unknown word."""

    def __init__(self, trees: Sequence[MarkedTree], space: WordSpace | None) -> None:
        self.in_context = space is not None and space.in_context
        self._rows: dict[Hashable, int] = {}
        self.all_known = True
        self.vectors = np.zeros((1, 1), np.float32)
        if space is None:
            return
        keys: list[Hashable] = []
        matrices = [np.zeros((1, space.dimension), np.float32)]
        alone: dict[tuple[str, str], None] = {}
        for tree in dict.fromkeys(trees) if self.in_context else trees:
            words = tree.lexicals
            if self.in_context and tree.words:
                keys.extend((tree.words, word) for word in words)
                matrices.append(space.sentence_vectors(tree.words, [word[:2] for word in words]).matrix)
            else:
                alone.update(dict.fromkeys(word[:2] for word in words))
            if not tree.words:
                # KeLP's phrases may name words that are not among the tree's nodes.
                pairs = ((node.head, node.modifier) for node in tree.nodes if node.kind == "phrase" and node.head)
                alone.update((word[:2], None) for pair in pairs for word in pair if word and word.pos != NULL)
        keys.extend(alone)
        matrices.append(space.vectors(list(alone)).matrix)
        self.vectors = np.concatenate(matrices, dtype=np.float32)
        known = np.flatnonzero(self.vectors.any(axis=1)).tolist()
        self.all_known = len(known) == len(keys)
        self._rows = {keys[row - 1]: row for row in known}

    def key(self, tree: MarkedTree, word: Word) -> Hashable:
        """Equal for two words only where they are the same word with the same vector."""
        return (tree.words, word) if self.in_context and tree.words else word[:2]

    def row(self, key: Hashable) -> int:
        return self._rows.get(key, 0)
