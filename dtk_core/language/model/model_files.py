"""Finds the language model's files, in a folder or on the Hugging Face hub, and checks that they are the right ones."""

import hashlib
import io
import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from dtk_core.base.errors import DtkError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.saving import write_whole

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FOLDER_VARIABLE = "DTK_MODEL_DIR"
ANSWER_SECONDS = 10.0
STALL_SECONDS = 90.0


class ModelFile(NamedTuple):
    name: str
    size: int
    sha256: str


VOCABULARY = ModelFile("vocab.txt", 231_508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3")
NETWORK = ModelFile(
    "onnx/model_quantized.onnx", 22_972_370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
)
FILES = (VOCABULARY, NETWORK)


class ModelUnavailable(DtkError):
    """The language model is missing or wrong. The text says how to get it."""


def chosen_folder(folder: str | Path | None = None) -> Path | None:
    """The folder that the caller or the environment names; None means the hub's cache."""
    named = folder or os.environ.get(FOLDER_VARIABLE)
    return Path(named).expanduser() if named else None


def model_is_present(folder: str | Path | None = None) -> bool:
    """Whether the model can be loaded without the network."""
    chosen = chosen_folder(folder)
    return all(_in_folder(file, chosen) if chosen else _in_cache(file) for file in FILES)


def read_model_files(folder: str | Path | None = None, progress: Progress = ignore_progress) -> dict[ModelFile, bytes]:
    """The checked contents of each file. A named folder is never downloaded into; `progress` counts bytes."""
    chosen = chosen_folder(folder)
    if chosen is None:
        return _from_hub(progress)
    contents = {}
    for file in FILES:
        path = _in_folder(file, chosen)
        if path is None:
            raise ModelUnavailable(
                f"The language model's file {file.name} is not in {chosen}. "
                "Run `dtk download --to FOLDER` to fill that folder."
            )
        contents[file] = _checked(file, path, "Run `dtk download --to FOLDER` to replace it.")
    return contents


def download_model(folder: str | Path | None = None, progress: Progress = ignore_progress) -> Path:
    """Fetch the model into the hub's cache, or into a folder, mending wrong files. Returns where it now is."""
    chosen = chosen_folder(folder)
    if chosen is None:
        _from_hub(progress)
        return Path(str(_in_cache(VOCABULARY))).parent
    try:
        read_model_files(chosen)
    except ModelUnavailable:
        for file, content in _from_hub(progress).items():
            (chosen / file.name).parent.mkdir(parents=True, exist_ok=True)
            with write_whole(chosen / file.name) as target:
                target.write(content)
    return chosen


def _in_folder(file: ModelFile, folder: Path) -> Path | None:
    return next((path for path in (folder / file.name, folder / Path(file.name).name) if path.is_file()), None)


def _in_cache(file: ModelFile) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(REPOSITORY, file.name, revision=REVISION)
    return Path(path) if isinstance(path, str) else None


def _checked(file: ModelFile, path: Path, remedy: str = "") -> bytes:
    try:
        content = path.read_bytes() if path.stat().st_size == file.size else b""
    except OSError as error:
        raise ModelUnavailable(f"{path}: cannot be read: {(error.strerror or str(error)).lower()}") from error
    if hashlib.sha256(content).hexdigest() != file.sha256:
        raise ModelUnavailable(f"{path} is not the file that the parser was trained on: its checksum differs. {remedy}")
    return content


def _from_hub(progress: Progress) -> dict[ModelFile, bytes]:
    total = sum(file.size for file in FILES)
    contents: dict[ModelFile, bytes] = {}

    def report(received: int) -> None:
        progress(min(total, received + sum(file.size for file in contents)), total)

    for file in FILES:
        cached = _in_cache(file)
        try:
            content = _checked(file, cached) if cached else None
        except ModelUnavailable:
            content = None
        if content is None:
            path = _Download(file, replace=cached is not None).wait(report)
            content = _checked(file, path, "The hub sent it so; try `dtk download` again later.")
        contents[file] = content
    return contents


class _Download(threading.Thread):
    """Runs apart from its caller, because the hub's client can wait for hours on a network that drops packets."""

    def __init__(self, file: ModelFile, replace: bool) -> None:
        super().__init__(daemon=True)
        self.file = file
        self.replace = replace
        self.received = 0
        self.deadline = time.monotonic() + ANSWER_SECONDS
        self.outcome: Path | Exception = TimeoutError()

    def wait(self, report: Callable[[int], None]) -> Path:
        self.start()
        while self.is_alive() and time.monotonic() < self.deadline:
            report(self.received)
            self.join(0.2)
        if isinstance(self.outcome, Exception):
            raise ModelUnavailable(
                f"Plain sentences and the built-in word vectors need the language model {REPOSITORY} (23 MB), which "
                f"is not on this computer and could not be downloaded: {_reason(self.outcome)}. Run `dtk download` "
                f"when online, or run `dtk download --to FOLDER` elsewhere, copy the folder here and set "
                f"{FOLDER_VARIABLE} to it. Bracketed trees work without the model."
            ) from self.outcome
        report(self.file.size)
        return self.outcome

    def run(self) -> None:
        try:
            self.outcome = self._fetch()
        except Exception as error:  # The client's errors come from several libraries and share no base class.
            self.outcome = error

    def _fetch(self) -> Path:
        import huggingface_hub as hub
        from tqdm import tqdm

        download = self

        class Counter(tqdm):
            def __init__(self, *arguments: Any, **options: Any) -> None:
                super().__init__(file=io.StringIO(), disable=True)
                self.received = 0

            def update(self, n: float | None = 1) -> None:
                # With Xet, one bar counts the bytes that arrive, and another counts them again as they are written.
                self.received += int(n or 0)
                download.received = min(download.file.size, max(download.received, self.received))
                download.deadline = time.monotonic() + STALL_SECONDS

        # One request without retries tells at once whether there is a network.
        url = hub.hf_hub_url(REPOSITORY, self.file.name, revision=REVISION)
        hub.get_hf_file_metadata(url, timeout=STALL_SECONDS)
        self.deadline = time.monotonic() + STALL_SECONDS
        return Path(
            hub.hf_hub_download(
                REPOSITORY, self.file.name, revision=REVISION, force_download=self.replace, tqdm_class=Counter
            )
        )


def _reason(error: Exception) -> str:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status:
        return f"the Hugging Face hub answered with status {status}"
    if type(error).__name__ == "OfflineModeIsEnabled":
        return "HF_HUB_OFFLINE is set"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return "the Hugging Face hub cannot be reached"
