"""A grammar as a worksheet prints it. The answers are worked out from these very rules."""

from collections.abc import Collection
from dataclasses import replace
from decimal import ROUND_HALF_UP, Context

from dtk_core.charts.parses import normal_form
from dtk_core.teaching.worksheets.parts import Part, Rules
from dtk_core.teaching.worksheets.settings import RULES
from dtk_core.trees.grammars.cfg import CFG, EMPTY, Production

FOUR_DIGITS = Context(prec=4, rounding=ROUND_HALF_UP)


def check_size(grammar: CFG) -> None:
    """Before any work: these rules are printed whatever the words."""
    RULES.check(sum(not any(child.is_word for child in rule.children) for rule in grammar.productions))


def printable(grammar: CFG, words: Collection[str]) -> CFG:
    """With probabilities rounded as they are printed and, where it is large, only the lexicon of these words."""
    rules = grammar.productions
    if len(rules) > RULES.most:
        rules = tuple(
            rule for rule in rules if all(one.text in words or one == EMPTY for one in rule.children if one.is_word)
        )
    RULES.check(len(rules))
    if grammar.has_probabilities:
        rules = tuple(rule._replace(probability=FOUR_DIGITS.plus(rule.probability or 0)) for rule in rules)
    return replace(grammar, productions=rules)


def grammar_parts(grammar: CFG, for_chart: bool) -> list[Part]:
    order = {label: place for place, label in enumerate(grammar.labels)}
    rules = sorted(grammar.productions, key=lambda rule: (_is_lexical(rule), order[rule.parent]))
    parts: list[Part] = [Rules(f"The grammar. Its start symbol is {grammar.start}.", [*map(_text, rules)])]
    if normal_form(grammar).has_cycle:
        parts.append("Count only trees in which no label comes twice in one chain of single children.")
    if not for_chart:
        return parts
    split = [each for each in normal_form(grammar).conversions(0) if each.reason and not each.rule.is_unary]
    if split:
        title = f"A chart joins two cells at a time. So in place of {'; '.join(str(each.rule) for each in split)}, use:"
        parts.append(Rules(title, [*dict.fromkeys(_text(rule) for each in split for rule in each.results)]))
    if any(rule.is_unary for rule in rules):
        parts.append("A rule with one label on its right applies within a cell: write both labels there.")
    return parts


def _is_lexical(rule: Production) -> bool:
    return all(child.is_word for child in rule.children)


def _text(rule: Production) -> str:
    return str(rule) if rule.probability is None else f"{rule} [{float(rule.probability):.4g}]"
