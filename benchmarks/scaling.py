"""How CPU time and peak memory grow with sentence length and with d. Each measurement has a process of its own.

python benchmarks/scaling.py TREEBANK...
"""

import argparse
import multiprocessing
import statistics
import threading
import time
from collections.abc import Sequence

import psutil
from threadpoolctl import threadpool_limits

from dtk_core import Encoder, Grammar, Tree
from dtk_core.cli.console import print_table
from dtk_core.cli.inputs import load_trees
from dtk_core.decoding.diagnosis import Attempt

TASKS = ("encode", "cyk-debinarized", "cyk+", "residual")
BY_LENGTH = ((10, 5), (25, 5), (50, 3), (100, 1), (250, 1))
"""Words, and how many sentences of about that length to take."""
BY_D = (1024, 4096, 16384, 65536)


def measure(task: str, d: int, trees: Sequence[Tree], warm_up: Tree, grammar: Grammar) -> str:
    def run(tree: Tree) -> tuple[float, bool]:
        attempt = Attempt(tree, "cyk+" if task == "encode" else task, grammar, Encoder(d))
        began = time.process_time()
        result = attempt.encoded and task != "encode" and attempt.run()
        return time.process_time() - began, bool(result and result.tree == tree)

    process, readings = psutil.Process(), []

    def watch_memory() -> None:
        while True:
            readings.append(process.memory_info().rss)
            time.sleep(0.05)

    threading.Thread(target=watch_memory, daemon=True).start()
    with threadpool_limits(1):
        run(warm_up)
        seconds, exact = zip(*map(run, trees), strict=True)
    peak = max(*readings, process.memory_info().rss)
    outcome = "" if task == "encode" else f", {sum(exact)}/{len(trees)}"
    return f"{statistics.median(seconds):.2g} s, {peak / 2**20:.0f} MB{outcome}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", nargs="+", help="they give both the sentences and the grammar")
    treebank = load_trees(parser.parse_args().treebanks)
    grammar = Grammar.from_trees(treebank)

    def nearest(words: int, count: int) -> list[Tree]:
        return sorted(treebank, key=lambda tree: abs(tree.width - words))[:count]

    cases = [(8192, nearest(*length)) for length in BY_LENGTH] + [(d, nearest(25, 5)) for d in BY_D]
    rows = []
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for d, trees in cases:
            cells = [pool.apply(measure, (task, d, trees, nearest(15, 1)[0], grammar)) for task in TASKS]
            rows.append([trees[0].width, d, *cells])
    print_table(["words", "d", *TASKS], rows)


if __name__ == "__main__":
    main()
