import pytest

from dtk_core.experiments.tasks.pairs import read_pairs


@pytest.mark.parametrize(
    ("name", "cells", "gold", "said"),
    [
        ("score", ["4/5", "0.5/5"], [4, 0.5], "with 4 for 4/5"),
        ("label", ["Yes", "no"], [1, 0], "1 for yes and 0 for no"),
        ("score", ["4/5", "3/10"], [None, None], 'because "4/5" is not a number'),
        ("label", ["entailment", "neutral"], [None, None], 'because "entailment" is not a number'),
    ],
)
def test_scores_in_words_are_read_or_the_reason_is_given(name, cells, gold, said):
    rows = [
        f"sentence1\tsentence2\t{name}",
        *(f"A dog ran off.\tA cat sat {i} times.\t{c}" for i, c in enumerate(cells)),
    ]
    data = read_pairs("\n".join(rows).encode(), "pairs.tsv")
    assert [pair.gold for pair in data.pairs] == gold
    assert [said in notice.text for notice in data.notices] == [True]
