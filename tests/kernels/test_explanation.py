import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtk_core.kernels.explain.calculation import BLOCKED, calculate
from dtk_core.kernels.explain.explanation import explain
from dtk_core.kernels.presets import PRESETS, preset
from dtk_core.kernels.scoring import score
from dtk_core.kernels.settings import COMPOSITIONS
from dtk_core.trees.reading import read_tree
from tests.kernels.oracle import SPACE, penn_trees

PAPER = preset("paper", "csptk").but(subspace=6)
SETTINGS = [settings for kernels in PRESETS.values() for settings in kernels.values()]
SETTINGS = [settings for settings in SETTINGS if settings.record.counts_fragments]
SETTINGS += [
    PAPER.but(composition=name, borrow_modifier=borrow, same_tag=borrow)
    for name in COMPOSITIONS
    for borrow in (True, False)
]


@given(penn_trees(4), penn_trees(4), st.sampled_from(SETTINGS))
def test_the_parts_add_up_and_each_calculation_arrives_at_the_kernels_own_values(a, b, settings):
    found = explain(a, b, settings, SPACE)
    assert found.score == pytest.approx(score(a, b, settings, SPACE), rel=1e-6)
    assert sum(pair.delta for pair in found.ranked()) == pytest.approx(found.score.raw)
    assert sum(found.shares_by_kind().values()) == pytest.approx(float(found.score.raw > 0))
    for x, y in np.ndindex(found.delta.shape):
        steps = calculate(found, x, y)
        assert steps.sigma_steps
        assert steps.case != BLOCKED or steps.pair.sigma == steps.pair.delta == 0
        assert steps.children or steps.children_share < 1e-9
        if steps.case != BLOCKED:
            assert max(0, last_number(steps.sigma_steps)) == pytest.approx(steps.pair.sigma, abs=1e-3, rel=1e-2)
        for sum_shown in re.findall(r"= ([-+×()².e0-9 ]+) = ", " ".join(steps.delta_steps)):
            value = eval(sum_shown.replace("×", "*").replace("²", "**2"))
            assert value == pytest.approx(steps.pair.delta, rel=2e-2, abs=1e-9)


def last_number(steps):
    return float(re.search(r"(-?[0-9][-+.e0-9]*)\.$", steps[-1])[1])


def roots(a, b, settings=PAPER):
    return calculate(explain(read_tree(a), read_tree(b), settings, SPACE), 0, 0)


@pytest.mark.parametrize(
    ("other", "case", "said"),
    [
        ("(NP (JJ red) (NN cat))", "General case", "support subspace"),
        ("(NP (DT the) (NN cat))", "One modifier is missing", "cat::n has no modifier, so it borrows big::j"),
        ("(NP (NN zzz) (NN cat))", "One modifier is missing", "borrows"),
        ("(NP (JJ red) (NN zzz))", "General case", "zzz::n has no vector"),
        ("(NP (NN sea) (NN cat))", BLOCKED, "relations differ: nn/jj and nn/nn"),
        ("(VP (VB run))", BLOCKED, "grammatical types differ: np and vp"),
        ("(NP (JJ red))", BLOCKED, "heads' coarse tags differ: n and j"),
        ("(NN dog)", BLOCKED, "kinds of node differ: phrase and tag"),
    ],
)
def test_the_case_or_the_blocking_condition_is_named(other, case, said):
    found = roots("(NP (JJ big) (NN dog))", other)
    assert found.case == case
    assert said in " ".join(found.sigma_steps)


@pytest.mark.parametrize("other", ["(NP (JJ red) (NN cat))", "(NP (DT the) (NN cat))"])
def test_the_cosines_shown_give_sigma(other):
    for found in (roots("(NP (JJ big) (NN dog))", other), roots(other, "(NP (JJ big) (NN dog))")):
        assert [len(subspace.dimensions) for subspace in found.subspaces] == [6, 6]
        sums = [max(0, subspace.head_cosine + subspace.modifier_cosine) for subspace in found.subspaces]
        assert found.pair.sigma == pytest.approx(sums[0] * sums[1] / 4)
        assert found.pair.sigma > 0


def test_the_childrens_share():
    found = roots("(NP (DT the) (NN dog))", "(NP (NN dog))")
    tags = 0.4 * (0.4**2 + 0.4**2 * 0.4 * 0.4 * 10)
    assert found.case == "Both modifiers are missing"
    assert [child.delta for child in found.children] == pytest.approx([tags])
    assert found.children_share == pytest.approx(tags / (1 + tags))
