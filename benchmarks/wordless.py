"""The wordless decoder's accuracy, CPU time and peak memory on one core, beside the residual decoder's time.

python benchmarks/wordless.py TEST [--spelled] [--grammar TRAIN] [--vocabulary FILE...] [-d N] [--sample N] [--unit]
"""

import argparse
import random
import resource
import statistics
import time
from collections.abc import Sequence
from dataclasses import replace

from threadpoolctl import threadpool_limits

from dtk_core import GAP, DecodeResult, Encoder, Grammar, Tree, Vocabulary, builtin_vocabulary, decode
from dtk_core.cli.console import print_table
from dtk_core.cli.inputs import load_grammar, load_trees

HEADER = ["d", "sentences", "exact", "words in order", "exact but for gaps", "all words known", "wrongly verified"]
HEADER += ["median ms", "residual's", "ratio", "slowest s", "peak MB"]


def is_right_but_for_gaps(found: Tree | None, tree: Tree, words: Vocabulary) -> bool:
    if found is None or found.width != tree.width:
        return False
    pairs = zip(found.words, tree.words, strict=True)
    return tree == found.with_words(true if own == GAP and true not in words else own for own, true in pairs)


def measure(trees: Sequence[Tree], encoder: Encoder, unit: bool, grammar: Grammar, words: Vocabulary) -> list[object]:
    def timed(tree: Tree, decoder: str) -> tuple[DecodeResult, float]:
        encoded = encoder.encode(tree)
        if unit:
            encoded = replace(encoded, vector=encoded.vector / encoded.norm)
        began = time.process_time()
        result = decode(
            encoded if decoder == "residual" else encoded.without_words(), decoder, grammar, vocabulary=words
        )
        return result, time.process_time() - began

    timed(trees[0], "wordless")  # Loads compiled code and the words' vectors.
    exact = worded = gapped = wrongly = 0
    seconds, residual_seconds = [], []
    for tree in trees:
        result, taken = timed(tree, "wordless")
        seconds.append(taken)
        residual_seconds.append(timed(tree, "residual")[1])
        exact += result.tree == tree
        worded += result.tree is not None and result.tree.words == tree.words
        gapped += is_right_but_for_gaps(result.tree, tree, words)
        wrongly += result.verified and result.tree != tree
    known = sum(all(word in words for word in tree.words) for tree in trees)
    median, beside = statistics.median(seconds), statistics.median(residual_seconds)
    shares = [f"{count / len(trees):.1%}" for count in (exact, worded, gapped, known)]
    times = [f"{1000 * median:.0f}", f"{1000 * beside:.0f}", f"{median / beside:.1f}", f"{max(seconds):.1f}"]
    return [encoder.d, len(trees), *shares, wrongly, *times, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", nargs="+")
    parser.add_argument("--spelled", action="store_true")
    parser.add_argument("--grammar", nargs="+", help="the built-in grammar without it")
    parser.add_argument("--vocabulary", nargs="+", help="treebanks; the built-in vocabulary without them")
    parser.add_argument("-d", type=int, nargs="+", default=[8192, 2048, 1024])
    parser.add_argument("--min-words", type=int, default=1)
    parser.add_argument("--max-words", type=int, default=40)
    parser.add_argument("--sample", type=int, help="so many sentences, drawn with seed 0")
    parser.add_argument("--unit", action="store_true", help="scale each vector to length 1")
    arguments = parser.parse_args()

    grammar, words = load_grammar(arguments.grammar), builtin_vocabulary()
    if arguments.vocabulary:
        # In the alphabet's order, so that the list says nothing of which words the test has, or how often.
        words = Vocabulary(sorted({word for tree in load_trees(arguments.vocabulary) for word in tree.words}))
    trees = [tree for tree in load_trees(arguments.test) if arguments.min_words <= tree.width <= arguments.max_words]
    if arguments.sample:
        trees = random.Random(0).sample(trees, min(arguments.sample, len(trees)))
    print(words)
    encoders = [Encoder(d, spelled=arguments.spelled) for d in arguments.d]
    print_table(HEADER, [measure(trees, encoder, arguments.unit, grammar, words) for encoder in encoders])


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
