"""MiniLM under onnxruntime: the one language model behind the parser and the built-in word space."""

import threading
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from dtk_core.base import limits
from dtk_core.base.errors import InputError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.language.model.model_files import NETWORK, VOCABULARY, ModelUnavailable, chosen_folder, read_model_files
from dtk_core.language.model.onnx_cut import cut_at
from dtk_core.language.model.sessions import has_runtime, open_session
from dtk_core.language.model.word_pieces import Spelling, WordPieces
from dtk_core.language.tokens import tokenize

WIDTH = 384
LOWER_LAYERS = 3
_WINDOW = 510
_LAST = ("last_hidden_state",)
_LOWER = tuple(f"/encoder/layer.{layer}/output/LayerNorm/Add_1_output_0" for layer in range(LOWER_LAYERS))


class LanguageModel:
    """Safe to share between threads.

    Every text runs alone. The quantised network scales its activations over the whole batch, so in a batch a
    sentence's vectors, and now and then its parse, would depend on its neighbours.
    """

    def __init__(self, network: bytes, vocabulary: Sequence[str]) -> None:
        self.pieces = WordPieces(vocabulary)
        self._network = network
        self._sessions: dict[tuple[str, ...], Any] = {}
        self._opening = threading.Lock()

    def token_vectors(self, tokens: Sequence[str]) -> np.ndarray:
        """What each token means in this sentence, from the last layer: (tokens, WIDTH)."""
        limits.WORDS.check(len(tokens))
        return self._by_token(self.pieces.as_written(tokens), _LAST)

    def lower_layers(self, tokens: Sequence[str]) -> np.ndarray:
        """The first layers side by side, at half the whole network's cost: (tokens, LOWER_LAYERS * WIDTH).

        Contractions stay split here, as they were when the parser was trained.
        """
        limits.WORDS.check(len(tokens))
        return self._by_token(self.pieces.apart(tokens), _LOWER)

    def embed(self, sentence: str | Sequence[str]) -> np.ndarray:
        """The sentence embedding of a text or a list of tokens: the last layer's mean, at unit length."""
        tokens = tokenize(sentence) if isinstance(sentence, str) else sentence
        if not tokens:
            raise InputError("there are no words to embed")
        limits.WORDS.check(len(tokens))
        states = np.concatenate([self._run(window, _LAST) for window in self._windows(self.pieces.as_written(tokens))])
        mean = states.mean(axis=0)
        return mean / np.linalg.norm(mean)

    def _by_token(self, words: Iterable[Spelling], layers: tuple[str, ...]) -> np.ndarray:
        """A token's vector is the mean of its pieces'."""
        rows = []
        for window in self._windows(words):
            states = self._run(window, layers)
            start = 1
            for pieces, shares in window:
                own = states[start : start + len(pieces)]
                rows += [own[0] if len(pieces) == 1 else own[share].mean(axis=0) for share in shares]
                start += len(pieces)
        return np.array(rows, np.float32).reshape(len(rows), len(layers) * WIDTH)

    def _windows(self, words: Iterable[Spelling]) -> list[list[Spelling]]:
        """The words, in as many runs as the network's 512 positions require."""
        windows: list[list[Spelling]] = []
        room = 0
        for word in words:
            if len(word.pieces) > room:
                windows.append([])
                room = _WINDOW
            windows[-1].append(word)
            room -= len(word.pieces)
        return windows

    def _run(self, window: list[Spelling], layers: tuple[str, ...]) -> np.ndarray:
        pieces = (piece for word in window for piece in word.pieces)
        ids = np.array([[self.pieces.start, *pieces, self.pieces.end]], "i8")
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        with self._opening:
            if layers not in self._sessions:
                self._sessions[layers] = open_session(cut_at(self._network, layers))
        return np.concatenate(self._sessions[layers].run(None, inputs), axis=2)[0]


_loaded: dict[Path | None, LanguageModel] = {}
_failures: dict[Path | None, tuple[float, str]] = {}
_loading = threading.Lock()


def load_model(folder: str | Path | None = None, progress: Progress = ignore_progress) -> LanguageModel:
    """The model from `folder`, from DTK_MODEL_DIR or from the hub, loaded once. `progress` counts downloaded bytes."""
    if not _loaded and not has_runtime():
        raise ModelUnavailable(
            "Plain sentences and the built-in word vectors need onnxruntime, which is not installed and may not exist "
            "yet for this Python; use Python 3.13. Bracketed trees work without it."
        )
    chosen = chosen_folder(folder)
    asked = time.monotonic()
    with _loading:
        if chosen not in _loaded:
            # Those who queued behind a failed attempt share its outcome, or each would wait for the network in turn.
            failed, message = _failures.get(chosen, (asked, ""))
            if failed > asked:
                raise ModelUnavailable(message)
            try:
                contents = read_model_files(chosen, progress)
            except ModelUnavailable as error:
                _failures[chosen] = (time.monotonic(), str(error))
                raise
            _loaded[chosen] = LanguageModel(contents[NETWORK], contents[VOCABULARY].decode("utf-8").split("\n"))
        return _loaded[chosen]
