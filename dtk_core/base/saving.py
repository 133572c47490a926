"""Files are written whole or not at all, and each says what it is and in which version of its format."""

import errno
import itertools
import json
import os
import secrets
import shutil
import stat
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from dtk_core.base.errors import DtkError, InputError

_OPEN_FILES = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


@contextmanager
def write_whole(path: str | Path) -> Iterator[BinaryIO]:
    """A binary file whose contents reach `path` only once the block has ended well.

    A link is followed, and a file that is replaced keeps its permissions. A pipe or a device is written to.
    """
    target = Path(path)
    try:
        with _streamed(target) if is_stream(target) else _replacing(Path(os.path.realpath(target))) as file:
            yield file
    except OSError as error:
        raise DtkError(f"{target}: cannot be written: {(error.strerror or str(error)).lower()}") from error


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device, or a name for an open file such as /dev/stdout."""
    return str(path).startswith(_OPEN_FILES) or (path.exists() and not (path.is_file() or path.is_dir()))


@contextmanager
def _streamed(target: Path) -> Iterator[BinaryIO]:
    with tempfile.TemporaryFile() as draft:  # Some writers need to seek.
        yield draft
        draft.seek(0)
        with target.open("ab") as stream:
            shutil.copyfileobj(draft, stream)


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    old = target.stat() if os.path.lexists(target) else None
    if old and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.part")
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old:
            with suppress(OSError, AttributeError):  # Only some users, on some systems, may keep the owner.
                os.chown(draft, old.st_uid, old.st_gid)
            with suppress(OSError):
                draft.chmod(mode)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: str | Path, text: str) -> None:
    with write_whole(path) as file:
        file.write(text.encode("utf-8"))


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DtkError(f"{path}: cannot be made a folder: {str(error.strerror).lower()}") from error


def unused_name(path: Path) -> Path:
    """For a backup, which is never replaced: work.json, or else work-2.json, and so on."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not os.path.lexists(name))


@dataclass(frozen=True)
class FileFormat:
    """A kind of saved JSON document. `description` completes "this is not …"."""

    name: str
    version: int
    description: str

    def dumps(self, body: Mapping[str, Any], version: int | None = None) -> str:
        """With an earlier `version` where the body needs no later one, so that earlier releases can open it."""
        document = {"format": self.name, "version": version or self.version, **body}
        return json.dumps(document, ensure_ascii=False, allow_nan=False)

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
