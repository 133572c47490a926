"""The parser's accuracy and speed on a treebank, given its tokens.

    python benchmarks/parser_accuracy.py $DTK_DATA/wsj-sample/test.mrg

Speed is also given against one pass of the whole language model over the same sentences, which holds on any machine.
"""

import argparse
import time

from threadpoolctl import threadpool_limits

from dtk_core.cli.console import print_table
from dtk_core.cli.inputs import load_trees
from dtk_core.language.model.minilm import load_model
from dtk_core.language.parser.accuracy import measure
from dtk_core.language.parser.parsing import load_parser

SPEED_SAMPLE = 200


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("files", nargs="+")
    gold = load_trees(options.parse_args().files)
    sentences = [tree.words for tree in gold]
    parser, model = load_parser(), load_model()
    parser.parse("Warm up.")
    model.embed("Warm up.")

    start = time.process_time()
    parsed = parser.parse_many(sentences)
    parsing = time.process_time() - start
    sample = sentences[:: max(1, len(sentences) // SPEED_SAMPLE)]
    start = time.process_time()
    for words in sample:
        model.embed(words)
    embedding = (time.process_time() - start) * sum(map(len, sentences)) / sum(map(len, sample))

    accuracy = measure(zip(gold, parsed, strict=True))
    rows = [
        ("sentences", len(gold)),
        ("mean tokens", f"{sum(map(len, sentences)) / len(gold):.1f}"),
        *((name, f"{100 * value:.1f}") for name, value in accuracy._asdict().items()),
        ("sentences per CPU second", f"{len(gold) / parsing:.0f}"),
        ("time against the whole language model", f"{parsing / embedding:.2f}"),
    ]
    print_table(("measure", "value"), rows)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
