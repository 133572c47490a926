"""The host of scenes in a browser's worker. What it lacks, it asks the worker to fetch."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dtk_core.base.errors import DtkError
from dtk_core.language.model.model_files import ModelUnavailable
from dtk_core.scenes.host import Host, Result


class Needed(BaseException):
    """Ends a scene until the worker has fetched a pack or an upload. No scene may catch it."""


class Superseded(BaseException):
    """Ends a scene whose input the visitor has replaced."""


@dataclass(frozen=True)
class WorkerHost(Host):
    folder: Path = field(compare=False)
    """Uploads, by their digests."""
    fetched: Mapping[str, str] = field(compare=False)
    """Each thing that the worker has tried to fetch, with why it failed, if it did."""
    lists: Mapping[str, list[list[str]]] = field(compare=False)
    is_wanted: Callable[[], bool] = field(compare=False)
    readings: dict[str, tuple[object, Any]] = field(compare=False)

    def need(self, name: str, refusal: type[DtkError] = DtkError) -> None:
        if name not in self.fetched:
            raise Needed(name)
        if self.fetched[name]:
            raise refusal(self.fetched[name])

    def need_model(self) -> None:
        self.need("model", ModelUnavailable)
        super().need_model()

    def file(self, digest: str) -> bytes | None:
        if not (self.folder / digest).is_file():
            self.need(f"upload {digest}")
        return (self.folder / digest).read_bytes()

    def add_file(self, data: bytes) -> str:
        digest = hashlib.sha256(data).hexdigest()
        (self.folder / digest).write_bytes(data)
        return digest

    def yours(self, kind: str) -> list[list[str]]:
        return self.lists.get(kind, [])

    def give_way(self, *progress: object) -> None:  # type: ignore[override]
        if not self.is_wanted():
            raise Superseded

    def read_files(self, name: str, reader: Callable[..., Result], *arguments: Any) -> Result | DtkError:
        if name not in self.readings or self.readings[name][0] != arguments:
            self.readings[name] = arguments, super().read_files(name, reader, *arguments)
        return self.readings[name][1]
