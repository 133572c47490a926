"""Start's “Hide the sentence” on typed sentences: how many come back, in what CPU time and peak memory.

python benchmarks/hidden_sentences.py [FILE...]

A file has a sentence a line, or trees. By default they are the two model-labelled files in benchmarks/typed/.
"""

import argparse
import resource
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from threadpoolctl import threadpool_limits

from dtk_core import Tree, builtin_vocabulary
from dtk_core.cli.console import print_table
from dtk_core.cli.inputs import load_trees
from dtk_core.decoding.round_trip import hidden_trip
from dtk_core.scenes.start import START_WORDS
from dtk_core.trees.reading import looks_like_tree

HEADER = ["file", "sentences", "with an unlisted word", "with no listed word", "exact", "wrongly verified"]
HEADER += ["median ms", "slowest s", "peak MB"]


def trees_of(file: Path) -> list[Tree]:
    from dtk_core import load_parser

    text = file.read_text(encoding="utf-8")
    trees = load_trees([str(file)]) if looks_like_tree(text) else load_parser().parse_many(text.splitlines())
    return [tree for tree in trees if tree.width <= START_WORDS.most]


def measure(trees: list[Tree]) -> list[object]:
    exact, wrongly, seconds = 0, 0, []
    with threadpool_limits(1):
        hidden_trip(trees[0])  # Loads compiled code and the words' vectors.
        for tree in trees:
            began = time.process_time()
            result = hidden_trip(tree).result
            seconds.append(time.process_time() - began)
            exact += result.tree == tree
            wrongly += result.verified and result.tree != tree
            if result.tree != tree:
                print("lost:", tree, flush=True)
    unlisted = [[word not in builtin_vocabulary() for word in tree.words] for tree in trees]
    counts = [len(trees), sum(map(any, unlisted)), sum(map(all, unlisted)), exact, wrongly]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return [*counts, f"{1000 * statistics.median(seconds):.0f}", f"{max(seconds):.1f}", peak]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(Path(__file__).with_name("typed").iterdir()))
    # Each task has a process of its own, so that the parser's memory is not counted.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        files = parser.parse_args().files
        rows = [[file.name, *pool.submit(measure, pool.submit(trees_of, file).result()).result()] for file in files]
    print_table(HEADER, rows)


if __name__ == "__main__":
    main()
