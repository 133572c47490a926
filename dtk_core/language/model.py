"""MiniLM under onnxruntime: the one language model behind the parser and the built-in word space."""

import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from dtk_core.base import limits
from dtk_core.base.errors import InputError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.language.model_files import NETWORK, VOCABULARY, chosen_folder, read_model_files
from dtk_core.language.tokens import tokenize
from dtk_core.language.word_pieces import WordPieces

WIDTH = 384
LAYERS = 6
_WINDOW = 510
_LAST_LAYER = "last_hidden_state"
_INNER_LAYERS = [f"/encoder/layer.{layer}/output/LayerNorm/Add_1_output_0" for layer in range(LAYERS - 1)]


class LanguageModel:
    """Safe to share between threads.

    Every text runs alone. The quantised network scales its activations over the whole batch, so in a batch a
    sentence's vectors, and now and then its parse, would depend on its neighbours.
    """

    def __init__(self, network: bytes, vocabulary: Sequence[str]) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            network + _extra_outputs(_INNER_LAYERS), options, providers=["CPUExecutionProvider"]
        )
        self.pieces = WordPieces(vocabulary)

    def token_layers(self, tokens: Sequence[str]) -> np.ndarray:
        """Each token's vector after each layer, as the mean of its pieces: (tokens, LAYERS, WIDTH)."""
        limits.WORDS.check(len(tokens))
        windows = [np.empty((0, LAYERS, WIDTH), np.float32)]
        for window in self._windows(tokens):
            states = self._run(window, [*_INNER_LAYERS, _LAST_LAYER])[1:-1]
            counts = np.array([len(pieces) for pieces in window])
            means = states[counts.cumsum() - counts]
            for token in np.flatnonzero(counts > 1):
                start = counts[:token].sum()
                means[token] = states[start : start + counts[token]].mean(axis=0)
            windows.append(means)
        return np.concatenate(windows)

    def embed(self, sentence: str | Sequence[str]) -> np.ndarray:
        """The sentence embedding of a text or a list of tokens: the last layer's mean, at unit length."""
        tokens = tokenize(sentence) if isinstance(sentence, str) else sentence
        if not tokens:
            raise InputError("there are no words to embed")
        limits.WORDS.check(len(tokens))
        states = np.concatenate([self._run(window, [_LAST_LAYER])[:, 0] for window in self._windows(tokens)])
        mean = states.mean(axis=0)
        return mean / np.linalg.norm(mean)

    def _windows(self, tokens: Sequence[str]) -> list[list[list[int]]]:
        """The tokens' pieces, in as many runs as the network's 512 positions require."""
        windows: list[list[list[int]]] = []
        room = 0
        for pieces in map(self.pieces.split, tokens):
            if len(pieces) > room:
                windows.append([])
                room = _WINDOW
            windows[-1].append(pieces)
            room -= len(pieces)
        return windows

    def _run(self, window: list[list[int]], layers: list[str]) -> np.ndarray:
        ids = np.array([[self.pieces.start, *(piece for pieces in window for piece in pieces), self.pieces.end]], "i8")
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.stack([states[0] for states in self._session.run(layers, inputs)], axis=1)


_loaded: dict[Path | None, LanguageModel] = {}
_loading = threading.Lock()


def load_model(folder: str | Path | None = None, progress: Progress = ignore_progress) -> LanguageModel:
    """The model from `folder`, from DTK_MODEL_DIR or from the hub, loaded once. `progress` counts downloaded bytes."""
    chosen = chosen_folder(folder)
    with _loading:
        if chosen not in _loaded:
            contents = read_model_files(chosen, progress)
            _loaded[chosen] = LanguageModel(contents[NETWORK], contents[VOCABULARY].decode("utf-8").split("\n"))
        return _loaded[chosen]


def _extra_outputs(names: Sequence[str]) -> bytes:
    """Protobuf merges messages that are laid end to end, so these bytes add outputs to a model without `onnx`."""

    def field(number: int, content: bytes) -> bytes:
        return bytes([number << 3 | 2, len(content)]) + content

    graph, output, name = 7, 12, 1
    return b"".join(field(graph, field(output, field(name, text.encode()))) for text in names)
