"""Trees and grammars from the command line's files, with what was skipped or changed told on standard error."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.text import TextFile, read_text
from dtk_core.charts.parses import cycle_note
from dtk_core.cli.console import notify
from dtk_core.decoding.setup import Setup
from dtk_core.trees.dependencies.labels import UNIVERSAL_NAME, universal_labels
from dtk_core.trees.grammar_reading import BUILTIN_NAME, builtin_grammar, scan_grammar
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.grammars.cfg_checks import cfg_warnings
from dtk_core.trees.grammars.cfg_reading import scan_cfg
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.notations.scanning import PlacedTree
from dtk_core.trees.reading import Finding, Tally
from dtk_core.trees.sentence_lists import find_sentences
from dtk_core.trees.tree import Tree
from dtk_core.trees.treebanks import find_in_paths, is_folder

TreeFiles = Annotated[
    list[str], typer.Argument(metavar="FILE...", help="Files or folders of trees; - is standard input.")
]
NoClean = Annotated[bool, typer.Option("--no-clean", help="Keep root wrappers, traces and function tags.")]
SkipBroken = Annotated[bool, typer.Option("--skip-broken", help="Report each broken tree, and go on without it.")]
GrammarFiles = Annotated[
    list[str] | None,
    typer.Option(
        "--grammar", metavar="FILE", help="A treebank or a list of rules; repeat to join several. [default: built-in]"
    ),
]


def stream_trees(paths: Sequence[str | Path], clean: bool = True, skip_broken: bool = False) -> Iterator[PlacedTree]:
    return reported(find_in_paths(paths, clean), skip_broken, Tally())


def reported(findings: Iterable[Finding], skip_broken: bool, tally: Tally) -> Iterator[PlacedTree]:
    """One tree at a time. The notices are printed once the last has been taken."""
    count = 0
    for placed in tally.trees_of(findings):
        if tally.errors and not skip_broken:
            break
        count += 1
        yield placed
    if tally.errors and not count and skip_broken:
        raise tally.errors[0]
    _report_broken(tally.errors, skip_broken)
    notify(tally.notices)
    if tally.cleaning:
        notify([f"{tally.cleaning} (--no-clean keeps them)"])


def load_trees(paths: Sequence[str | Path], clean: bool = True, skip_broken: bool = False) -> list[Tree]:
    return [placed.tree for placed in stream_trees(paths, clean, skip_broken)]


def load_grammar(paths: Sequence[str | Path] | None, clean: bool = True, skip_broken: bool = False) -> Grammar:
    """The union of the files' grammars, or the built-in grammar where there are none."""
    if not paths:
        notify([f"no --grammar was given, so this uses {BUILTIN_NAME}"])
        return builtin_grammar()
    grammar = Grammar(frozenset())
    for path in paths:
        if is_folder(path):
            grammar |= Grammar.from_trees(placed.tree for placed in stream_trees([path], clean, skip_broken))
            continue
        file = read_text(path)
        scan = scan_grammar(file.text, file.name, clean)
        if not scan.grammar.rules:
            raise scan.errors[0]
        _report_broken(scan.errors, skip_broken)
        notify([*file.notices, *scan.notices])
        grammar |= scan.grammar
    grammar.check_limits()
    return grammar


def load_cfg(path: str, start: str | None, clean: bool) -> CFG:
    file = read_text(path)
    scan = scan_cfg(file.text, file.name, clean)
    grammar = scan.grammar.starting_at(start)
    try:
        remarks = [*cfg_warnings(grammar), *filter(None, [cycle_note(grammar)])]
    except InputError as error:
        raise type(error)(error.cause, file.name) from error
    notify([*file.notices, *scan.notices, *(Notice(remark, file.name) for remark in remarks)])
    return grammar


def sentences_or_trees(file: TextFile, clean: bool) -> list[tuple[Tree | str, int]]:
    """Each with its line."""
    found, notices = find_sentences(file.text, file.name, clean)
    notify([*file.notices, *notices])
    return found


def universal_grammar(setups: Sequence[Setup]) -> Grammar:
    """For dependency trees, where no --grammar is given."""
    if needy := [setup.record.title for setup in setups if setup.record.needs_rules or setup.record.needs_counts]:
        raise InputError(
            f"these are dependency trees, for which {needy[0]} has no built-in rules: "
            "name a CoNLL-U treebank with --grammar, or use --decoder residual"
        )
    notify([f"no --grammar was given, so this uses {UNIVERSAL_NAME}"])
    return universal_labels()


def _report_broken(errors: Sequence[InputError], skip_broken: bool) -> None:
    if errors and not skip_broken:
        first = errors[0]
        hint = " (--skip-broken goes on without it)" if first.line else ""
        raise type(first)(first.cause + hint, first.source, first.line, first.column)
    notify(f"skipped as broken: {error}" for error in errors)
