"""Writes word vectors in word2vec's text format, which other tools read too."""

import gzip
from contextlib import nullcontext
from pathlib import Path

from dtk_core.base.saving import write_whole
from dtk_core.language.spaces.interface import TableSpace


def write_space(space: TableSpace, path: str | Path) -> None:
    """Whole or not at all, and gzipped if the name ends in .gz."""
    numbers = " ".join(["%.6g"] * space.dimension)
    zipped = Path(path).suffix.lower() == ".gz"
    with write_whole(path) as raw, gzip.GzipFile("", "wb", 4, raw, mtime=0) if zipped else nullcontext(raw) as file:
        file.write(f"{len(space.keys)} {space.dimension}\n".encode())
        for key, row in zip(space.keys, space.matrix, strict=True):
            file.write(f"{key} {numbers % tuple(row.tolist())}\n".encode())
