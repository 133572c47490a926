import pytest
from hypothesis import given

from dtk_core import as_dependencies, read_tree, read_trees, score_attachment, who_did_what
from dtk_core.kernels.formats.kelp import read_kelp_tree
from dtk_core.kernels.presets import preset
from dtk_core.kernels.scoring import cross_gram, gram, pair_scores, score
from dtk_core.language.parser.parsing import load_parser
from dtk_core.trees.dependencies.mapping import tokens_of
from tests import strategies
from tests.dependencies import DOG_BIT_MAN, conllu
from tests.kernels.oracle import SPACE, penn_trees

ROWS = "the the DT 2 det; {0} {0} NN 3 nsubj; {1} {1} VB 0 root; . . . 3 punct"
# In the shapes of KeLP's own question data.
KELP = {
    ("ptk", "grct"): "(SYNT##root(SYNT##nsubj(SYNT##det(POS##DT(LEX##the::d)))(POS##NN(LEX##{0}::n)))"
    "(POS##VB(LEX##{1}::v)))",
    ("sptk", "lct"): "(LEX##{1}::v(LEX##{0}::n(LEX##the::d(POS##DT)(SYNT##det))(POS##NN)(SYNT##nsubj))"
    "(POS##VB)(SYNT##root))",
    ("csptk", "grct"): "(COMP##root<*::*,{1}::v>(COMP##nsubj<{1}::v,{0}::n>(COMP##det<{0}::n,the::d>"
    "(POS##DT(LEX##the::d)))(POS##NN(LEX##{0}::n)))(POS##VB(LEX##{1}::v)))",
    ("csptk", "lct"): "(COMP##root<*::*,{1}::v>(COMP##nsubj<{1}::v,{0}::n>(COMP##det<{0}::n,the::d>(POS##DT)(SYNT##det)"
    "(LEX##the::d))(POS##NN)(SYNT##nsubj)(LEX##{0}::n))(POS##VB)(SYNT##root)(LEX##{1}::v))",
}  # fmt: skip
WORDS = [("dog", "run"), ("cat", "see")]


@pytest.mark.parametrize(("kernel", "form"), KELP)
def test_conllu_scores_as_kelps_own_trees_do(kernel, form):
    settings = preset("kelp", kernel).but(form=form)
    ours = [read_tree(conllu(ROWS.format(*words))) for words in WORDS]
    theirs = [read_kelp_tree(KELP[kernel, form].format(*words)) for words in WORDS]
    assert score(*ours, settings, SPACE) == pytest.approx(score(*theirs, settings, SPACE))
    assert str(who_did_what(theirs[0])[0]) == "run: agent dog"


def test_beside_a_dependency_tree_phrases_give_way_to_derived_arcs():
    given = read_tree(DOG_BIT_MAN)
    phrases = read_tree("(S (NP (DT The) (NN dog)) (VP (VBD bit) (NP (DT the) (NN man))))")
    assert as_dependencies(phrases) == given
    settings = preset("paper", "csptk")
    found = [
        score(given, phrases, settings, SPACE).normalised,
        pair_scores([(phrases, given)], settings, SPACE)[0],
        gram([given, phrases], settings, SPACE)[0, 1],
        cross_gram([given], [phrases], settings, SPACE)[0, 0],
    ]
    assert found == pytest.approx([1] * 4)


@given(penn_trees() | strategies.trees())
def test_every_tree_gives_one_dependency_tree_over_its_words(tree):
    assert [token.form for token in tokens_of(read_tree(str(as_dependencies(tree)), clean=False))] == list(tree.words)


@pytest.mark.model
def test_derived_arcs_mostly_agree_with_a_treebanks(shared_data):
    gold = read_trees((shared_data / "ud" / "en_pud.conllu").read_text("utf-8"))[:30]
    scores = [score_attachment(tree, as_dependencies(load_parser().parse(tree.words))) for tree in gold]
    assert sum(scores[1:], scores[0]).las > 0.62
