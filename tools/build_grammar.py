"""Counts the built-in grammar from the GUM corpus: python tools/build_grammar.py $DTK_DATA/gum/*.ptb"""

import argparse
from collections import Counter
from pathlib import Path

from parser_training.conventions import to_penn, without_citations

from dtk_core.base.saving import write_text
from dtk_core.trees.grammars.grammar import ANY_WORD, Grammar, Rule
from dtk_core.trees.notations.writing import grammar_text
from dtk_core.trees.treebanks import scan_paths

TARGET = Path(__file__).resolve().parents[1] / "dtk_core" / "data" / "english.cfg"
POUND_TAG = Rule("#", (ANY_WORD,))
"""The one tag of the Penn Treebank's tag set that these texts never use."""
CREDIT = """\
# English phrase rules and tags, each with its count in {trees:,} trees. Made by tools/build_grammar.py.
# Counted from GUM, the Georgetown University Multilayer corpus (Amir Zeldes and the annotators named in its licence):
# https://github.com/amir-zeldes/gum, annotations under CC BY 4.0, https://creativecommons.org/licenses/by/4.0/
# Changes: wrappers and function tags were removed, the rules counted, and the tag # added. None of its text is here.
"""
COUNTS_CREDIT = """\
# The built-in PCFG: how often each rule and tagged word stands under each label. Made by tools/build_grammar.py.
# Counted from GUM, the Georgetown University Multilayer corpus (Amir Zeldes and the annotators named in its licence):
# https://github.com/amir-zeldes/gum, annotations under CC BY 4.0, https://creativecommons.org/licenses/by/4.0/
# Changes: the trees were rewritten to the Penn Treebank's conventions, and counted. None of its sentences is here.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", nargs="+")
    parser.add_argument("-o", "--output", default=TARGET)
    arguments = parser.parse_args()
    scan = scan_paths(arguments.treebanks)
    if scan.errors:
        raise SystemExit(str(scan.errors[0]))
    counts = Counter(Rule.of(node) for tree in scan.trees for node in tree.nodes())
    grammar = Grammar(frozenset({*counts, POUND_TAG}))
    write_text(arguments.output, CREDIT.format(trees=len(scan.found)) + grammar_text(grammar, counts))
    in_penn = Grammar.from_trees(to_penn(without_citations(tree)) for tree in scan.trees if tree.words[0] != "[")
    write_text(Path(arguments.output).with_name("english-counts.txt"), COUNTS_CREDIT + in_penn.counts.text)
    print(grammar)


if __name__ == "__main__":
    main()
