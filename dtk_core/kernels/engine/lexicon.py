"""The vector and the weight of each word in some trees."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from dtk_core.kernels.marked import NULL, MarkedTree, Word
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.idf import highest_idf, idf
from dtk_core.language.lemmas import Lemma
from dtk_core.language.spaces import ModelSpace, SpaceLike, WordSpace, WordVectors, as_space, default_space
from dtk_core.language.tokens import is_punctuation

_AS_WRITTEN = "as written"


def space_for(settings: KernelSettings, given: SpaceLike = None) -> WordSpace | None:
    """The space that a kernel will use: none for exact kernels, and the built-in one unless another is given."""
    if not settings.needs_space:
        return None
    if (space := as_space(given)) is None:
        return default_space(settings.contextual)
    if settings.contextual and isinstance(space, ModelSpace) and not space.in_context:
        return space.with_context
    return space


def rarity(word: Word, power: float) -> float:
    """The word's weight: its IDF as a share of the highest, to this power."""
    return (idf(word.lemma) / highest_idf()) ** power if power else 1.0


def lone_vectors(space: WordSpace, words: Sequence[Word], forms: Sequence[str]) -> WordVectors:
    """A sentence's words out of context. KeLP's trees have no forms to fall back on."""
    return space.vectors_or_forms([word[:2] for word in words], forms or [word.lemma for word in words])


def unknown_words(trees: Iterable[MarkedTree], space: WordSpace) -> tuple[Lemma, ...]:
    """The words that have a vector neither as a lemma nor as written, each once, without punctuation."""
    lacking = (word for tree in trees for word in lone_vectors(space, tree.lexicals, tree.words).unknown)
    return tuple(word for word in dict.fromkeys(lacking) if not is_punctuation(word.text))


class Lexicon:
    """Row 0 of `vectors` is all zeros, and serves every missing or unknown word."""

    def __init__(self, trees: Sequence[MarkedTree], space: WordSpace | None) -> None:
        self.in_context = space is not None and space.in_context
        self._rows: dict[Hashable, int] = {}
        self.all_known = True
        self.uses_forms = False
        """Whether some word has a vector only as it was written, so that equal lemmas may differ in their vectors."""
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
        lacking = {key for key, row in zip(alone, matrices[-1], strict=True) if not row.any()}
        words_lacking = ((t, w) for t in trees if lacking and t.words for w in t.lexicals if w[:2] in lacking)
        if forms := list(dict.fromkeys((tree.words[word.position], word.pos) for tree, word in words_lacking)):
            keys.extend((_AS_WRITTEN, *form) for form in forms)
            matrices.append(space.vectors(forms).matrix)
            self.uses_forms = bool(matrices[-1].any())
        self.vectors = np.concatenate(matrices, dtype=np.float32)
        known = np.flatnonzero(self.vectors.any(axis=1)).tolist()
        self.all_known = len(known) == len(keys)
        self._rows = {keys[row - 1]: row for row in known}

    def key(self, tree: MarkedTree, word: Word) -> Hashable:
        """Equal for two words only where they are the same word, and in context at the same place."""
        return (tree.words, word) if self.in_context and tree.words else word[:2]

    def row(self, tree: MarkedTree, word: Word | None) -> int:
        if word is None:
            return 0
        row = self._rows.get(self.key(tree, word), 0)
        if row or not (self.uses_forms and tree.words and word.position >= 0):
            return row
        return self._rows.get((_AS_WRITTEN, tree.words[word.position], word.pos), 0)
