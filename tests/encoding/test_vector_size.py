import statistics

import pytest

from dtk_core import Encoder, read_tree
from dtk_core.encoding.vector_size import convergence, separation

CAT = read_tree("(S (NP (DT the) (NN cat)) (VP (VBD chased) (NP (DT the) (NN mouse))))")
DOG = read_tree("(S (NP (DT the) (NN dog)) (VP (VBD chased) (NP (DT a) (NN mouse))))")


def test_present_and_absent_fragments_part_as_the_vector_grows():
    small, large = separation(CAT, Encoder(64)), separation(CAT, Encoder(8192))
    assert small.misread > 0.15 and large.misread == 0
    assert statistics.mean(large.present) == pytest.approx(1, abs=0.05)
    assert statistics.mean(large.absent) == pytest.approx(0, abs=0.05)


def test_most_dot_products_lie_within_the_noise_band_and_not_far_within():
    found = convergence(CAT, DOG, Encoder(), [2**power for power in range(7, 14)])
    errors = [abs(dot - found.exact) / found.band(d) for d, dots in found.dots.items() for dot in dots]
    assert statistics.mean(error < 1 for error in errors) > 0.8
    assert statistics.mean(errors) > 0.25
    assert found.dots[8192][0] == pytest.approx(Encoder().encode(CAT).vector @ Encoder().encode(DOG).vector, rel=1e-5)
