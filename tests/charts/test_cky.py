import json
import random
from decimal import Decimal
from math import comb, prod

import nltk
import pytest

from dtk_core import CFG, InputError, LimitError, Parses, Tree, cky, read_cfg, read_tree, read_trees
from dtk_core.base.limits import Limit
from dtk_core.charts.cky_trace import WATCHERS
from dtk_core.charts.no_parse import why_no_parse
from dtk_core.charts.parses import cycle_note, normal_form
from dtk_core.charts.readings import parting
from dtk_core.trees.grammars.cfg import Production
from dtk_core.trees.grammars.cfg_checks import cfg_warnings
from dtk_core.trees.grammars.cfg_reading import scan_cfg

TELESCOPE = """
S -> NP VP [1.0]
VP -> V NP [0.7] | VP PP [0.3]
NP -> 'I' [0.3] | Det N [0.5] | NP PP [0.2]
PP -> 'with' NP [1.0]
V -> 'saw' [1.0]
Det -> 'the' [1.0]
N -> 'man' [0.6] | 'telescope' [0.4]
"""
SENTENCE = "I saw the man with the telescope"


def random_grammar(seed):
    """Long rules, words beside labels, and unary rules that lead only to later labels."""
    chance, labels = random.Random(seed), ["S", "A", "B", "X1"]
    lines = []
    for at, label in enumerate(labels):
        sides = {(f"'{'ab'[at % 2]}'",)} | {(later,) for later in labels[at + 1 :] if chance.random() < 0.4}
        sides |= {tuple(chance.choices([*labels, "'a'", "'b'"], k=chance.choice([2, 2, 3, 4]))) for _ in range(3)}
        weights = [chance.randint(1, 9) for _ in sides]
        lines += [
            f"{label} -> {' '.join(s)} [{w / sum(weights):.12f}]" for s, w in zip(sorted(sides), weights, strict=True)
        ]
    return "\n".join(lines), [chance.choices("ab", k=length) for length in (1, 3, 4, 5)]


@pytest.mark.parametrize("seed", range(25))
def test_counts_trees_and_probabilities_equal_nltks(seed):
    text, sentences = random_grammar(seed)
    theirs = nltk.PCFG.fromstring(text)
    weights = {(rule.lhs(), rule.rhs()): rule.prob() for rule in theirs.productions()}
    for words in sentences:
        expected = {
            Tree.from_nltk(tree): prod(weights[rule.lhs(), rule.rhs()] for rule in tree.productions())
            for tree in nltk.ChartParser(theirs).parse(words)
        }
        parses = cky(words, text)
        listed = parses.best(100_000)
        assert parses.count == len(listed) == len(expected)
        assert {tree: float(probability) for tree, probability in listed} == pytest.approx(expected)
        assert [float(each.probability) for each in listed] == pytest.approx(sorted(expected.values(), reverse=True))
        assert float(parses.inside) == pytest.approx(sum(expected.values()))
        viterbi = [tree.prob() for tree in nltk.ViterbiParser(theirs).parse(words)]
        assert [float(each.probability) for each in parses.best(1)] == pytest.approx(viterbi)


@pytest.mark.parametrize("seed", range(10))
def test_the_normal_form_shown_is_one_and_gives_the_same_figures(seed):
    text, sentences = random_grammar(seed)
    rules = normal_form(read_cfg(text))
    helpers = {rule for each in rules.conversions() for rule in each.results if rule.parent in rules.stands_for}
    own = [rule for each in rules.conversions() for rule in each.results if rule not in helpers]
    assert {tuple(child.is_word for child in rule.children) for rule in [*own, *helpers]} == {(True,), (False, False)}
    converted = CFG((*own, *helpers), "S")
    for words in sentences:
        before, after = cky(words, text), cky(words, converted)
        assert (after.count, float(after.inside)) == (before.count, pytest.approx(float(before.inside)))
        trees = {rules.converted(each.tree) for each in before.best(100_000)}
        assert trees == {each.tree for each in after.best(100_000)}


@pytest.mark.parametrize("method", WATCHERS)
@pytest.mark.parametrize("seed", range(6))
def test_the_trace_has_every_label_with_its_best_probability(method, seed):
    text, sentences = random_grammar(seed)
    words, grammar = sentences[-1], read_cfg(text)
    (one_pass,) = WATCHERS[method](cky(words, grammar)).trace(None).passes
    for cell in one_pass.cells:
        kept = {one.label: 10**one.score for one in cell.decisions if one.complete and one.fate.survives}
        for label in grammar.labels:
            best = cky(words[cell.start : cell.end], grammar, label).best(1)
            assert kept.get(label) == (pytest.approx(float(best[0].probability)) if best else None)


def test_counts_without_listing_and_never_rounds_to_zero():
    parses = cky(["a"] * 40, "S -> S S [0.000000001] | 'a' [0.999999999]")
    assert parses.count == comb(78, 39) // 40
    assert parses.best(3)[2].probability.adjusted() == -352
    assert float(parses.inside / parses.best(1)[0].probability) == pytest.approx(parses.count)


def test_a_unary_cycle_is_counted_once_and_summed_to_its_limit():
    grammar = read_cfg("S -> A [0.5] | 'a' [0.5]\nA -> S [0.4] | 'a' [0.6]")
    parses = cky("a", grammar)
    assert [(str(tree), float(p)) for tree, p in parses.best(9)] == [("(S a)", 0.5), ("(S (A a))", 0.3)]
    assert (parses.count, float(parses.inside)) == (2, pytest.approx(1))
    assert "includes the others" in cycle_note(grammar)
    endless = read_cfg("S -> S [1.0]\nS -> 'a' [0.5]")
    assert (cky("a", endless).inside, "no limit" in cycle_note(endless)) == (Decimal("0.5"), True)


