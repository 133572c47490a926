import numpy as np
import pytest

from dtk_core import (
    InputError,
    TreeKernel,
    explain,
    kernel_score,
    named_space,
    phrase_meaning,
    phrase_similarity,
    preset,
)
from dtk_core.kernels.engine import composition, on_arrays
from dtk_core.kernels.marked import Word
from dtk_core.kernels.settings import COMPOSITIONS
from dtk_core.language.model import load_model
from dtk_core.language.spaces.model_space import centred_embedding
from tests.kernels import oracle

RUN_COMPANY, RUN_MARATHON, MANAGE_BUSINESS = ("run", "company"), ("run", "marathon"), ("manage", "business")


def verb_phrase(head, modifier):
    return f"(VP (VB {head}) (NP (NN {modifier})))"


@pytest.mark.parametrize("operator", COMPOSITIONS)
def test_each_operator_equals_the_oracle(operator):
    a, b = ("run", "dog"), ("see", "cat")
    settings = preset().but(composition=operator, subspace=5)
    expected = oracle.composed(*([Word(word, "") for word in phrase] for phrase in (a, b)), settings)
    assert phrase_similarity(a, b, operator, space=oracle.SPACE, subspace=5) == pytest.approx(expected, abs=1e-5)


@pytest.mark.model
def test_a_paraphrase_beats_another_sense_and_csptk_agrees():
    assert phrase_similarity(RUN_COMPANY, MANAGE_BUSINESS) > phrase_similarity(RUN_COMPANY, RUN_MARATHON) + 0.05
    trees = verb_phrase(*RUN_COMPANY), verb_phrase(*RUN_MARATHON)
    parts = explain(*trees, preset().but(composition="mixed"), "named")
    assert parts.sigma[0, 0] == pytest.approx(phrase_similarity(RUN_COMPANY, RUN_MARATHON))
    assert kernel_score(*trees, composition="mixed", space="named") == pytest.approx(parts.score.normalised)


@pytest.mark.model
def test_a_phrase_reads_as_its_own_sense():
    assert {"operate", "hire"} <= set(phrase_meaning(RUN_COMPANY)) - set(phrase_meaning(RUN_MARATHON))
    assert {"race", "track", "mile"} <= set(phrase_meaning(RUN_MARATHON))
    assert "water" in phrase_meaning(("bank", "river"), 3) and "cash" in phrase_meaning(("bank", "savings"), 3)
    assert phrase_meaning(("run::v", "company::n")) == phrase_meaning(RUN_COMPANY)


@pytest.mark.model
def test_a_named_dimension_holds_the_cosine_with_its_name():
    space, model = named_space(), load_model()
    places = np.arange(0, space.dimension, 100)
    axes = np.array([centred_embedding(model, space.dimension_names[place]) for place in places])
    expected = np.maximum(axes @ centred_embedding(model, "harbour") / np.linalg.norm(axes, axis=1), 0)
    assert oracle.cosine(space.vectors([("harbour", "n")]).matrix[0, places], expected) > 0.99


@pytest.mark.parametrize(
    ("phrase", "cause"), [("run dog", "head and its modifier"), (("run",), "two words"), (("run", "zzz"), "'zzz'")]
)
def test_what_is_no_phrase_is_refused(phrase, cause):
    with pytest.raises(InputError, match=cause):
        phrase_similarity(phrase, ("run", "dog"), space=oracle.SPACE)


def test_minus_one_job_means_all_cores():
    trees = [verb_phrase("run", "dog"), verb_phrase("see", "dog")]
    assert np.array_equal(TreeKernel(jobs=-1).fit_transform(trees), TreeKernel(jobs=1).fit_transform(trees))


@pytest.mark.parametrize("size", [1, 5, 24, 99])
@pytest.mark.parametrize("floor", [-1, 0.1])
def test_the_compiled_loops_equal_their_array_forms(size, floor):
    rows = oracle.SPACE.vectors([(word, "") for word in ("run", "dog", "see", "cat")]).matrix
    h1, m1, h2, m2 = rows * (rows > floor)
    found = [
        [
            forms.cosine(h1, h2),
            forms.cosine_within(h1, h2, h1, m1, np.float32(forms.support_cut(h1, m1, size))),
            *(forms.pointwise_similarity(h1, m1, h2, m2, multiply, 2.0) for multiply in (False, True)),
        ]
        for forms in (composition, on_arrays)
    ]
    assert found[0] == pytest.approx(found[1], abs=1e-6)
