"""The residual decoder's accuracy, CPU time and peak memory on one core. It is given only the training trees' labels.

python benchmarks/residual.py TEST... --labels TRAIN [-d N...] [--min-words N] [--max-words N] [--through-files]
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import psutil
from threadpoolctl import threadpool_limits

from dtk_core import DecodeResult, Encoder, Grammar, Tree, decode
from dtk_core.cli.console import print_table
from dtk_core.cli.inputs import load_grammar, load_trees
from dtk_core.trees.scoring.scores import Score, score_brackets

AUTHORS_SECONDS = 3.4
"""The median of the authors' CYK+ at d=8192, for sentences of at most 40 words; benchmarks/decoding.py times it."""
HEADER = ["d", "noise", "sentences", "exact", "F1", "verified", "wrongly", "label unknown"]
HEADER += ["median ms", "mean ms", "slowest s", "peak MB"]


def measure(
    trees: Sequence[Tree], encoder: Encoder, grammar: Grammar, noise: float, arguments: argparse.Namespace
) -> tuple[list[DecodeResult], list[float], float]:
    process = psutil.Process()
    results, seconds, resident = [], [], [process.memory_info().rss]

    def note_memory(done: int, total: int) -> None:
        resident.append(process.memory_info().rss)

    for number, tree in enumerate(trees):
        encoded = encoder.encode(tree).with_noise(noise, number)
        encoded = encoded.with_bits(arguments.bits).with_dropped(arguments.dropped)
        began = time.process_time()
        results.append(decode(encoded, "residual", grammar, budget=arguments.budget, progress=note_memory))
        seconds.append(time.process_time() - began)
    return results, seconds, max(resident) / 2**20


def accuracy(trees: Sequence[Tree], results: Sequence[DecodeResult], grammar: Grammar) -> list[object]:
    pairs = list(zip(trees, results, strict=True))
    score = sum((score_brackets(tree, result.tree) for tree, result in pairs), Score())
    return [
        len(trees),
        f"{sum(result.tree == tree for tree, result in pairs) / len(trees):.1%}",
        f"{score.f1:.1%}",
        sum(result.verified for result in results),
        sum(result.verified and result.tree != tree for tree, result in pairs),
        sum(any(node.label not in grammar.labels for node in tree.nodes()) for tree in trees),
    ]


def through_files(trees: Sequence[Tree], encoder: Encoder, labels: str) -> list[tuple[str, bool]]:
    """Each tree and mark as `dtk encode` and `dtk decode` give them, each in a process of its own."""
    dtk = [sys.executable, "-m", "dtk_core"]
    with tempfile.TemporaryDirectory() as folder:
        text, vectors = Path(folder, "trees.mrg"), Path(folder, "vectors.npz")
        text.write_text("\n".join(map(str, trees)), encoding="utf-8")
        settings = ["-d", str(encoder.d), "--lam", str(encoder.lam), "--no-clean"]
        subprocess.run([*dtk, "encode", str(text), "-o", str(vectors), *settings], check=True, capture_output=True)
        decoding = [*dtk, "decode", str(vectors), "--grammar", labels, "--json"]
        answer = json.loads(subprocess.run(decoding, check=True, capture_output=True).stdout)
    return [(result["tree"], result["verified"]) for result in answer["results"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", nargs="+")
    parser.add_argument("--labels", required=True)
    parser.add_argument("-d", type=int, nargs="+", default=[8192, 4096, 2048, 1024])
    parser.add_argument("--lam", type=float, default=0.6)
    parser.add_argument("--noise", type=float, nargs="+", default=[0.0])
    parser.add_argument("--bits", type=int, default=32)
    parser.add_argument("--dropped", type=float, default=0.0)
    parser.add_argument("--budget", type=float, default=1.0)
    parser.add_argument("--min-words", type=int, default=1)
    parser.add_argument("--max-words", type=int, default=sys.maxsize)
    parser.add_argument("--every", type=int, default=1, help="take one sentence in so many")
    parser.add_argument("--through-files", action="store_true", help="compare with dtk encode and dtk decode")
    arguments = parser.parse_args()

    grammar = load_grammar([arguments.labels])
    trees = [tree for tree in load_trees(arguments.test) if arguments.min_words <= tree.width <= arguments.max_words]
    trees = trees[:: arguments.every]
    rows, remarks = [], []
    for d in arguments.d:
        encoder = Encoder(d, arguments.lam)
        decode(encoder.encode(Tree(grammar.tags[0], ["warm"])), "residual", grammar)  # loads compiled code
        for noise in arguments.noise:
            results, seconds, megabytes = measure(trees, encoder, grammar, noise, arguments)
            median, mean = statistics.median(seconds), statistics.mean(seconds)
            times = [f"{1000 * median:.0f}", f"{1000 * mean:.0f}", f"{max(seconds):.1f}", f"{megabytes:.0f}"]
            rows.append([d, noise, *accuracy(trees, results, grammar), *times])
            is_worn = noise or arguments.dropped or arguments.bits < 32
            if (d, arguments.lam, arguments.min_words) == (8192, 0.6, 1) and not is_worn:
                ratio = AUTHORS_SECONDS / median
                remarks.append(f"d={d}: the median is {ratio:.0f} times below the authors' CYK+ ({AUTHORS_SECONDS} s)")
            if arguments.through_files and not noise:
                theirs = through_files(trees, encoder, arguments.labels)
                same = sum((str(one.tree), one.verified) == other for one, other in zip(results, theirs, strict=True))
                remarks.append(f"d={d}: {same} of {len(trees)} results are the same through dtk encode and dtk decode")
    print_table(HEADER, rows)
    print(*remarks, sep="\n")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
