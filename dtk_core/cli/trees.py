"""`dtk trees`: read trees in any form, and print them in one."""

import sys
from typing import Annotated

import typer

from dtk_core.cli.console import notify
from dtk_core.cli.inputs import NoClean, SkipBroken, TreeFiles, load_trees
from dtk_core.trees.binarizing import binarize
from dtk_core.trees.dependencies.conllu_text import conllu_document
from dtk_core.trees.dependencies.mapping import is_dependency_tree
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.notations.writing import grammar_text, indented
from dtk_core.trees.patterns import matching_trees, pattern_remarks
from dtk_core.trees.patterns.reading import read_pattern
from dtk_core.trees.tree import Tree


def command(
    files: TreeFiles,
    no_clean: NoClean = False,
    skip_broken: SkipBroken = False,
    binary: Annotated[bool, typer.Option("--binarize", help="Binarise each tree, as CYK needs it.")] = False,
    indent: Annotated[bool, typer.Option("--indent", help="Spread each tree over indented lines.")] = False,
    words: Annotated[bool, typer.Option("--words", help="Print each tree's sentence instead.")] = False,
    rules: Annotated[bool, typer.Option("--rules", help="Print the grammar of the trees instead.")] = False,
    conllu: Annotated[
        bool, typer.Option("--conllu", help="Print CoNLL-U. The arcs of a phrase-structure tree are derived.")
    ] = False,
    pattern: Annotated[
        str | None, typer.Option(metavar="P", help="Print only the trees that match, such as 'NP < PP' or 'the . dog'.")
    ] = None,
) -> None:
    """Print each tree, cleaned, on one line."""
    if indent + words + rules + conllu > 1:
        raise typer.BadParameter("choose one of --indent, --words, --rules and --conllu")
    if conllu and binary:
        raise typer.BadParameter("a binarised tree cannot be written as CoNLL-U")
    if pattern is not None:
        read_pattern(pattern)  # A slip in it is told before a large treebank is read.
    trees = load_trees(files, not no_clean, skip_broken)
    if pattern is not None:
        # One tree at a time: the limit on a pattern's work is not meant to bound the size of a treebank.
        matches = [tree for tree in trees if matching_trees(pattern, [tree])]
        notify([*pattern_remarks(pattern, trees), f"trees that match: {len(matches):,} of {len(trees):,}"])
        trees = matches
    if conllu:
        print_conllu(trees)
        return
    if binary:
        trees = [binarize(tree) for tree in trees]
    if rules:
        print(grammar_text(Grammar.from_trees(trees)), end="")
        return
    for tree in trees:
        print(indented(tree) + "\n" if indent else " ".join(tree.words) if words else tree)


def print_conllu(trees: list[Tree]) -> None:
    from dtk_core.kernels.markup import as_dependencies

    sys.stdout.writelines(conllu_document(map(as_dependencies, trees)))
    if derived := sum(not is_dependency_tree(tree) for tree in trees):
        notify([f"the arcs of {derived:,} of {len(trees):,} trees are derived from their phrases, by our head rules"])
