"""Two words composed, outside any tree: how alike two phrases are, and what a phrase means."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.kernels.engine.composition import Vector, support_cut
from dtk_core.kernels.engine.node_similarity import Rules, composed
from dtk_core.kernels.settings import SUBSPACE, KernelSettings
from dtk_core.language.lemmas import lemmatize
from dtk_core.language.spaces import WordSpace

Phrase = tuple[str, str]
"""A head and its modifier."""


@dataclass(frozen=True, eq=False)
class NamedPhrase:
    """A phrase's two words in a space whose dimensions have names."""

    words: Phrase
    head: Vector
    modifier: Vector
    names: tuple[str, ...]

    @staticmethod
    def of(phrase: Phrase, space: WordSpace) -> NamedPhrase:
        head, modifier = _vectors(phrase, space)
        return NamedPhrase(phrase, head, modifier, space.dimension_names)

    @property
    def product(self) -> Vector:
        return self.head * self.modifier

    def strongest(self, most: int) -> list[int]:
        """The support subspace's dimensions first, less the phrase's own words and other forms of earlier ones."""
        product, said, found = self.product, {_word(word)[0].lower() for word in self.words}, list[int]()
        # The modifier picks the sense. By the product alone, "river bank" would read as "finance" before "water".
        order = np.lexsort((-product * self.modifier, ~self.support(SUBSPACE.default), product <= 0))
        for place in order.tolist():
            if len(found) >= most or product[place] <= 0:
                break
            name = self.names[place]
            if name not in said and lemmatize(name, "VBG").text not in said:
                found.append(place)
            said.add(name)
        return found

    def meaning(self, most: int) -> list[str]:
        return [self.names[place] for place in self.strongest(most)]

    def support(self, size: int) -> np.ndarray:
        """Whether each dimension is in the support subspace."""
        return self.product >= np.sort(self.product)[-min(size, len(self.names))]


def phrase_likeness(a: Phrase, b: Phrase, settings: KernelSettings, space: WordSpace) -> float:
    """The σ that CSPTK gives two phrases with these words, where their labels let them match."""
    (h1, m1), (h2, m2), rules = _vectors(a, space), _vectors(b, space), Rules.of(settings)
    if a == b:
        return 1.0
    cut1, cut2 = (np.float32(support_cut(h, m, rules.subspace)) for h, m in ((h1, m1), (h2, m2)))
    return min(max(float(composed(h1, m1, cut1, h2, m2, cut2, rules.composition)), 0.0), 1.0)


def _word(text: str) -> tuple[str, str]:
    """A lemma may bring its coarse tag, as mark-up prints it: `bear::n`."""
    lemma, _, pos = text.rpartition("::")
    return (lemma, pos) if lemma else (text, "")


def _vectors(phrase: Phrase, space: WordSpace) -> np.ndarray:
    found = space.vectors([_word(word) for word in phrase])
    if found.unknown:
        raise InputError(f"there is no word vector for {found.unknown[0].text[:40]!r}")
    return found.matrix
