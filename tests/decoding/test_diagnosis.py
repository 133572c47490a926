from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtk_core import Encoder, Grammar, Rule, SearchSettings, Tree, builtin_grammar, read_tree
from dtk_core.charts.trace import Fate
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.diagnosis import Attempt, Cause, diagnose, visible_error, what_if_runs
from dtk_core.decoding.paper import chart
from dtk_core.encoding.fragments import fragment_vector
from dtk_core.scenes.examples import EXAMPLES, FIRST_EXAMPLE
from tests.decoding.examples import LONG, TELESCOPE
from tests.strategies import trees

OWN = Grammar.from_trees([TELESCOPE])


def own(text, decoder, d=8192, **search):
    tree = read_tree(text)
    return Attempt(tree, decoder, Grammar.from_trees([tree]), Encoder(d), SearchSettings(**search))


def tampered(attempt, fragment, amount):
    """The attempt, with so much of one fragment added to its vector."""
    vector = attempt.encoded.vector + amount * fragment_vector(fragment, attempt.encoder.space)
    vars(attempt)["encoded"] = replace(attempt.encoded, vector=vector)
    return attempt


def answers(attempt):
    runs = {run.kind: run for run in what_if_runs(attempt, most_d=16384)}
    for run in runs.values():
        assert run.fix is None or run.fix.run().tree == attempt.expected
    return runs


def test_success_has_no_diagnosis():
    assert diagnose(Attempt(TELESCOPE, "cyk+", OWN)) is None


@pytest.mark.parametrize("decoder", ["cyk-debinarized", "cyk+"])
def test_rule_not_in_grammar(decoder):
    attempt = Attempt(TELESCOPE, decoder, Grammar(OWN.rules - {Rule("PP", ("IN", "NP"))}))
    found = diagnose(attempt)
    assert (found.cause, found.rule, found.start, found.end) == (Cause.NOT_IN_GRAMMAR, "PP → IN NP", 4, 7)
    assert answers(attempt)["rules"].fixes


@pytest.mark.parametrize("decoder", RECORDS)
def test_label_not_in_grammar(decoder):
    grammar = Grammar({rule for rule in OWN.rules if rule.parent != "PRP"})
    attempt = Attempt(TELESCOPE, decoder, grammar, Encoder(2048), SearchSettings(budget=0.1))
    found = diagnose(attempt)
    assert (found.cause, found.rule, found.start, found.end) == (Cause.NOT_IN_GRAMMAR, "PRP", 0, 1)
    assert answers(attempt)["rules"].fixes


def test_tag_lost():
    attempt = tampered(Attempt(TELESCOPE, "cyk", OWN, settings=SearchSettings(m=1)), Tree("VBD", ["man"]), 2)
    found = diagnose(attempt)
    assert (found.cause, found.start, found.rank, found.beaten_by) == (Cause.TAG_LOST, 3, 2, "VBD → man")
    assert (found.score, found.threshold) == pytest.approx((0.6**0.5, 2), abs=0.15)


def test_rule_filtered():
    attempt = tampered(Attempt(TELESCOPE, "cyk", OWN), Tree("PP", ["IN", "NP"]), -0.5)
    found = diagnose(attempt)
    assert (found.cause, found.rule, found.start, found.end) == (Cause.RULE_FILTERED, "PP → IN NP", 4, 7)
    assert found.score < found.threshold == pytest.approx(0.6**1.5 / 2)


def test_complete_item_pruned():
    # The same words are an X and, more often, a Y. Only one may stay.
    y = "(Y (A a) (B b))"
    attempt = own(f"(S (P (X (A a) (B b)) (C c)) (Q {y} (Q (Y (A a) (B b)) (D d))))", "cyk", m=1, root_variety=False)
    found = diagnose(attempt)
    assert (found.cause, found.end - found.start, found.rank) == (Cause.COMPLETE_PRUNED, 2, 2)
    assert found.score < found.threshold
    assert answers(attempt)["m"].fix.settings.m == 2


def test_incomplete_item_pruned():
    attempt = own("(S (A (N a) (N b)) (Z (N a) (N b) (V c)) (U (A (N d) (N e)) (V c)))", "cyk+", incomplete_beam=1)
    found = diagnose(attempt)
    assert (found.cause, found.rule, found.start, found.end) == (Cause.INCOMPLETE_PRUNED, "Z → N N V", 2, 4)
    runs = answers(attempt)
    assert runs["incomplete_beam"].fixes
    assert not runs["exact"].fixes
    assert not runs["d"].fixes


