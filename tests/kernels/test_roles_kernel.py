import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtk_core import read_tree, role_changes, role_vector, who_did_what
from dtk_core.kernels.baselines import word_average_scores
from dtk_core.kernels.engine.lexicon import unknown_words
from dtk_core.kernels.markup import mark_up
from dtk_core.kernels.presets import preset
from dtk_core.kernels.roles.binding import estimates
from dtk_core.kernels.roles.explaining import explain_roles
from dtk_core.kernels.roles.swapping import swapped
from dtk_core.kernels.roles.verdict import verdict
from dtk_core.kernels.scoring import gram, score
from dtk_core.language.spaces import TableSpace
from dtk_core.trees.dependencies.mapping import DependencyTree
from tests import strategies
from tests.dependencies import DOG_BIT_MAN, conllu, token_lists
from tests.kernels.oracle import KNOWN, SPACE, penn_trees
from tests.kernels.test_roles import DOG, MAN, WORDINGS, active, passive

ROLES = preset("paper", "roles")
ANY_TREE = penn_trees() | strategies.trees() | token_lists().map(DependencyTree)
APART = TableSpace(["dog", "man", "bite", "hund", "mann", "beißen"], np.vstack([np.eye(3)] * 2))


@given(st.lists(ANY_TREE, min_size=3, max_size=8), st.integers(0, 99), st.sampled_from([0, 0.325, 1]))
def test_gram_matrices_are_positive_semi_definite_for_any_vectors(trees, seed, weight):
    space = TableSpace(KNOWN, np.random.default_rng(seed).normal(size=(len(KNOWN), 3)))
    matrix = gram(trees, ROLES.but(role_weight=weight), space, jobs=1)
    assert np.linalg.eigvalsh(matrix)[0] > -1e-9
    assert matrix.diagonal() == pytest.approx(1)


@given(ANY_TREE, ANY_TREE)
def test_the_shares_add_up_and_any_tree_can_be_read_and_swapped(a, b):
    assert explain_roles(a, b, ROLES, SPACE).score == pytest.approx(score(a, b, ROLES, SPACE).normalised, abs=1e-6)
    assert {change.kind for change in role_changes(a, a)} <= {"kept"}
    other = swapped(a)
    assert other is None or sorted(map(str.lower, other.words)) == sorted(map(str.lower, a.words))


@pytest.mark.parametrize("wording", WORDINGS)
def test_a_swap_scores_under_any_wording_of_the_same_roles(wording):
    first = read_tree(active(DOG, MAN))
    same, swap = (score(first, read_tree(wording(*pair)), ROLES, APART).normalised for pair in ((DOG, MAN), (MAN, DOG)))
    assert same > swap + 0.05
    bag = ROLES.but(role_weight=0)
    assert score(first, read_tree(active(MAN, DOG)), bag, APART).normalised == pytest.approx(1)


def test_roles_come_from_arcs_in_any_language_and_word_order():
    english = read_tree(DOG_BIT_MAN)
    fronted = conllu(
        "Den der DET 2 det; Mann Mann NOUN 3 obj; biss beißen VERB 0 root; der der DET 5 det; Hund Hund NOUN 3 nsubj"
    )
    assert str(who_did_what(read_tree(fronted))[0]) == "beißen: agent hund, patient mann"
    assert score(english, read_tree(fronted), ROLES.but(idf=0), APART).normalised == pytest.approx(1)
    assert who_did_what(swapped(english))[0].parts == (("agent", "man"), ("patient", "dog"))


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("Mann Mann NOUN 5 nsubj:pass; wurde werden AUX 5 aux:pass; vom von ADP 4 case; Hund Hund NOUN 5 obl:agent;"
         "gebissen beißen VERB 0 root", "beißen: agent hund, patient mann"),
        ("homme homme NOUN 0 root; que que PRON 4 obj PronType=Rel; Rex Rex PROPN 4 nsubj;"
         "mord mordre VERB 1 acl:relcl",
         "mordre: agent rex, patient homme"),
        ("Rex Rex PROPN 3 nsubj; no no ADV 3 advmod Polarity=Neg; muerde morder VERB 0 root",
         "morder (negated by “no”): agent rex"),
        ("Rex Rex PROPN 3 nsubj; is be AUX 3 cop; big big ADJ 0 root", "be: subject rex, predicate big"),
    ],
)  # fmt: skip
def test_who_did_what_in_a_treebank(rows, said):
    assert list(map(str, who_did_what(read_tree(conllu(rows))))) == [said]


