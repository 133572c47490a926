"""Which of a written grammar's symbols are words, and which are tags."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from dtk_core.base.errors import Notice
from dtk_core.trees.grammars.cfg import EMPTY
from dtk_core.trees.grammars.grammar import ANY_WORD, Grammar, Rule
from dtk_core.trees.grammars.rule_counts import ANYWHERE, AT_ROOT, WORD_MARK, RuleCounts, Use
from dtk_core.trees.grammars.rule_expansion import Symbol
from dtk_core.trees.grammars.rule_parsing import WrittenRule
from dtk_core.trees.tree import escape_brackets

PLACEHOLDER = "word"
"""What `grammar_text` writes for any word."""


def settle_roles(
    rules: Sequence[WrittenRule], source: str | None, report_tags: bool = True
) -> tuple[list[WrittenRule], set[str], list[Notice]]:
    """The rules with every word marked as one, and the tags that have no rule.

    A symbol with no rule of its own is an unquoted word if it has no capitals, as in N -> dog, and else a tag.
    """
    parents = {rule.parent for rule in rules}
    undefined = {symbol.text for rule in rules for symbol in rule.symbols if not symbol.is_word} - parents
    has_capital_labels = any(parent != parent.lower() for parent in parents)
    words = {text for text in undefined if has_capital_labels and _has_no_capitals(text)}
    if not report_tags:  # Where every word must be written, a symbol with no rule can be no tag.
        words |= {text for text in undefined if not any(map(str.isalnum, text)) or text in ("-LRB-", "-RRB-")}
    words |= _capitalised_words([rule for rule in rules if rule.symbols], undefined, words)
    tags = undefined - words
    notices = [
        Notice(f"read as {role}, as they have no rule of their own: {_listed(sorted(symbols))}", source)
        for symbols, role in ((tags if report_tags else set(), "tags"), (words, "words"))
        if symbols
    ]
    return [_with_words(rule, words) for rule in rules] if words else list(rules), tags, notices


def plain_grammar(rules: Sequence[WrittenRule], tags: set[str]) -> Grammar:
    """Words are not kept: a rule over one word makes its parent a tag, and any tag may stand over any word."""
    plain = {
        Rule(rule.parent, tuple(ANY_WORD if one.is_word else one.text for one in rule.symbols or [EMPTY]))
        for rule in rules
    }
    return Grammar(frozenset(plain | {Rule(tag, (ANY_WORD,)) for tag in tags}))


def written_counts(rules: Sequence[WrittenRule], start: str | None) -> RuleCounts:
    """The rules with their words and probabilities. Those that have none share what their label's others leave of 1."""
    words = {symbol.text for rule in rules for symbol in rule.symbols if symbol.is_word}
    if words <= {PLACEHOLDER} and all(rule.probability is None for rule in rules):
        return RuleCounts()
    given = [(rule, rule.probability) for rule in rules if rule.probability and 0 < rule.probability < math.inf]
    bare = [rule for rule in rules if rule.probability is None]
    sharing, left = Counter(rule.parent for rule in bare), defaultdict[str, float](lambda: 1.0)
    for rule, probability in given:
        left[rule.parent] -= probability
    uses = defaultdict[Use, float](float)
    start = start or next((rule.parent for rule in rules), None)
    for rule, probability in (*given, *((rule, left[rule.parent] / sharing[rule.parent]) for rule in bare)):
        children = tuple(
            WORD_MARK * symbol.is_word + escape_brackets(piece)
            for symbol in rule.symbols or [EMPTY]
            for piece in symbol.text.split() or [symbol.text]
        )
        if probability > 0:
            uses[AT_ROOT if rule.parent == start else ANYWHERE, rule.parent, children] += probability
    return RuleCounts(dict(uses), is_written=True)


def _has_no_capitals(text: str) -> bool:
    return text == text.lower() and any(map(str.isalnum, text))


def _with_words(rule: WrittenRule, words: set[str]) -> WrittenRule:
    return replace(rule, symbols=tuple(Symbol(text, is_word or text in words) for text, is_word in rule.symbols))


def _capitalised_words(rules: Sequence[WrittenRule], undefined: set[str], words: set[str]) -> set[str]:
    """Beside unquoted words, Mary in NP -> Mary | dogs is one too."""
    candidates = undefined - {symbol.text for rule in rules if len(rule.symbols) > 1 for symbol in rule.symbols}
    lexicon = {rule.parent for rule in rules if len(rule.symbols) == 1 and rule.symbols[0].text in words}
    return {
        text
        for rule in rules
        if (text := rule.symbols[0].text) in candidates
        and (rule.parent in lexicon or (words and (text != text.upper() or text == "I")))
    }


def _listed(symbols: list[str]) -> str:
    more = f" and {len(symbols) - 8:,} more" if len(symbols) > 8 else ""
    return f"{' '.join(symbols[:8])}{more}"
