"""A word space that can be read: each dimension is named by a common word, and holds a word's likeness to that one."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path

import numpy as np

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.language.model.minilm import LanguageModel, load_model
from dtk_core.language.spaces.interface import WordSpace, WordVectors
from dtk_core.language.spaces.model_space import centred_embedding

NAMED = "named"
"""What flags, links and `space=` call it."""
NAMES_FILE = "dimension_names.npz"


class NamedSpace(WordSpace):
    """A word's value in the dimension "race" is its cosine with "race", or 0 where that is negative."""

    name = "MiniLM, named dimensions"

    def __init__(self, model: LanguageModel) -> None:
        self.model = model
        with (resources.files("dtk_core") / "data" / NAMES_FILE).open("rb") as file, np.load(file) as arrays:
            self.dimension_names = tuple(arrays["names"].tolist())
            axes = arrays["vectors"].astype(np.float32)
        self._axes = axes / np.linalg.norm(axes, axis=1, keepdims=True)
        self.dimension = len(axes)
        self._row = lru_cache(maxsize=3_000)(self._likenesses)

    def vectors(self, words: Sequence[tuple[str, str]]) -> WordVectors:
        rows = np.array([self._row(lemma.lower()) for lemma, _ in words], np.float32)
        return WordVectors.from_rows(words, rows.reshape(len(words), self.dimension))

    def _likenesses(self, lemma: str) -> np.ndarray:
        return np.maximum(self._axes @ centred_embedding(self.model, lemma), 0)


def named_space(folder: str | Path | None = None, progress: Progress = ignore_progress) -> NamedSpace:
    """The built-in space with 3,000 dimensions that are named by words. The arguments are those of `load_model`."""
    return _shared_space(load_model(folder, progress))


_shared_space = cache(NamedSpace)
