from itertools import combinations

import numpy as np
import pytest

from dtk_core.language.accuracy import measure
from dtk_core.language.span_chart import all_spans, best_tree, span_number
from dtk_core.trees.reading import read_tree


def cross(one, other):
    return one[0] < other[0] < one[1] < other[1] or other[0] < one[0] < other[1] < one[1]


@pytest.mark.parametrize("seed", range(30))
def test_no_other_set_of_phrases_scores_higher(seed):
    length = 1 + seed % 5
    spans = list(zip(*(side.tolist() for side in all_spans(length)), strict=True))
    assert [span_number(*span, length) for span in spans] == list(range(length * (length + 1) // 2))
    scores = np.random.default_rng(seed).normal(size=len(spans))
    score = dict(zip(spans, scores, strict=True))
    useful = [span for span in spans[:-1] if score[span] > 0]
    sets = (chosen for size in range(len(useful) + 1) for chosen in combinations(useful, size))
    best = max(
        (s for s in sets if not any(cross(*p) for p in combinations(s, 2))), key=lambda s: sum(map(score.get, s))
    )

    tree = best_tree("abcde"[:length], "T" * length, scores, lambda number: [str(spans[number][0])])

    assert tree.words == tuple("abcde"[:length])
    found = [(node.label, start, end) for node, start, end in tree.spans() if node.label != "T"]
    assert sorted(found) == sorted((str(start), start, end) for start, end in [*best, (0, length)])


def test_accuracy_ignores_punctuation_and_counts_labels():
    gold = read_tree("(S (NP (PRP I)) (VP (VBD gave) (PRT (RP up)) (NP (NN hope))) (. .))")
    parsed = read_tree("(S (NP (PRP I)) (VP (VBD gave) (ADVP (RB up)) (S (ADJP (NN hope))) (, .)))")
    assert measure([(gold, parsed)]) == pytest.approx((4 / 6, 4 / 5, 8 / 11, 3 / 4, 0))