def test_a_rule_of_probability_zero_still_parses():
    parses = cky("a a a", "S -> S S [0.0] | 'a' [1.0]")
    assert (parses.count, parses.inside, [each.probability for each in parses.best(5)]) == (2, 0, [0, 0])


def test_the_start_symbol():
    assert read_cfg("%start NP\n" + TELESCOPE).start == "NP"
    assert cky("the man", TELESCOPE, "NP").count == 1
    with pytest.raises(InputError, match="no rule has the start symbol Z"):
        cky("the man", TELESCOPE, "Z")


@pytest.mark.parametrize(
    "text",
    [
        "S -> A\\\n A |\\\n 'b'\nA -> 'a'",
        "S -> 'a'S'b' | 'a''b' | A\"'s\"\nA -> 'a'",
        "# first\n% start B\nA -> 'a'[1.]\nB -> A A [.25] | 'b' [0.75]",
    ],
)
def test_nltks_notations_and_its_grammars_read_as_nltk_reads_them(text):
    theirs = (nltk.PCFG if "[" in text else nltk.CFG).fromstring(text)
    assert cky("a a", theirs).grammar == read_cfg(text)


def test_an_empty_alternative_at_the_end_of_a_line_is_named():
    with pytest.raises(InputError, match=r"line 2.* A is empty"):
        read_cfg("S -> A B\nA -> 'a' |\nB -> 'b'")


def test_a_treebank_gives_the_probabilities_that_nltk_counts():
    text = "(S (NP I) (VP (V saw) (NP it)))\n(S (NP it) (VP (V fell)))\n(NP (NP it) too)"
    rules = [rule for tree in read_trees(text) for rule in tree.to_nltk().productions()]
    expected = {
        str(rule).partition(" [")[0]: rule.prob()
        for rule in nltk.induce_pcfg(nltk.Nonterminal("S"), rules).productions()
    }
    grammar = read_cfg(text)
    assert grammar.start == "S"
    assert {str(rule).replace("→", "->"): float(rule.probability) for rule in grammar.productions} == expected


def test_words_are_split_only_where_the_lexicon_lacks_them():
    grammar = "S -> 'New York' \"isn't\" 'u.s.' 'big' '.'"
    assert cky("New York isn't u.s. big.", grammar).count == 1


def test_slips_are_named():
    grammar = read_cfg("S -> A B [0.5] | 'a' [0.4]\nA -> A A [1.0]\nC -> 'c' [1.0]")
    assert [warning.partition(": ")[2] for warning in cfg_warnings(grammar)] == ["S (0.9)", "C", "B", "A"]
    assert cfg_warnings(read_cfg(TELESCOPE)) == []
    partly = scan_cfg("S -> A A [1.0]\nA -> 'a'")
    assert partly.grammar.has_probabilities
    assert str(partly.notices[0]).startswith("line 2: A → 'a' has no probability")
    with pytest.raises(InputError, match=r"line 1: .* logarithm"):
        read_cfg("S -> 'a' [-0.3]")


def test_no_parse_names_the_word_or_a_rule_that_mends_it():
    failure = why_no_parse(cky("I saw The man.", TELESCOPE))
    assert (failure.unknown, failure.respelt) == (("The", "."), ("I", "saw", "the", "man"))
    grammar = read_cfg(TELESCOPE)
    for sentence in ("the man saw", "with the man", "saw with I with"):
        rule = why_no_parse(cky(sentence, grammar)).joining_rule
        assert cky(sentence, CFG((*grammar.productions, rule._replace(probability=Decimal(1))), "S")).count
    assert str(why_no_parse(cky("the man saw", grammar)).joining_rule) == "S → NP V"


def test_two_readings_part_at_the_verb_phrase():
    first, second = cky(SENTENCE, TELESCOPE).best(2)
    assert (first.probability, second.probability) == (Decimal("0.00378"), Decimal("0.00252"))
    fork = parting(first.tree, second.tree)
    assert (str(Production.of(fork.node)), fork.start, fork.end) == ("VP → VP PP", 1, 7)
    assert parting(first.tree, read_tree(str(first.tree))) is None


def test_work_has_a_limit():
    with pytest.raises(LimitError, match="too many steps"):
        Parses(["a"] * 30, read_cfg("S -> S S | 'a'"), steps=Limit(1000, "steps"))


def test_the_command(dtk, tmp_path):
    (tmp_path / "g.cfg").write_text(TELESCOPE)
    (tmp_path / "plain.cfg").write_text("S -> S S | 'a'")
    done = dtk("cky", "-", "--grammar", tmp_path / "g.cfg", "--json", stdin=f"{SENTENCE}\n\nI saw the dog\n")
    parsed, unknown = json.loads(done.out)["sentences"]
    assert (done.status, parsed["count"], parsed["inside"], parsed["parses"][0]["probability"]) == (
        0,
        2,
        0.0063,
        0.00378,
    )
    assert unknown == {"count": 0, "inside": 0, "parses": []}
    assert "line 3: no parse. The grammar lacks “dog”" in done.err
    done = dtk("cky", "-", "--grammar", tmp_path / "plain.cfg", "--json", "--best", 9, stdin="a a a")
    (plain,) = json.loads(done.out)["sentences"]
    assert (plain["inside"], [each["probability"] for each in plain["parses"]]) == (None, [None, None])
