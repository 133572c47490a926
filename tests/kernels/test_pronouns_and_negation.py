import numpy as np
import pytest

from dtk_core import explain_roles, gram_matrix, kernel_score, load_parser, parse, read_tree, role_changes, who_did_what
from dtk_core.kernels.other_readings import parser_readings
from tests.dependencies import conllu

PRONOUNS = [("I", "me"), ("you", "you"), ("he", "him"), ("she", "her"), ("it", "it"), ("we", "us"), ("they", "them")]
CAT, POSTMAN = "(NP (DT the) (NN cat))", "(NP (DT the) (NN postman))"


def active(agent, patient, before=""):
    return f"(S {agent} {before} (VP (VBD bit) {patient}))"


def passive(agent, patient):
    return f"(S {patient} (VP (VBD was) (VP (VBN bitten) (PP (IN by) {agent}))))"


def kinds(a, b):
    return {change.kind for change in role_changes(a, b)} - {"kept"}


NEGATED = [
    *(active(f"(NP (DT {word}) (NN cat))", POSTMAN) for word in ("No", "neither")),
    *(active(f"(NP (NN {word}))", POSTMAN) for word in ("nobody", "nothing", "none")),
    active(CAT, "(NP (DT no) (NN postman))"),
    active("(NP (CC neither) (NNP Tom) (CC nor) (NNP Rex))", POSTMAN),
    active(CAT, POSTMAN, "(ADVP (RB never))"),
    active(CAT, POSTMAN, "(ADVP (RB no) (RBR longer))"),
    f"(S {CAT} (VP (VBD did) (RB n't) (VP (VB bite) {POSTMAN})))",
    conllu("cat cat NOUN 2 nsubj; unbit bite VERB 0 root Polarity=Neg; postman postman NOUN 2 obj"),
    conllu("kein kein DET 2 det PronType=Neg; cat cat NOUN 3 nsubj; bit bite VERB 0 root; postman postman NOUN 3 obj"),
]


@pytest.mark.model
@pytest.mark.parametrize(("one", "other"), list(zip(PRONOUNS, [*PRONOUNS[1:], PRONOUNS[0]], strict=True)))
def test_a_pronoun_is_one_participant_in_any_case(one, other):
    (a, a_object), (b, b_object) = ([f"(NP (PRP {form}))" for form in forms] for forms in (one, other))
    said, same, swap = active(a, b_object), passive(a_object, b), active(b, a_object)
    assert kinds(said, same) == set() and kinds(said, swap) == {"swapped"}
    assert kernel_score(said, same, "roles") > kernel_score(said, swap, "roles") + 0.05


@pytest.mark.model
@pytest.mark.parametrize("negated", NEGATED)
def test_a_negation_is_named_and_scores_below_a_paraphrase(negated):
    said, negated = active(CAT, POSTMAN), read_tree(negated)
    paraphrase = "(S (NP (DT A) (NN kitten)) (VP (VBD nipped) (NP (DT the) (NN mailman))))"
    assert "negated" in kinds(said, negated)
    assert kernel_score(said, negated, "roles") < kernel_score(said, paraphrase, "roles")
    assert explain_roles(said, negated).score == pytest.approx(kernel_score(said, negated, "roles"), abs=1e-6)


@pytest.mark.model
def test_with_negations_the_kernel_stays_positive_semi_definite():
    trees = [*map(read_tree, NEGATED), active(CAT, POSTMAN), passive(CAT, "(NP (PRP he))"), "(NP (DT no) (NN cat))"]
    assert np.linalg.eigvalsh(gram_matrix(trees, kernel="roles")).min() > -1e-9


@pytest.mark.parametrize("before", ["(ADVP (RB not) (RB only))", "(INTJ (UH no))", "(ADVP (DT no) (NN doubt))"])
def test_some_negators_negate_nothing(before):
    assert not kinds(active(CAT, POSTMAN), active(CAT, POSTMAN, before))


def test_a_negator_in_a_description_negates_only_that():
    tailless = f"(NP {CAT} (PP (IN with) (NP (DT no) (NN tail))))"
    assert role_changes(active(CAT, POSTMAN), active(tailless, POSTMAN))[0].text == "tail in B (by “no”)"


def test_a_second_negation_is_named_and_so_is_one_in_an_added_clause():
    nobody = "(NP (NN nobody))"
    assert kinds(active(nobody, POSTMAN), active(nobody, POSTMAN, "(ADVP (RB never))")) == {"negated"}
    assert not kinds(active(nobody, POSTMAN), active("(NP (DT no) (NN one))", POSTMAN))
    denied = f"(S (NP (PRP I)) (VP (VBP do) (RB not) (VP (VB think) (SBAR {active(CAT, POSTMAN)}))))"
    assert ("negated", "think in B") in role_changes(active(CAT, POSTMAN), denied)


def test_with_two_verbs_each_change_names_its_verb():
    a, b = (
        f"(S (S {first} (VP (VBD ran))) (CC and) (S {second} (VP (VBD fell))))"
        for first, second in ((CAT, POSTMAN), (POSTMAN, CAT))
    )
    replaced = {change.text for change in role_changes(a, b) if change.kind == "replaced"}
    assert replaced == {"agent cat → postman (run)", "agent postman → cat (fall)"}


@pytest.mark.model
def test_a_near_reading_with_a_verb_is_taken_and_the_other_offered():
    tree = parse("Postmen bite dogs.")
    assert str(who_did_what(tree)[0]) == "bite: agent postman, patient dog"
    assert parser_readings(tree, load_parser().readings(tree.words))[0][1:3] == ("bite", "is a noun")
    assert not any(who_did_what(parse(text)) for text in ("dog food prices", "A bus stop.", "A red sports car."))
