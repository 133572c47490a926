"""Grammars as courses write them."""

from decimal import Decimal
from functools import cache
from itertools import product
from math import prod
from random import Random

import pytest

from dtk_core import cky, read_cfg
from dtk_core.render.payloads.parses import parses_payload
from dtk_core.trees.grammars.cfg import EMPTY, probability_text
from dtk_core.trees.grammars.cfg_checks import cfg_warnings
from dtk_core.trees.grammars.cfg_reading import scan_cfg


@pytest.mark.parametrize(
    ("grammar", "sentence", "count", "best"),
    [
        ("(TOP (X (N a)))\n(TOP (X (N b)))\n(TOP (S (N a) (N a)))", "a a", 1, 1 / 3 * 0.75**2),
        ("( (X (N a)))\n( (X (N b)))\n( (S (N a) (N a)))", "a a", 1, 1 / 3 * 0.75**2),
        ("S -> N N # 1\nN -> a # .25 | b #0.75", "a b", 1, 0.1875),
        ("S -> N P [1]\nN -> hi [1]\nP -> ! [0.4]\nP -> , [0.6]", "hi !", 1, 0.4),
        ("S -> N V\nN -> אני\nV -> 食べる", "אני 食べる", 1, None),
        ("# odds\n1 ROOT S .\n1 S N V\n0.5 N Ada\n0.5 N it # a pronoun\n1 V runs", "Ada runs .", 1, 0.5),
        ("S\tN V\t1.0\nN\tcats\t1.0\nV\tnap\t0.5\nV\teat\t0.5", "cats nap", 1, 0.5),
        ("S\nN -> 'a'\nS -> N N", "a a", 1, None),
        ("start: S\nN -> 'a'\nS -> N N", "a a", 1, None),
        ("S → aSb | ab", "aaabbb", 1, None),
        ("S → (S)S | ε", "(())()", 1, None),
        ("S -> 0S1 [0.5] | λ [0.5]", "0 0 1 1", 1, 0.125),
        ("E → E+E | E*E | a", "a+a*a", 2, None),
        ("S -> N V\nN -> Sam | Val\nV -> naps", "Sam naps", 1, None),
        ("S -> N N\nN -> 'a' [0.25] | 'b'", "a b", 1, 0.1875),
    ],
)
def test_each_way_of_writing_gives_its_parses(grammar, sentence, count, best):
    parses = cky(sentence, grammar)
    probability = parses.best(1)[0].probability
    assert (parses.count, probability and float(probability)) == (count, best and pytest.approx(best))


def test_doubtful_rules_are_named():
    assert "N → 'b' has no probability" in str(scan_cfg("N -> 'a' [0.25] | 'b'").notices[0])
    assert "quote it: 'NWA'" in cfg_warnings(read_cfg("S -> N N\nN -> 'a' | NWA"))[-1]


def test_halves_go_up():
    assert [probability_text(Decimal(text)) for text in ("0.1125", "0.00001125")] == ["0.113", "1.13e-5"]


@pytest.mark.parametrize("method", ["cky", "cyk+"])
def test_a_chart_shows_brackets_as_brackets(method):
    parses = cky("( a )", "E -> '(' E ')' | 'a'")
    shown = parses_payload(parses, method, parses.best(1)[0].tree).partition('"texts"')[0]
    assert "-LRB-" not in shown
    assert "-RRB-" not in shown


@cache
def _derived(grammar, symbols, words):
    """Every way that the symbols give the words, as bracketed texts with a probability."""
    if not symbols:
        return [] if words else [((), Decimal(1))]
    head, found = symbols[0], []
    if head.is_word:
        used = 0 if head == EMPTY else 1
        rest = _derived(grammar, symbols[1:], words[used:]) if not used or words[:1] == (head.text,) else []
        return [((head.text, *parts), value) for parts, value in rest]
    for cut, rule in product(range(len(words) + 1), grammar.productions):
        if rule.parent == head.text and (rest := _derived(grammar, symbols[1:], words[cut:])):
            for (own, inner), (parts, value) in product(_derived(grammar, rule.children, words[:cut]), rest):
                found.append(((f"({head.text} {' '.join(own)})", *parts), prod([rule.probability, inner, value])))
    return found


@pytest.mark.parametrize("seed", range(12))
def test_empty_rules_agree_with_brute_force(seed):
    random, lines = Random(seed), []
    for place, label in enumerate("SABC"):
        # A label comes back only after a word, so there are finitely many trees.
        later = [*"SABC"[place + 1 :], "'a'"]
        ways = {" ".join(random.choices(later, k=random.randint(1, 3))) for _ in range(2)}
        ways |= {f"'b' {random.choice('SABC')}", "ε"}
        lines += [f"{label} -> {way} [0.{random.randint(1, 9)}]" for way in sorted(ways)]
    grammar = read_cfg("\n".join(lines))
    for words in [("a",), ("b",), ("b", "a")]:
        start = (EMPTY._replace(text="S", is_word=False),)
        truth = {tree: value for (tree,), value in _derived(grammar, start, words)}
        parses = cky(words, grammar)
        assert parses.count == len(truth)
        assert float(parses.inside) == pytest.approx(float(sum(truth.values())))
        listed = parses.best(50)
        assert [float(each.probability) for each in listed] == pytest.approx(
            sorted(map(float, truth.values()))[::-1][:50]
        )
        assert all(float(truth[str(tree)]) == pytest.approx(float(value)) for tree, value in listed)
        for method in ("cky", "cyk+") if listed else ():
            parses_payload(parses, method, listed[0].tree, listed[-1].tree)
