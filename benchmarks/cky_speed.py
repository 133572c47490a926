"""Textbook CKY beside nltk's Viterbi parser, on a PCFG counted from a treebank: CPU time in one run."""

import argparse
import math
import time
from pathlib import Path

import nltk

from dtk_core import CFG, cky, read_trees


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--lengths", type=int, nargs="+", default=[8, 12, 16, 25], help="one sentence of each length")
    arguments = parser.parse_args()
    trees = read_trees(arguments.treebank.read_text(encoding="utf-8"))
    grammar = CFG.from_trees(trees)
    rules = [rule for tree in trees for rule in tree.to_nltk().productions()]
    theirs = nltk.ViterbiParser(nltk.induce_pcfg(nltk.Nonterminal(grammar.start), rules), max_time=None)
    cky(trees[0].words[:1], grammar)  # Neither side's time includes preparing the grammar.
    print(f"{len(grammar.productions):,} rules\nwords  parses  ours s  nltk s  ratio")
    for length in arguments.lengths:
        words = next(tree.words for tree in trees if tree.width == length and tree.label == grammar.start)
        began = time.process_time()
        parses = cky(words, grammar)
        (best,) = parses.best(1)
        assert parses.inside and best.probability
        between = time.process_time()
        (their_best,) = theirs.parse(words)
        ours, nltks = between - began, time.process_time() - between
        assert math.isclose(their_best.prob(), best.probability, rel_tol=1e-9)
        print(f"{length:5}  {parses.count:.0e}  {ours:6.2f}  {nltks:6.1f}  {nltks / ours:5.0f}", flush=True)


if __name__ == "__main__":
    main()
