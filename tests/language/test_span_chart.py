from itertools import combinations

import numpy as np
import pytest

from dtk_core.language.parser.accuracy import measure
from dtk_core.language.parser.span_chart import all_spans, best_tree, phrase_probabilities, span_number
from dtk_core.trees.reading import read_tree


def cross(one, other):
    return one[0] < other[0] < one[1] < other[1] or other[0] < one[0] < other[1] < one[1]


@pytest.mark.parametrize("seed", range(30))
def test_phrases_are_those_likelier_than_not_among_all_trees(seed):
    length = 1 + seed % 4
    spans = list(zip(*(side.tolist() for side in all_spans(length)), strict=True))
    assert [span_number(*span, length) for span in spans] == list(range(length * (length + 1) // 2))
    scores = np.random.default_rng(seed).normal(size=len(spans)) * 2
    score = dict(zip(spans, scores, strict=True))
    sets = ((*chosen, spans[-1]) for size in range(len(spans)) for chosen in combinations(spans[:-1], size))
    weights = {s: np.exp(sum(map(score.get, s))) for s in sets if not any(cross(*p) for p in combinations(s, 2))}
    expected = [sum(w for s, w in weights.items() if span in s) / sum(weights.values()) for span in spans]
    np.testing.assert_allclose(phrase_probabilities(scores, length), expected)

    tree = best_tree("abcd"[:length], "T" * length, scores, lambda number: [str(number)])

    assert tree.words == tuple("abcd"[:length])
    found = {(node.label, (start, end)) for node, start, end in tree.spans() if node.label != "T"}
    assert found == {(str(number), span) for number, span in enumerate(spans) if expected[number] > 0.5}


def test_extreme_scores_do_not_overflow():
    probabilities = phrase_probabilities(np.full(60 * 61 // 2, 500.0), 60)
    assert probabilities.sum() == pytest.approx(2 * 60 - 1)


def test_accuracy_ignores_punctuation_and_counts_labels():
    gold = read_tree("(S (NP (PRP I)) (VP (VBD gave) (PRT (RP up)) (NP (NN hope))) (. .))")
    parsed = read_tree("(S (NP (PRP I)) (VP (VBD gave) (ADVP (RB up)) (S (ADJP (NN hope))) (, .)))")
    assert measure([(gold, parsed)]) == pytest.approx((4 / 6, 4 / 5, 8 / 11, 3 / 4, 0))
