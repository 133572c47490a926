"""Times encoding and the four decoders on one core, in CPU seconds, taking turns with the authors' code if given.

python benchmarks/decoding.py TEST.mrg GRAMMAR.mrg [--authors FOLDER]
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil
from authors import Authors
from threadpoolctl import threadpool_limits

from dtk_core import Encoder, Grammar, Tree, decode
from dtk_core.cli.console import print_table
from dtk_core.cli.inputs import load_trees

OURS = {"cyk": "cyk-debinarized", "cyk+": "cyk+", "residual": "residual"}
THEIR_RIVAL = {"encode": "encode", "cyk": "cyk", "cyk+": "cyk+", "residual": "cyk+"}


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.exact: dict[str, int] = defaultdict(int)

    def time(self, task: str, work: Callable[[], object]) -> None:
        began = time.process_time()
        outcome = work()
        self.seconds[task].append(time.process_time() - began)
        self.exact[task] += outcome is True

    def summary(self, task: str) -> list[str]:
        seconds = self.seconds[task]
        if not seconds:
            return ["", "", ""]
        exact = "" if task == "encode" else f"{self.exact[task] / len(seconds):.0%}"
        return [f"{1000 * statistics.median(seconds):.1f}", f"{1000 * statistics.mean(seconds):.1f}", exact]


def decoding(tree: Tree, encoder: Encoder, task: str, grammar: Grammar) -> Callable[[], bool]:
    encoded = encoder.encode(tree, binarize=task == "cyk")
    return lambda: decode(encoded, OURS[task], grammar).tree == tree


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test")
    parser.add_argument("grammar")
    parser.add_argument("--authors", type=Path, help="a folder with clones of pyCYK and pyDTK")
    parser.add_argument("-d", type=int, default=8192)
    parser.add_argument("--limit", type=int, default=30, help="sentences to decode; all are encoded")
    arguments = parser.parse_args()

    treebank = load_trees([arguments.grammar])
    trees = [tree for tree in load_trees([arguments.test]) if tree.width <= 40]
    encoder, grammar = Encoder(arguments.d), Grammar.from_trees(treebank)
    authors = Authors(arguments.authors, encoder.d, encoder.lam, treebank) if arguments.authors else None
    ours, theirs = Stopwatch(), Stopwatch()
    for task in OURS:
        decoding(treebank[0], encoder, task, grammar)()  # loads compiled code and indexes the grammar
    del treebank
    for tree in trees:
        ours.time("encode", partial(encoder.encode, tree))
        if authors:
            theirs.time("encode", authors.encoding(tree))
    process, most_memory = psutil.Process(), 0
    for tree in trees[:: max(1, len(trees) // arguments.limit)][: arguments.limit]:
        for task in OURS:
            ours.time(task, decoding(tree, encoder, task, grammar))
            most_memory = max(most_memory, process.memory_info().rss)
            if authors and THEIR_RIVAL[task] == task:
                theirs.time(task, authors.decoding(tree, task))

    rows = []
    for task, rival in THEIR_RIVAL.items():
        ratio = statistics.median(theirs.seconds[rival]) / statistics.median(ours.seconds[task]) if authors else None
        rows.append([task, *ours.summary(task), *theirs.summary(rival), f"{ratio:.1f}" if ratio else ""])
    print_table(
        ["", "median ms", "mean ms", "exact", "their median", "their mean", "their exact", "times faster"], rows
    )
    if not authors:
        print(f"most resident memory: {most_memory / 2**20:.0f} MB")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
