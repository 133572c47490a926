"""A grammar with its words and probabilities, from written rules or counted from a treebank."""

import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from dtk_core.base import limits
from dtk_core.base.errors import InputError, Notice, WrongType
from dtk_core.base.wording import counted
from dtk_core.trees.cleaning import WRAPPERS
from dtk_core.trees.grammar_reading import NO_GRAMMAR, NO_WORDS, holds_rules
from dtk_core.trees.grammars.cfg import CFG, EMPTY, Production
from dtk_core.trees.grammars.rule_expansion import Symbol
from dtk_core.trees.grammars.rule_parsing import WrittenRule, parse_rules
from dtk_core.trees.grammars.rule_roles import settle_roles
from dtk_core.trees.reading import Tally, find_trees
from dtk_core.trees.tree import Tree, escape_brackets

_WRAPPER = re.compile(rf"^\ufeff?[(\[]\s*+({'|'.join(sorted(WRAPPERS))})?\s*+[(\[]", re.MULTILINE)
_NAMED = 5


class CfgScan(NamedTuple):
    grammar: CFG
    notices: tuple[Notice, ...]


def read_cfg(text: str, source: str | None = None, clean: bool = True) -> CFG:
    """The start symbol is that of `%start`, else the first rule's; for a treebank, its root."""
    if not isinstance(text, str):
        raise WrongType.of(text, "a grammar's text (CFG.from_trees takes trees)")
    return scan_cfg(text, source, clean).grammar


def as_cfg(value: Any) -> CFG:
    """From ours, its text, or nltk's CFG or PCFG."""
    if isinstance(value, CFG | str):
        return read_cfg(value) if isinstance(value, str) else value
    nltk = sys.modules.get("nltk.grammar")  # Whoever has such a grammar has loaded it.
    if not (nltk and isinstance(value, nltk.CFG)) or isinstance(value, nltk.FeatureGrammar):
        raise WrongType.of(value, "a grammar with its words: its text, what read_cfg gives, or nltk's CFG or PCFG")
    rules = []
    for rule in value.productions():
        symbols = tuple(Symbol(str(child), isinstance(child, str)) for child in rule.rhs())
        rules.append(WrittenRule(str(rule.lhs()), symbols, rule.prob() if isinstance(value, nltk.PCFG) else None, 0))
    return CFG(_productions(rules, None)[0], str(value.start()), not all(rule.symbols for rule in rules))


def scan_cfg(text: str, source: str | None = None, clean: bool = True) -> CfgScan:
    """Raises `InputError` for the first broken rule or tree, as leaving one out would change every probability."""
    scan = _from_rules(text, source) if holds_rules(text) else _from_treebank(text, source, clean)
    limits.RULES.check(len(scan.grammar.productions), source)
    return scan


def _from_treebank(text: str, source: str | None, clean: bool) -> CfgScan:
    tally = Tally()
    trees = [placed.tree for placed in tally.trees_of(find_trees(text, source, clean))]
    if tally.errors or not trees:
        raise tally.errors[0] if tally.errors and tally.errors[0].line else InputError(NO_GRAMMAR, source)
    origin = Notice(f"the rules and their probabilities were counted in {counted(len(trees), 'tree')}", source)
    notices, roots = [*tally.notices, origin], Counter(tree.label for tree in trees)
    if len(roots) == 1:
        return CfgScan(CFG.from_trees(trees), tuple(notices))
    # Cleaning takes the wrapper off, and with it the rules that say what a sentence may be.
    if wrappers := Counter(label or "ROOT" for label in _WRAPPER.findall(text)):
        ((top, _),) = wrappers.most_common(1)
        trees = [tree if tree.label == top else Tree(top, [tree]) for tree in trees]
    else:
        ((top, count),) = roots.most_common(1)
        advice = "to allow the other roots too, write every tree as (TOP …)"
        cause = f"the start symbol is {top}, the root of {count:,} of them; {advice}"
        notices.append(Notice(cause, source))
    return CfgScan(CFG.from_trees(trees, top), tuple(notices))


def _from_rules(text: str, source: str | None) -> CfgScan:
    written = parse_rules(text, source)
    if written.errors:
        raise written.errors[0]
    rules, _, guesses = settle_roles(written.rules, source, report_tags=False)
    if not any(symbol.is_word for rule in rules for symbol in rule.symbols):
        raise InputError(NO_WORDS, source)
    productions, notices = _productions(rules, source)
    try:
        grammar = CFG(productions, written.start or rules[0].parent, not all(rule.symbols for rule in rules))
    except InputError as error:
        raise InputError(error.cause, source) from error
    return CfgScan(grammar, (*written.notices, *guesses, *notices))


def _productions(rules: Sequence[WrittenRule], source: str | None) -> tuple[tuple[Production, ...], list[Notice]]:
    bare = all(rule.probability is None for rule in rules)
    rules, notices = (rules, []) if bare else _with_the_rest(rules, source)
    totals: dict[Production, Decimal] = {}
    for rule in rules:
        production, value = _production(rule), rule.probability or 0.0
        if value < 0 or not math.isfinite(value):
            cause = f"{production} has the probability {value:g}; write it from 0 to 1, and not as a logarithm"
            raise InputError(cause, source, rule.line)
        if production in totals and not bare and len(notices) < 2 * _NAMED:
            notices.append(Notice(f"{production} is given twice, and its probabilities are added", source, rule.line))
        totals[production] = totals.get(production, 0) + Decimal(repr(value))
    return tuple(rule._replace(probability=None if bare else total) for rule, total in totals.items()), notices


def _with_the_rest(rules: Sequence[WrittenRule], source: str | None) -> tuple[list[WrittenRule], list[Notice]]:
    """The rules that have no probability share what their label's other rules leave of 1."""
    bare = [rule for rule in rules if rule.probability is None]
    sharing, left = Counter(rule.parent for rule in bare), defaultdict[str, Decimal](lambda: Decimal(1))
    for rule in rules:
        left[rule.parent] -= Decimal(repr(rule.probability or 0)) if math.isfinite(rule.probability or 0) else 0
    share = {label: float(max(left[label], Decimal(0)) / count) for label, count in sharing.items()}
    notices = [
        Notice(
            f"{_production(rule)} has no probability, and gets what is left: {share[rule.parent]:.4g}",
            source,
            rule.line,
        )
        for rule in bare[:_NAMED]
    ]
    if len(bare) > _NAMED:
        notices.append(Notice(f"{len(bare) - _NAMED:,} more rules have no probability, and get theirs so", source))
    return [
        replace(rule, probability=share[rule.parent]) if rule.probability is None else rule for rule in rules
    ], notices


def _production(rule: WrittenRule) -> Production:
    """A quoted 'New York' is two words, as in a sentence, and brackets are spelt as in a tree."""
    children = (
        Symbol(escape_brackets(piece), symbol.is_word)
        for symbol in rule.symbols
        for piece in symbol.text.split() or [symbol.text]
    )
    return Production(rule.parent, tuple(children) or (EMPTY,))
