import math
from functools import cache

import pytest
from hypothesis import given, settings

from dtk_core import Encoder, Grammar, InputError, Tree, binarize, builtin_grammar, decode, exact_kernel, read_tree
from dtk_core.base.errors import Cancelled
from dtk_core.charts import trace
from dtk_core.charts.trace import Fate
from dtk_core.decoding.diagnosis import Attempt
from dtk_core.decoding.paper import scorer
from dtk_core.encoding.fragments import fragment_vector
from tests.decoding.examples import LONG, TELESCOPE
from tests.strategies import trees

PAPERS = ["cyk", "cyk-debinarized", "cyk+"]


def attempt(tree, decoder, d=8192, **encoder):
    return Attempt(tree, decoder, builtin_grammar() | Grammar.from_trees([tree]), Encoder(d, **encoder))


@pytest.mark.parametrize("decoder", PAPERS)
@pytest.mark.parametrize("lexicalized", [True, False])
@pytest.mark.parametrize(
    "tree",
    [
        TELESCOPE,
        LONG,
        read_tree("(S (NP the old ferry) (VP crossed (NP the bay)) .)"),
        read_tree("(UH Hello)"),
        read_tree("(A (B (C (D (E (F deep))))))"),
        read_tree("(NP (NP (NP (NN echo)) (NP (NN chamber))))"),
        read_tree("(@S (A|B x) (@ y) (\\@S z))"),
    ],
    ids=lambda tree: tree.words[0],
)
def test_trees_come_back(tree, decoder, lexicalized):
    result = attempt(tree, decoder, 16384, lexicalized=lexicalized).run(p=3, incomplete_beam=8)
    assert result.tree == (binarize(tree) if decoder == "cyk" else tree)
    assert result.verified


@pytest.mark.parametrize("decoder", PAPERS)
def test_a_small_vector_loses_the_tree(decoder):
    tried = attempt(LONG, decoder, d=64)
    result = tried.run()
    assert result.tree != tried.expected
    assert not result.verified


@settings(max_examples=25)
@given(trees(max_words=4, max_children=2).filter(lambda tree: all(len(n.children) == 2 for n in tree.nodes())))
def test_a_wide_beam_finds_the_nearest_of_all_trees(gold):
    grammar, encoder = Grammar.from_trees([gold]), Encoder(4096)
    encoded = encoder.encode(gold)

    @cache
    def every_tree(words):
        if len(words) == 1:
            return list(words)
        pairs = [(a, b) for k in range(1, len(words)) for a in every_tree(words[:k]) for b in every_tree(words[k:])]
        built = [Tree(label, pair) for pair in pairs for label in grammar.labels]
        return [tree for tree in built if not grammar.missing_rules(tree)]

    nearest = min(every_tree(gold.words), key=lambda tree: math.dist(encoder.vector(tree), encoded.vector))
    for decoder in ("cyk", "cyk+"):
        assert decode(encoded, decoder, grammar, m=16, incomplete_beam=32).tree == nearest


@pytest.mark.parametrize(("decoder", "d"), [("cyk", 1024), ("cyk+", 1024), ("cyk+", 999), ("cyk", 1000)])
def test_traced_scores_equal_their_definitions(decoder, d):
    tried = attempt(TELESCOPE, decoder, d)
    encoder, target = tried.encoder, tried.encoded.vector
    result = tried.run(trace=True)
    assert result.tree == tried.run().tree
    checked = set()
    for cell in result.trace.passes[0].cells:
        for one in (one for one in cell.decisions if one.complete):
            assert one.tree.words == TELESCOPE.words[cell.start : cell.end]
            rule_score = fragment_vector(Tree(one.label, one.child_labels), encoder.space) @ target
            assert one.rule_score == pytest.approx(rule_score, abs=1e-4)
            if one.threshold is not None:
                assert one.threshold == pytest.approx(0.6 ** ((len(one.parts) + 1) / 2) / 2)
                assert (one.fate == Fate.FILTERED) == (rule_score <= one.threshold)
            if one.threshold is not None and one.fate != Fate.FILTERED:
                assert one.score == pytest.approx(encoder.node_vectors(one.tree)[0] @ target / rule_score, abs=2e-3)
            checked.add(one.fate)
    assert checked >= {Fate.KEPT, Fate.FILTERED, Fate.PRUNED}
    for candidate in result.candidates:
        vector = encoder.vector(candidate.tree)
        assert candidate.dot == pytest.approx(vector @ target, abs=1e-3)
        assert candidate.distance == pytest.approx(math.dist(vector, target) / tried.encoded.norm, abs=1e-5)


