import numpy as np
import pytest

from dtk_core.kernels.markup import mark_up
from dtk_core.kernels.roles.finding import roles
from dtk_core.kernels.roles.swaps import find_swap
from dtk_core.language.spaces import TableSpace
from dtk_core.trees.reading import read_tree

DOG, MAN, BONE, HOUND = (f"(NP (DT the) (NN {noun}))" for noun in ("dog", "man", "bone", "hound"))
SPACE = TableSpace(["dog", "man", "hound"], np.array([[1, 0, 0], [0, 1, 0], [0.8, 0, 0.6]], np.float32))


def active(agent, patient):
    return f"(S {agent} (VP (VBD bit) {patient}))"


def passive(agent, patient):
    return f"(S {patient} (VP (VBZ has) (VP (VBN been) (VP (VBN bitten) (PP (IN by) {agent})))))"


def perfect(agent, patient):
    return f"(S {agent} (VP (VBZ has) (VP (VBN bitten) {patient})))"


def subject_relative(agent, patient):
    return f"(NP {agent} (SBAR (WHNP (WDT that)) (S (VP (VBD bit) {patient}))))"


def object_relative(agent, patient):
    return f"(NP {patient} (SBAR (WHNP (WDT that)) (S {agent} (VP (VBD bit)))))"


def reduced_relative(agent, patient):
    return f"(NP {patient} (VP (VBN bitten) (PP (IN by) {agent})))"


def cleft(agent, patient):
    return f"(S (NP (PRP It)) (VP (VBD was) {patient} (SBAR (IN that) (S {agent} (VP (VBD bit))))))"


def control(agent, patient):
    return f"(S {agent} (VP (VBD tried) (S (VP (TO to) (VP (VB bite) {patient})))))"


WORDINGS = [active, passive, perfect, subject_relative, object_relative, reduced_relative, cleft, control]


def roles_of(text, verb):
    return {(role.name, role.filler.lemma) for role in roles(mark_up(read_tree(text))) if role.head.lemma == verb}


def swap_of(first, second):
    return find_swap(read_tree(first), read_tree(second), SPACE)


@pytest.mark.parametrize("wording", WORDINGS)
def test_every_wording_gives_the_same_roles_and_shows_a_swap(wording):
    assert roles_of(wording(DOG, MAN), "bite") == {("agent", "dog"), ("patient", "man")}
    assert swap_of(active(DOG, MAN), wording(DOG, MAN)) is None
    assert swap_of(active(DOG, MAN), wording(MAN, DOG)).strength == 1


@pytest.mark.parametrize(
    "text",
    [
        f"(S {MAN} (VP (VBD gave) {DOG} {BONE}))",
        f"(S {MAN} (VP (VBD gave) {BONE} (PP (TO to) {DOG})))",
        f"(S {MAN} (VP (VBD gave) (NP {BONE} (PP (TO to) {DOG}))))",
        f"(S {DOG} (VP (VBD was) (VP (VBN given) {BONE} (PP (IN by) {MAN}))))",
    ],
)
def test_a_recipient_is_found_however_it_is_attached(text):
    assert roles_of(text, "give") == {("agent", "man"), ("patient", "bone"), ("to", "dog")}


def test_a_swap_through_a_synonym_is_as_strong_as_their_cosine_in_either_order():
    first, second = active(DOG, MAN), passive(MAN, HOUND)
    assert swap_of(first, second).strength == swap_of(second, first).strength == pytest.approx(0.8)


def test_a_sentence_that_says_it_both_ways_swaps_nothing_with_itself():
    both = f"(S {active(DOG, MAN)} (CC and) {active(MAN, DOG)})"
    assert swap_of(both, both) is None


@pytest.mark.parametrize("text", ["(X a b)", "(S (VP a) (NP (NP b) c))", "(VP (PP (IN by)) (SBAR (IN so)))", "(NP a)"])
def test_odd_trees_swap_nothing_with_themselves(text):
    assert swap_of(text, text) is None
