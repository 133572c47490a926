"""Runs an ONNX network: with onnxruntime, or in a browser with its build for the web."""

import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

_IS_IN_BROWSER = sys.platform == "emscripten"


def has_runtime() -> bool:
    return _IS_IN_BROWSER or find_spec("onnxruntime") is not None


def open_session(network: bytes) -> Any:
    """On one thread; the app's visitors and the commands' jobs bring their own."""
    if _IS_IN_BROWSER:
        return _WebSession(network)
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Memory plans are made for one input shape, and sentences differ in length.
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


class _WebSession:
    """Calls `assets/live/networks.js`."""

    def __init__(self, network: bytes) -> None:
        self._to_js = import_module("pyodide.ffi").to_js
        self._session = import_module("dtk_networks").open(self._to_js(network))

    def run(self, _all_outputs: None, inputs: Mapping[str, np.ndarray]) -> list[np.ndarray]:
        # Numpy's whole numbers have 32 bits in a browser, and the networks want 64.
        wide = {name: each.astype("f4" if each.dtype.kind == "f" else "i8") for name, each in inputs.items()}
        tensors = [[name, each.dtype.name, list(each.shape), each.tobytes()] for name, each in wide.items()]
        outputs = self._session.run(self._to_js(tensors))
        return [np.frombuffer(each.bytes.to_bytes(), each.type).reshape(tuple(each.shape)) for each in outputs]