def test_incomplete_items_are_scored_as_the_paper_says():
    tried = attempt(TELESCOPE, "cyk+", 2048)
    cells = tried.run(trace=True).trace.passes[0].cells
    kept = [one for cell in cells for one in cell.decisions if not one.complete and one.fate == Fate.KEPT]
    assert any(len(one.parts) == 2 for one in kept)
    for one in kept:
        strength = one.rule_score / 0.6 ** ((len(one.parts) + len(one.awaited) + 1) / 2)
        dots = [tried.encoder.vector(part) @ tried.encoded.vector / math.sqrt(part.size) for part in one.parts]
        assert one.score == pytest.approx(strength * sum(dots) / len(dots), rel=1e-3)


@cache
def cells_of(decoder, **overrides):
    return attempt(TELESCOPE, decoder, 64).run(trace=True, **overrides).trace.passes[0].cells


def most(cells, fate, complete=True):
    wide = [cell for cell in cells if cell.end - cell.start > 1]
    return max(sum(one.fate == fate and one.complete == complete for one in cell.decisions) for cell in wide)


@pytest.mark.parametrize(("d", "p", "beam"), [(64, 4, 2), (256, 2, 4), (2048, 1.25, 8)])
@given(gold=trees(), other=trees())
def test_scoring_incomplete_items_only_where_the_beam_needs_it_changes_nothing(gold, other, d, p, beam):
    """A traced search scores them all."""
    run = Attempt(gold, "cyk+", Grammar.from_trees([gold, other]), Encoder(d)).run
    traced, plain = (run(trace=trace, p=p, incomplete_beam=beam) for trace in (True, False))
    assert (plain.candidates, plain.pieces) == (traced.candidates, traced.pieces)


def test_beams_have_their_widths():
    assert most(cells_of("cyk", m=3), Fate.KEPT) == most(cells_of("cyk", m=3), Fate.VARIETY) == 3
    assert most(cells_of("cyk", root_variety=False), Fate.VARIETY) == 0
    assert most(cells_of("cyk+"), Fate.KEPT, complete=False) == 4
    assert most(cells_of("cyk+", as_printed=True), Fate.KEPT, complete=False) == 2


def test_as_printed_reranking_rewards_an_extra_unary_node():
    gold = read_tree("(S (NP (NNS Plans)) (VP (VBP change) (S (VP (VBG going)))))").children[1]
    tried = Attempt(gold, "cyk+", Grammar.from_trees([gold]))
    printed = tried.run(as_printed=True).tree
    assert printed == Tree("S", [gold])
    assert exact_kernel(printed, gold, 0.6) > exact_kernel(gold, gold, 0.6)
    assert tried.run().tree == gold


def test_a_trace_is_bounded_and_counts_what_it_leaves_out(monkeypatch):
    whole = cells_of("cyk")
    monkeypatch.setattr(trace, "TRACE_DECISIONS", 0)
    bounded = cells_of.__wrapped__("cyk")

    def totals(cells):
        return [len(cell.decisions) + sum(cell.omitted.values()) for cell in cells]

    assert totals(bounded) == totals(whole)
    assert all(one.fate.survives for cell in bounded for one in cell.decisions)


def test_not_parsed_gives_the_best_pieces():
    grammar = Grammar.from_trees(TELESCOPE.children)
    result = decode(Encoder(lexicalized=False).encode(TELESCOPE), "cyk+", grammar)
    assert (result.tree, result.distance, result.verified) == (None, None, False)
    assert tuple(piece.node for piece in result.pieces) == TELESCOPE.children


def test_forgetting_vectors_changes_no_result(monkeypatch):
    tried = attempt(LONG, "cyk+", 4096)
    remembered = tried.run()
    monkeypatch.setattr(scorer, "HELD_BYTES", 100 * 4 * 4096)
    assert tried.run().candidates == remembered.candidates


def test_the_budget_and_the_caller_can_end_a_search():
    result = attempt(LONG, "cyk", 64).run(budget=0.01)
    assert result.budget_spent
    assert "budget" in result.verdict

    def cancel(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        attempt(LONG, "cyk").run(progress=cancel)


def test_mistakes_of_the_caller_are_explained():
    encoded = Encoder().encode(TELESCOPE)
    assert "not binarised" in decode(encoded, "cyk").verdict
    with pytest.raises(InputError, match="choose from"):
        decode(encoded, "earley")
    with pytest.raises(InputError, match="rule filter"):
        decode(encoded, "cyk+", p=0)


@pytest.mark.parametrize("decoder", ["cyk-debinarized", "cyk+"])
def test_the_widest_tree_neither_overflows_nor_recurses(decoder):
    flat = Tree("S", [Tree("W", [f"w{number}"]) for number in range(400)])
    result = Attempt(flat, decoder, Grammar.from_trees([flat]), Encoder(64)).run(budget=0.05)
    assert result.pieces or math.isfinite(result.distance)
