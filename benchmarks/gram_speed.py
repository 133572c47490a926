"""Gram matrices against KeLP on the same trees and vectors, and on two cores against one.

    python benchmarks/gram_speed.py $DTK_DATA/kelp/train_5500.coarse.klp.gz --kelp COMMAND
    python benchmarks/gram_speed.py $DTK_DATA/kelp/train_5500.coarse.klp.gz --cores

COMMAND runs KeLP, which is not part of this project. It is called with four more arguments: the kernel (ptk, sptk or
csptk, to be set up as the `kelp` preset is), a file with a tree on each line, a word space in KeLP's format, and a file
to write the unnormalised matrix to, as big-endian float32. It computes each pair once, and prints the CPU seconds
that this took as its last line. Our time includes packing the trees and normalising; neither includes reading files.
"""

import argparse
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from dtk_core.base.text import read_text
from dtk_core.cli.console import print_table
from dtk_core.kernels.formats.kelp import read_kelp_tree
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.presets import preset
from dtk_core.kernels.scoring import gram
from dtk_core.language.spaces import TableSpace

REPRESENTATIONS = {"ptk": "grct", "sptk": "lct", "csptk": "clct"}
DIMENSION = 250
REPEATS = 3


class Workload:
    def __init__(self, dataset: str, kernel: str, count: int | None) -> None:
        self.kernel, self.settings = kernel, preset("kelp", kernel)
        self.texts = re.findall(rf"\|BT:{REPRESENTATIONS[kernel]}\| *(.*?) *\|ET\|", dataset)[:count]
        self.trees = [read_kelp_tree(text) for text in self.texts]
        self.space = random_space(self.trees)
        self.pairs = len(self.trees) * (len(self.trees) + 1) // 2
        gram(self.trees[:2], self.settings, self.space)  # Loads the compiled code.

    def seconds(self, jobs: int, clock: Callable[[], float]) -> float:
        start = clock()
        gram(self.trees, self.settings, self.space, jobs=jobs)
        return clock() - start


def random_space(trees: list[MarkedTree]) -> TableSpace:
    """A vector for every word. They lean one way, so that most cosines pass the threshold, as in a real space."""
    keys = sorted({str(word) for tree in trees for word in tree.lexicals})
    return TableSpace(keys, np.random.default_rng(0).normal(0.5, 1, (len(keys), DIMENSION)).astype(np.float32))


def run_kelp(command: str, work: Workload) -> tuple[float, np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        trees, vectors, output = (Path(folder, name) for name in ("trees.txt", "vectors.txt", "matrix.bin"))
        trees.write_text("\n".join(work.texts), encoding="utf-8")
        rows = zip(work.space.keys, work.space.matrix, strict=True)
        vectors.write_text("".join(f"{key}\t1\t0\t{','.join(map(str, row))}\n" for key, row in rows), encoding="utf-8")
        arguments = [*shlex.split(command), work.kernel, str(trees), str(vectors), str(output)]
        printed = subprocess.run(arguments, check=True, stdout=subprocess.PIPE, text=True).stdout
        return float(printed.split()[-1]), np.fromfile(output, ">f4").reshape(len(work.trees), -1)


def against_kelp(work: Workload, command: str | None, rates: dict[str, float]) -> list[str]:
    ours = work.pairs / np.median([work.seconds(1, time.process_time) for _ in range(REPEATS)])
    theirs, difference = rates.get(work.kernel), "-"
    if command:
        seconds, matrix = run_kelp(command, work)
        found = gram(work.trees, work.settings, work.space, normalise=False, jobs=1)
        theirs, difference = work.pairs / seconds, f"{np.abs(found - matrix).max():.0e}"
    return [f"{ours:,.0f}", *((f"{theirs:,.0f}", f"{ours / theirs:.1f}") if theirs else ("-", "-")), difference]


def on_two_cores(work: Workload, repeats: int) -> list[str]:
    """With two jobs, the calling thread does only the part that cannot be shared, which caps the ratio."""
    runs = []
    for _ in range(repeats):
        one = work.seconds(1, time.perf_counter)
        serial, total = time.thread_time(), time.process_time()
        two = work.seconds(2, time.perf_counter)
        runs.append((one, two, (time.thread_time() - serial) / (time.process_time() - total)))
    one, two, serial_share = np.min(runs, axis=0)
    return [f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}", f"{serial_share:.1%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dataset", help="a KeLP data set with grct, lct and clct trees")
    parser.add_argument("--kelp", metavar="COMMAND", help="the command that runs KeLP")
    parser.add_argument("--kelp-rates", type=float, nargs=3, default=(), help="or its pairs a second for each kernel")
    parser.add_argument("--cores", action="store_true", help="time one thread against two; needs an idle machine")
    parser.add_argument("--trees", type=int, help="how many: by default 500 against KeLP, and otherwise all")
    parser.add_argument("--repeats", type=int, default=2, help="for --cores, of which the best counts")
    options = parser.parse_args()

    count = options.trees
    measure: Callable[[Workload], list[str]]
    if options.cores:
        header, measure = (
            ["one core, s", "two cores, s", "ratio", "serial share"],
            partial(on_two_cores, repeats=options.repeats),
        )
    else:
        header, count = ["pairs a CPU second", "KeLP's", "ratio", "largest difference"], count or 500
        rates = dict(zip(REPRESENTATIONS, options.kelp_rates, strict=False))
        measure = partial(against_kelp, command=options.kelp, rates=rates)
    dataset = read_text(options.dataset).text
    works = (Workload(dataset, kernel, count) for kernel in REPRESENTATIONS)
    print_table(["kernel", "trees", *header], [[work.kernel, len(work.trees), *measure(work)] for work in works])


if __name__ == "__main__":
    main()
