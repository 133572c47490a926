import pytest

from dtk_core import cky, read_tree
from dtk_core.kernels.other_readings import grammar_readings, parser_readings
from dtk_core.language.parser import load_parser

HIGH = read_tree("(S (NP (PRP I)) (VP (VBD saw) (NP (DT a) (NN man)) (PP (IN with) (NP (NNS glasses)))))")
LOW = read_tree("(S (NP (PRP I)) (VP (VBD saw) (NP (NP (DT a) (NN man)) (PP (IN with) (NP (NNS glasses))))))")
BARE = read_tree("(S (PRP I) (VP (VBD saw) (NP (DT a) (NN man)) (PP (IN with) (NP (NNS glasses)))))")


def test_a_reading_is_named_by_what_moved_and_far_fetched_ones_are_left_out():
    assert parser_readings(HIGH, {HIGH: 1, BARE: 0.001, LOW: 1e-6}) == [(LOW, "with glasses", "goes with", "man")]
    named = parser_readings(LOW, {HIGH: 1, LOW: 0.2})
    assert named == [(HIGH, "with glasses", "goes with", "saw")]
    assert parser_readings(HIGH, {BARE: 0.3}) == [(BARE, "I", "is no NP", "")]


def test_a_grammars_readings_get_different_names():
    first, *rest = [each.tree for each in cky("a b c d", "S -> S S | 'a' | 'b' | 'c' | 'd'").best(9)]
    named = grammar_readings(first, rest)
    assert len({each.phrase for each in named}) == len({each.tree for each in named}) == 3
    for each in named:
        assert tuple(each.phrase.split()) in {node.words for node in each.tree.nodes()} - {
            n.words for n in first.nodes()
        }


@pytest.mark.model
def test_the_parser_offers_the_other_attachment():
    words = ["I", "shot", "an", "elephant", "in", "my", "pajamas"]
    readings = load_parser().readings(words)
    best = next(iter(readings))
    assert best == load_parser().parse(words)
    assert ("in my pajamas", "goes with", "elephant") in [each[1:] for each in parser_readings(best, readings)]


def test_a_phrase_with_another_head_does_not_go_elsewhere():
    current, rival = (
        read_tree(f"(S (NP (PRP They)) (VP (VBD camped) (PP (IN on) (NP (NN river) {bank}))))")
        for bank in ("(NN bank)", "(NP (NN bank))")
    )
    assert not parser_readings(current, {rival: 0.001})
