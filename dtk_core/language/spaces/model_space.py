"""The built-in word space: the language model's vector for any word, alone or in its sentence."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from importlib import resources
from pathlib import Path

import numpy as np

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.language.model.minilm import WIDTH, LanguageModel, load_model
from dtk_core.language.spaces.interface import WordSpace, WordVectors

COMMON_DIRECTIONS_FILE = "common_directions.npz"


class ModelSpace(WordSpace):
    """A word is unknown only if the model can spell none of it, as with emoji. The part of speech plays no role."""

    dimension = WIDTH

    def __init__(self, model: LanguageModel, in_context: bool = False) -> None:
        self.model = model
        self.in_context = in_context
        self.name = "MiniLM, words in context" if in_context else "MiniLM, words alone"
        self._static = lru_cache(maxsize=30_000)(self._embed_alone)

    @cached_property
    def with_context(self) -> "ModelSpace":
        """The same model's space in context."""
        return _shared_space(self.model, True)

    def vectors(self, words: Sequence[tuple[str, str]]) -> WordVectors:
        rows = np.array([self._static(lemma.lower()) for lemma, _ in words], np.float32)
        return WordVectors.from_rows(words, rows.reshape(len(words), WIDTH))

    def sentence_vectors(self, tokens: Sequence[str], words: Sequence[tuple[str, str]]) -> WordVectors:
        if not self.in_context:
            return self.vectors(words)
        rows = self.model.token_vectors(tokens)
        rows[[not _can_spell(self.model, token) for token in tokens]] = 0
        return WordVectors.from_rows(words, rows)

    def _embed_alone(self, lemma: str) -> np.ndarray:
        # All lone words share a few directions, which would make any two of them look alike.
        centred, directions = centred_embedding(self.model, lemma), _common_directions()[1]
        return centred - directions.T @ (directions @ centred)


def default_space(
    in_context: bool = False, folder: str | Path | None = None, progress: Progress = ignore_progress
) -> ModelSpace:
    """The built-in space. `folder` and `progress` are those of `load_model`."""
    return _shared_space(load_model(folder, progress), bool(in_context))


def centred_embedding(model: LanguageModel, word: str) -> np.ndarray:
    """A lone word's embedding less the mean of all words', or zeros for one that the model cannot spell."""
    return model.embed([word]) - _common_directions()[0] if _can_spell(model, word) else np.zeros(WIDTH, np.float32)


def _can_spell(model: LanguageModel, word: str) -> bool:
    return set(model.pieces.split(word)) != {model.pieces.unknown}


@cache
def _shared_space(model: LanguageModel, in_context: bool) -> ModelSpace:
    return ModelSpace(model, in_context)


@cache
def _common_directions() -> tuple[np.ndarray, np.ndarray]:
    with (resources.files("dtk_core") / "data" / COMMON_DIRECTIONS_FILE).open("rb") as file, np.load(file) as arrays:
        return arrays["mean"], arrays["directions"]
