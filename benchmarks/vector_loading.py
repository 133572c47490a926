"""Peak memory of loading a large text file of word vectors, against the size of its float32 matrix.

    python benchmarks/vector_loading.py

Writes the file (1 GB) to a temporary folder, and loads it in a fresh process, whose whole peak is counted.
"""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from dtk_core.cli.console import print_table
from dtk_core.language.spaces import read_space


def write_vectors(path: Path, words: int, dimension: int) -> None:
    """GloVe's form, which has no header to tell the reader how much room to make."""
    rows = [" ".join(f"{x:.5f}" for x in row) for row in np.random.default_rng(0).normal(size=(1_000, dimension))]
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"word{number} {rows[number % len(rows)]}\n" for number in range(words))


def load(path: Path) -> tuple[int, int, float]:
    """The matrix's bytes, the process's peak bytes, and CPU seconds."""
    start = time.process_time()
    space = read_space(path)
    return space.matrix.nbytes, peak_bytes(), time.process_time() - start


def peak_bytes() -> int:
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("--words", type=int, default=400_000)
    options.add_argument("-d", type=int, default=300)
    given = options.parse_args()
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        path = Path(folder) / "vectors.txt"
        write_vectors(path, given.words, given.d)
        matrix, peak, seconds = fresh.submit(load, path).result()
    figures = (f"{matrix / 1e6:.0f}", f"{peak / 1e6:.0f}", f"{peak / matrix:.2f}", f"{seconds:.1f}")
    print_table(("matrix MB", "peak MB", "ratio", "CPU seconds"), [figures])


if __name__ == "__main__":
    main()
