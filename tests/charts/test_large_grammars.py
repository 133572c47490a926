"""Short texts that stand for a great deal of work get their result, or a refusal that names the limit."""

from math import comb

import pytest

from dtk_core import cky, read_cfg, read_grammar
from dtk_core.base.errors import LimitError
from dtk_core.render.payloads.parses import parses_payload
from dtk_core.trees.grammar_reading import scan_grammar
from tests.grammars import optional_parts, unary_chain

PAIRS = "S -> S S [0.4] | 'a' [0.6]"


@pytest.mark.parametrize("read", [read_cfg, read_grammar])
@pytest.mark.parametrize(
    "text",
    [
        optional_parts(48, 12, 101),
        optional_parts(48, 12, 101).replace("\nS ->", " |"),
        "S -> 'a'\nS -> " + "(A) " * 12 + "B " * 300,
        "S -> 'a'\nS -> {" + ", ".join(f"{label} " * 90 for label in "ABCDEFGH") + "}+",
    ],
    ids=["many rules", "one line", "ways that coincide", "repetition"],
)
def test_shorthand_is_counted_before_it_is_written_out(read, text):
    with pytest.raises(LimitError, match=r"line \d.*the limit is 500,000"):
        read(text)


def test_a_grammar_past_the_limit_is_not_used_in_part():
    scan = scan_grammar(optional_parts(48, 12, 101))
    assert (len(scan.errors), scan.grammar.rules) == (1, frozenset())


def test_the_normal_form_of_long_rules_is_bounded():
    assert cky("a a a", optional_parts(1, 6, 380)).count == 1
    with pytest.raises(LimitError, match="helper labels"):
        cky("a a a", optional_parts(1, 12, 101))


def test_a_listing_is_bounded_by_its_nodes():
    parses = cky(["a"] * 100, PAIRS)
    with pytest.raises(LimitError, match=f"about {500_000 // (100 + 199):,} parses, not 100,000"):
        parses.best(100_000)
    assert len(cky(["a"] * 8, PAIRS).best(100_000)) == comb(14, 7) // 8


def test_a_unary_chain_is_bounded(dtk, tmp_path):
    assert cky("a", unary_chain(100)).best(1)[0].tree.depth == 101
    (tmp_path / "g").write_text(unary_chain(600))
    outcome = dtk("cky", "-", "--grammar", tmp_path / "g", stdin="a")
    assert outcome.status == 2 and "g: too many unary rules in one chain, from A0 down to A101" in outcome.err


def test_long_chains_in_every_cell_are_counted_but_not_shown():
    parses = cky(["a"] * 12, unary_chain(100) + " | A0 A0")
    assert parses.count == comb(22, 11) // 12
    with pytest.raises(LimitError, match="along unary chains"):
        parses_payload(parses)


def test_the_sum_over_cycles_is_bounded():
    spokes = "".join(f"H -> A{number} [0.001]\nA{number} -> H [0.5]\n" for number in range(200))
    with pytest.raises(LimitError, match="unary cycles"):
        _ = cky("a", spokes + "H -> 'a' [0.8]").inside


def test_labels_that_never_occur_cost_the_chart_nothing():
    unused = ", ".join(f"X{number}" for number in range(4000))
    assert cky(["a"] * 60, f"S -> S S | 'a' | S {{{unused}}}").count == comb(118, 59) // 60
