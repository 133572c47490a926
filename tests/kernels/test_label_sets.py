"""One sentence has the same heads and roles under every set of labels."""

import pytest

from dtk_core import mark_up, read_tree, who_did_what
from dtk_core.kernels.doubtful_heads import label_notices
from dtk_core.kernels.roles.swapping import swapped
from tests.dependencies import conllu

X_BAR = "[TP [DP Ana] [T{0} [T will] [VP [V{0} [V call] [DP [D{0} [D the] [NP [N{0} [N boss]]]]]]]]]"
CLEAR_PASSIVE = "Chips chip NOUN 3 nsubjpass; are be AUX 3 auxpass; stolen steal VERB 0 ROOT; by by ADP 3 agent;"


def said(tree):
    return "; ".join(map(str, who_did_what(read_tree(tree))))


@pytest.mark.parametrize(
    "tree",
    [
        *(X_BAR.format(prime) for prime in ("'", "′", "’", "bar", "-bar", "_bar", "Bar")),
        "[TP [DP Ana] [T' [T° will] [VP [V° call] [QP [Q every] [NP boss]]]]]",
        "(S (NP (PN Ana)) (VP (V will) (VP (V call) (NP (Det the) (N boss)))))",
        "(S (NP (PN Ana)) (VP (V calls) (NP (Det the) (N boss))))",
        "(S (NP (PROPN Ana)) (AUX is) (VP (VERB calling) (NP (DET the) (NOUN boss))) (PUNCT .))",
        "[S [NP Ana] [VP called [NP the boss]]]",
        "[CP [C ∅] [IP [NP_i Ana] [I' [I -ed] [vP [DP t_i] [v' [v call] [VP [V t] [N'' [N boss]]]]]]]]",
        "[TP [DP [D The] [N boss]] [T' [T was] [VP [V' [V called] [DP t]] [PP [P' [P by] [DP Ana]]]]]]",
    ],
)
def test_textbook_labels(tree):
    marked = mark_up(read_tree(tree))
    assert str(marked.nodes[0].head) == "call::v"
    assert said(tree) == "call: agent ana, patient boss"
    assert not label_notices([marked])


@pytest.mark.parametrize(
    "tree",
    [
        "(S (NP (NNP Ana)) (VP (VBD asked) (NP (NNP Raj)) (VP (TO to) (VP (VB come)))))",
        "(S (NP (PN Ana)) (VP (V asked) (NP (PN Raj)) (VP (T to) (V come))))",
        "[TP [DP Ana] [VP [V asked] [DP Raj] [TP [DP PRO] [T' [T to] [VP [V come]]]]]]",
        "[TP [DP Ana] [VP [V asked] [TP [DP Raj] [T' [T to] [VP [V come]]]]]]",
    ],
)
def test_a_verb_before_an_infinitive_is_no_auxiliary(tree):
    assert said(tree) == "ask: agent ana, patient raj; come: agent raj"


def test_a_verb_heads_its_object():
    assert mark_up("(VP (V chase) (NP (N cars)))").nodes[0].pair == "(chase::v, car::n)"


def test_unknown_labels_are_named():
    (notice,) = label_notices([mark_up("(Satz (NP (N Hunde)) (VVFIN bellen) (. .))")])
    assert "labels Satz, VVFIN," in notice


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (f"{CLEAR_PASSIVE} gulls gull NOUN 4 pobj", "steal: agent gull, patient chip"),
        (f"{CLEAR_PASSIVE} them -PRON- PRON 4 pobj", "steal: agent they, patient chip"),
        ("Al Al PROPN 2 nsubj; gave give VERB 0 ROOT; tea tea NOUN 2 dobj; to to ADP 2 dative; Bo Bo PROPN 4 pobj",
         "give: agent al, patient tea, recipient bo"),
        ("Al Al PROPN 2 nsubj; ran run VERB 0 ROOT; out out ADP 2 prep; of of ADP 3 prep; town town NOUN 4 pobj",
         "run: agent al, out town"),
        ("Al Al PROPN 2 nsubj; is be AUX 0 ROOT; n't not PART 2 neg; shy shy ADJ 2 acomp",
         "not be: subject al, predicate shy"),
        ("Al Al PROPN 4 nsubj; Bo Bo PROPN 1 conj; Cy Cy PROPN 2 conj; sang sing VERB 0 ROOT",
         "sing: agent al, agent bo, agent cy"),
    ],
)  # fmt: skip
def test_the_relations_of_clearnlp(rows, expected):
    assert said(conllu(rows)) == expected


def test_a_swap_keeps_the_scheme_and_mends_pronouns():
    assert swapped(read_tree(conllu(f"{CLEAR_PASSIVE} them they PRON 4 pobj"))).words[0] == "They"
