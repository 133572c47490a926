"""Files are written whole or not at all, and each says what it is and in which version of its format."""

import json
import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from dtk_core.base.errors import DtkError, InputError


@contextmanager
def write_whole(path: str | Path) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only once the block has ended well."""
    target = Path(path)
    draft = target.parent / f".{target.name}.{secrets.token_hex(4)}.part"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise DtkError(f"{target}: cannot be written: {(error.strerror or str(error)).lower()}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: str | Path, text: str) -> None:
    with write_whole(path) as file:
        file.write(text.encode("utf-8"))


@dataclass(frozen=True)
class FileFormat:
    """A kind of saved JSON document. `description` completes "this is not …"."""

    name: str
    version: int
    description: str

    def dumps(self, body: Mapping[str, Any]) -> str:
        return json.dumps({"format": self.name, "version": self.version, **body}, ensure_ascii=False, allow_nan=False)

    def loads(self, text: str, source: str | None = None) -> dict[str, Any]:
        try:
            document = json.loads(text)
        except json.JSONDecodeError as error:
            cause = f"this is not {self.description}, or it is damaged ({error.msg.lower()})"
            raise InputError(cause, source, error.lineno, error.colno) from error
        except (RecursionError, ValueError) as error:
            raise InputError(f"this is not {self.description}", source) from error
        if not isinstance(document, dict) or document.get("format") != self.name:
            raise InputError(f"this is not {self.description}", source)
        version = document.get("version")
        if not isinstance(version, int) or not 1 <= version <= self.version:
            raise InputError(
                f"has format version {version!r}, and this release reads up to version {self.version}; "
                "a newer DTK Explorer may open it",
                source,
            )
        return document
