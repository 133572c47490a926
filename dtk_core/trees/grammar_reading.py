"""Grammars from treebanks and from rules written as text, and the built-in one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources

from dtk_core.base.errors import InputError, LimitError, Notice, WrongType
from dtk_core.trees.grammars.dialects import with_arrows
from dtk_core.trees.grammars.grammar import Grammar, Rule
from dtk_core.trees.grammars.rule_counts import RuleCounts, split_off_counts
from dtk_core.trees.grammars.rule_lines import rule_lines
from dtk_core.trees.grammars.rule_parsing import parse_rules
from dtk_core.trees.grammars.rule_roles import plain_grammar, settle_roles, written_counts
from dtk_core.trees.reading import Tally, find_trees

BUILTIN_NAME = "the built-in English grammar, counted from the GUM corpus"
NO_GRAMMAR = "no grammar found: it takes rules such as S -> NP VP, or bracketed trees"
NO_WORDS = "no rule leads to a word: add one such as N -> 'dog'"
NO_COUNTS = "this grammar has no counts or probabilities, so the PCFG decoder takes all its rules as equally likely"
_TREE_LINE = re.compile(r"^[ \t]*+[(\[][^\n()\[\]]{0,60}+[(\[\n]", re.MULTILINE)


@dataclass(frozen=True)
class GrammarScan:
    """The grammar of every rule or tree that could be read, and an error for each that could not."""

    grammar: Grammar
    notices: tuple[Notice, ...] = ()
    errors: tuple[InputError, ...] = ()


def scan_grammar(text: str, source: str | None = None, clean: bool = True) -> GrammarScan:
    """Reads a treebank or a list of rules, whichever the text is, and never raises."""
    try:
        scan = _scan_rules(text, source) if holds_rules(text) else _scan_treebank(text, source, clean)
        scan.grammar.check_limits(source)
    except LimitError as error:
        return GrammarScan(Grammar(frozenset()), errors=(error,))
    return scan


def read_grammar(text: str, source: str | None = None, clean: bool = True) -> Grammar:
    """Raises `InputError` for the first rule or tree that is broken."""
    if not isinstance(text, str):
        raise WrongType.of(text, "a grammar's text (Grammar.from_trees takes trees)")
    scan = scan_grammar(text, source, clean)
    if scan.errors:
        raise scan.errors[0]
    return scan.grammar


@cache
def builtin_grammar() -> Grammar:
    """English phrase rules with Penn Treebank labels. tools/build_grammar.py makes the file."""
    return replace(read_grammar(_data("english.cfg")), counts=RuleCounts(with_builtin=True))


@cache
def builtin_counts() -> RuleCounts:
    """The built-in PCFG's rules and words, from the same corpus."""
    counts = split_off_counts(_data("english-counts.txt"))[1]
    assert counts
    return counts


@cache
def builtin_rule_counts() -> Mapping[Rule, int]:
    """How often the corpus behind the built-in grammar uses each rule."""
    lines = re.findall(r"^(\S+) -> (.+)  ## (\d+)$", _data("english.cfg"), re.MULTILINE)
    return {Rule(parent, tuple(children.split())): int(count) for parent, children, count in lines}


def _data(name: str) -> str:
    return resources.files("dtk_core").joinpath("data", name).read_text("utf-8")


def counts_of(grammar: Grammar) -> RuleCounts:
    """The built-in rules have the built-in counts, even where they were saved without them."""
    return grammar.counts or RuleCounts(with_builtin=grammar.rules >= builtin_grammar().rules)


def holds_rules(text: str) -> bool:
    lines = list(rule_lines(with_arrows(text)[:30_000]))
    # In (SYM ->), the arrow is a word.
    others = [line.text for line in lines if not line.parent or re.fullmatch(r"[(\[][^)\]]+", line.parent)]
    return len(lines) - len(others) > len(_TREE_LINE.findall("\n".join(others) + "\n"))


def _scan_rules(text: str, source: str | None) -> GrammarScan:
    try:
        text, counts = split_off_counts(text, source)
    except InputError as error:
        return GrammarScan(Grammar(frozenset()), errors=(error,))
    written = parse_rules(text, source)
    rules, tags, guesses = settle_roles(written.rules, source)
    grammar = replace(plain_grammar(rules, tags), counts=counts or written_counts(rules, written.start))
    notices, errors = [*written.notices, *guesses], list(written.errors)
    if not errors and not grammar.tags:
        errors.append(InputError(NO_WORDS, source))
    return GrammarScan(grammar, tuple(notices), tuple(errors))


def _scan_treebank(text: str, source: str | None, clean: bool) -> GrammarScan:
    tally = Tally()
    grammar = Grammar.from_trees(placed.tree for placed in tally.trees_of(find_trees(text, source, clean)))
    if tally.errors and tally.errors[0].line is None:
        return GrammarScan(grammar, errors=(InputError(NO_GRAMMAR, source),))
    cleaned = (Notice(str(tally.cleaning), source),) if tally.cleaning else ()
    return GrammarScan(grammar, tally.notices + cleaned, tuple(tally.errors))
