"""Kernel matrices in the formats that other tools read."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dtk_core.base.saving import write_whole


def save_npy(path: str | Path, matrix: NDArray[np.float64]) -> None:
    with write_whole(path) as file:
        np.save(file, matrix, allow_pickle=False)


def libsvm_lines(matrix: NDArray[np.float64], labels: Sequence[str]) -> Iterator[str]:
    """LIBSVM's precomputed format (`-t 4`): the label, the row's number as feature 0, and every kernel value."""
    values = " ".join(f"{column}:%.9g" for column in range(1, matrix.shape[1] + 1))
    for number, (label, row) in enumerate(zip(labels, matrix, strict=True), 1):
        yield f"{label} 0:{number} {values % tuple(row.tolist())}\n"


def table_lines(matrix: NDArray[np.float64]) -> Iterator[str]:
    values = "\t".join(["%.9g"] * matrix.shape[1])
    for row in matrix:
        yield values % tuple(row.tolist()) + "\n"


def save_lines(path: str | Path, lines: Iterator[str]) -> None:
    with write_whole(path) as file:
        file.writelines(line.encode("ascii") for line in lines)