def phrase(words):
    return f"(NP {' '.join(f'({tag} {word})' for word, tag in (each.split('/') for each in words.split()))})"


OLD, YOUNG = phrase("old/JJ man/NN"), phrase("young/JJ man/NN")


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (active(DOG, MAN), passive(DOG, MAN), {"kept": "action bite, agent dog, patient man"}),
        (active(DOG, MAN), passive(MAN, DOG),
         {"swapped": "dog and man trade agent and patient", "kept": "action bite"}),
        (active(OLD, YOUNG), active(YOUNG, OLD),
         {"swapped": "old man and young man trade agent and patient", "kept": "action bite"}),
        (active(DOG, MAN), active(DOG, phrase("bone/NN")),
         {"replaced": "patient man → bone", "kept": "action bite, agent dog"}),
        (active(DOG, MAN), f"(S {MAN} (VP (VBD did) (RB not) (VP (VB bite))))",
         {"moved": "man from patient to agent", "negated": "bite in B", "dropped": "agent dog", "kept": "action bite"}),
    ],
)  # fmt: skip
def test_the_verdict(a, b, expected):
    assert verdict(role_changes(read_tree(a), read_tree(b))) == expected


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (passive(DOG, phrase("Rex/NNP")), "The dog has been bitten by Rex"),
        (f"(S {phrase('Dogs/NNS')} (VP (VBP chase) {phrase('him/PRP')}))", "He chases dogs"),
        (
            f"(S {phrase('I/PRP')} (VP (VBD was) (VP (VBN seen) (PP (IN by) {phrase('cats/NNS')}))))",
            "Cats were seen by me",
        ),
        (f"(S {DOG} (VP (VBD slept)))", None),
    ],
)
def test_the_swapped_sentence(tree, expected):
    found = swapped(read_tree(tree))
    assert (found and " ".join(found.words)) == expected


def test_the_bound_vectors_dot_product_nears_the_kernel():
    a, b = read_tree(active(DOG, MAN)), read_tree(passive(MAN, DOG))
    parts = explain_roles(a, b, ROLES, SPACE)
    coarse, middle, fine = np.abs(estimates(*parts.meanings, (16, 512, 16384)) - parts.agreement).mean(axis=1)
    assert coarse > 2 * middle > 4 * fine and fine < 0.02
    assert role_vector(a, space=SPACE) @ role_vector(b, space=SPACE) == pytest.approx(parts.agreement, abs=0.05)


def test_a_word_whose_lemma_has_no_vector_is_looked_up_as_written():
    space = TableSpace.from_mapping({"chased": [1, 0], "chases": [0, 1], "hunted": [0.8, 0.6]})
    chased, chases, hunted = (read_tree(f"(VP {word})") for word in ("(VBD chased)", "(VBZ chases)", "(VBD hunted)"))
    assert [str(word) for word in unknown_words(map(mark_up, [chased, read_tree("(VP (VBD ran))")]), space)] == [
        "run::v"
    ]
    assert word_average_scores([(chased, hunted)], space)[0] == pytest.approx(0.8)
    words_only = preset("paper", "sptk").but(tag_weight=0, phrase_weight=0)
    assert gram([chased, chases, hunted], words_only, space)[2] == pytest.approx([0.8, 0.6, 1])
    assert score(chased, hunted, ROLES, space).normalised == pytest.approx(0.8)