def test_lost_in_reranking():
    attempt = own("(VP (VBP change) (S (VP (VBG going))))", "cyk+", as_printed=True)
    found = diagnose(attempt)
    assert (found.cause, found.rank, found.beaten_by) == (Cause.RERANKING, 2, "S → VP")
    assert answers(attempt)["as_printed"].fixes


def test_budget_spent(monkeypatch):
    monkeypatch.setattr(chart, "WORK", 1000)
    attempt = Attempt(TELESCOPE, "cyk", OWN)
    assert diagnose(attempt).cause == Cause.BUDGET_SPENT
    assert answers(attempt)["budget"].fixes


def test_the_residual_decoders_budget_spent():
    attempt = Attempt(LONG, "residual", builtin_grammar(), Encoder(64), SearchSettings(budget=0.02))
    assert diagnose(attempt).cause == Cause.BUDGET_SPENT
    assert answers(attempt)["d"].fixes


def test_not_representable():
    found = diagnose(own("(NP (NP (NP (NP (N echo)))))", "cyk+"))
    assert (found.cause, found.rule) == (Cause.NOT_REPRESENTABLE, "NP → NP")


def test_noise_is_told_from_search():
    runs = answers(Attempt(TELESCOPE, "cyk-debinarized", builtin_grammar() | OWN, Encoder(32)))
    assert runs["exact"].fixes
    assert runs["d"].fix.encoder.d == runs["d"].tried[-1] > 32


@settings(max_examples=250)
@given(trees(), trees(), st.sampled_from(["cyk", "cyk+"]), st.sampled_from([32, 512]), st.booleans(), st.booleans())
def test_every_failure_has_one_cause_that_the_trace_bears_out(gold, other, decoder, d, covered, as_printed):
    grammar = Grammar.from_trees([gold, other] if covered else [other])
    attempt = Attempt(gold, decoder, grammar, Encoder(d), SearchSettings(m=1, as_printed=as_printed))
    result = attempt.run(trace=True)
    found = diagnose(attempt, result)
    assert (found is None) == (result.tree == attempt.expected)
    if found:
        assert not (covered and found.cause in (Cause.NOT_IN_GRAMMAR, Cause.BUDGET_SPENT))
        fates = {(cell.start, cell.end, one.fate) for cell in result.trace.passes[0].cells for one in cell.decisions}
        if found.cause == Cause.RULE_FILTERED:
            assert (found.start, found.end, Fate.FILTERED) in fates
        if found.rank and found.cause != Cause.RERANKING:
            assert (found.start, found.end, Fate.PRUNED) in fates
            assert found.score <= found.threshold


@pytest.mark.parametrize(
    ("found", "name"),
    [
        ("(S (NP (N a)) (VP (V b) (NP (NP (N c) (CC and) (N d)) (PP (P e) (N f)))))", None),
        ("(S (NP (V a)) (VP (V b) (NP (NP (N c) (CC and) (N d)) (PP (P e) (N f)))))", "tag"),
        ("(S (XP (N a)) (VP (V b) (NP (NP (N c) (CC and) (N d)) (PP (P e) (N f)))))", "label"),
        ("(S (N a) (VP (V b) (NP (NP (N c) (CC and) (N d)) (PP (P e) (N f)))))", "unary"),
        ("(S (NP (N a)) (V b) (NP (NP (N c) (CC and) (N d)) (PP (P e) (N f))))", "flattening"),
        ("(S (NP (N a)) (VP (VP (V b) (NP (N c) (CC and) (N d))) (PP (P e) (N f))))", "attachment"),
        ("(S (NP (N a)) (VP (V b) (NP (N c) (CC and) (NP (N d) (PP (P e) (N f))))))", "coordination"),
        (None, "no parse"),
    ],
)
def test_visible_errors(found, name):
    gold = read_tree("(S (NP (N a)) (VP (V b) (NP (NP (N c) (CC and) (N d)) (PP (P e) (N f)))))")
    assert visible_error(gold, found and read_tree(found)) == name


def test_what_if_runs_try_smaller_values_too():
    tree = read_tree(FIRST_EXAMPLE)
    attempt = Attempt(
        tree, "cyk+", builtin_grammar() | Grammar.from_trees([tree]), Encoder(2048), SearchSettings(p=100)
    )
    answer = answers(attempt)["p"]
    assert (answer.question, answer.fix.settings.p) == ("With rule filter (p) lowered", 10)


def test_the_loser_and_the_winner_have_different_names():
    tree = read_tree(EXAMPLES["Long, 44 words"])
    found = diagnose(Attempt(tree, "cyk+", builtin_grammar() | Grammar.from_trees([tree])))
    assert found.cause.description == "Incomplete item pruned by k"
    assert found.explanation.partition(" scored ")[0] != found.beaten_by
    assert " over “" in found.beaten_by
