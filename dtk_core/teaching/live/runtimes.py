"""Gets what a live site runs on, by package name from npm and pip. Each archive is pinned, checked and cached."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

import platformdirs

from dtk_core.base.errors import DtkError
from dtk_core.base.saving import write_whole

_WAIT_SECONDS = 600
_WHEEL_FLAGS = ("--no-deps", "--only-binary=:all:", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")


class Runtime(NamedTuple):
    registry: str
    name: str
    version: str
    sha256: str

    def archive(self) -> Path:
        kept = platformdirs.user_cache_path("dtk-explorer", appauthor=False) / f"{self.name}-{self.version}"
        if not kept.is_file() or not self._is_right(kept.read_bytes()):
            content = self._downloaded()
            if not self._is_right(content):
                raise DtkError(f"{self.registry} gave a wrong {self.name} {self.version}: its checksum differs")
            kept.parent.mkdir(parents=True, exist_ok=True)
            with write_whole(kept) as file:
                file.write(content)
        return kept

    def files(self, *names: str) -> dict[str, bytes]:
        """Of an npm package, by the last part of their paths."""
        with tarfile.open(self.archive()) as archive:
            wanted = (member for member in archive if member.name.removeprefix("package/") in names)
            return {Path(each.name).name: file.read() for each in wanted if (file := archive.extractfile(each))}

    def _is_right(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256

    def _command(self) -> list[str]:
        if self.registry == "pip":
            return [sys.executable, "-m", "pip", "download", "--quiet", *_WHEEL_FLAGS, f"{self.name}=={self.version}"]
        if (npm := shutil.which("npm")) is None:
            raise DtkError("--live needs npm, which is not installed: install Node.js, which brings it, and try again")
        return [npm, "pack", "--loglevel=error", "--ignore-scripts", f"{self.name}@{self.version}"]

    def _downloaded(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            try:
                done = subprocess.run(self._command(), cwd=folder, capture_output=True, timeout=_WAIT_SECONDS)
                cause = done.stderr.decode(errors="replace").strip()[-300:]
            except subprocess.TimeoutExpired:
                cause = "it did not answer"
            for file in Path(folder).iterdir():
                return file.read_bytes()
        raise DtkError(f"{self.registry} could not get {self.name} {self.version}: {cause}")


PYODIDE = Runtime("npm", "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
ONNX_RUNTIME = Runtime(
    "npm", "onnxruntime-web", "1.31.1", "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c"
)
NUMPY = Runtime("pip", "numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8")
"""No final version has a wheel for this Pyodide yet."""
LICENCE_TEXTS = Runtime(
    "npm", "spdx-license-list", "6.12.0", "54cc8d13086187333ca1457c8edaa06d9a412144f076aa7f7c1b59c4f3b0a1ef"
)
"""The two npm packages above hold no text of their licences."""
