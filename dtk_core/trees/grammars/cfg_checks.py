"""What is probably a slip in a grammar, though it can be parsed with."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from dtk_core.trees.grammars.cfg import CFG

_SUM_TOLERANCE = Decimal("0.0011")
"""Lets three thirds be written as 0.333."""
_LISTED = 8


def cfg_warnings(grammar: CFG) -> list[str]:
    used = dict.fromkeys(child.text for rule in grammar.productions for child in rule.children if not child.is_word)
    defined, reached, productive = set(grammar.labels), _reached(grammar), _productive(grammar)
    findings = {
        "probabilities do not sum to 1, and are used as written": _wrong_sums(grammar),
        f"no rule leads from {grammar.start} to": (label for label in grammar.labels if label not in reached),
        "no rule says what these are made of": (label for label in used if label not in defined),
        "these never come down to words": (label for label in grammar.labels if label not in productive),
    }
    warnings = [f"{finding}: {listed}" for finding, symbols in findings.items() if (listed := _listed(symbols))]
    alone = (rule.children[0].text for rule in grammar.productions if rule.is_unary)
    if lone := next((label for label in alone if label not in defined), None):
        warnings.append(f"if {lone} is a word, quote it: '{lone}'")
    return warnings


def _wrong_sums(grammar: CFG) -> Iterator[str]:
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for rule in grammar.productions:
        if rule.probability is not None:
            sums[rule.parent] += rule.probability
    return (f"{label} ({float(total):.4g})" for label, total in sums.items() if abs(total - 1) > _SUM_TOLERANCE)


def _reached(grammar: CFG) -> set[str]:
    below: dict[str, set[str]] = defaultdict(set)
    for rule in grammar.productions:
        below[rule.parent].update(child.text for child in rule.children if not child.is_word)
    reached, pending = {grammar.start}, [grammar.start]
    while pending:
        fresh = below[pending.pop()] - reached
        reached |= fresh
        pending += fresh
    return reached


def _productive(grammar: CFG) -> set[str]:
    """The labels that some tree has at its root."""
    waiting: dict[str, list[tuple[str, set[str]]]] = defaultdict(list)
    pending = []
    for rule in grammar.productions:
        needs = {child.text for child in rule.children if not child.is_word}
        for label in needs:
            waiting[label].append((rule.parent, needs))
        if not needs:
            pending.append(rule.parent)
    productive: set[str] = set()
    while pending:
        productive.add(label := pending.pop())
        for parent, needs in waiting.pop(label, ()):
            needs.remove(label)
            if not needs:
                pending.append(parent)
    return productive


def _listed(symbols: Iterable[str]) -> str:
    every = list(symbols)
    return ", ".join(every[:_LISTED]) + (f" and {len(every) - _LISTED:,} more" if len(every) > _LISTED else "")
