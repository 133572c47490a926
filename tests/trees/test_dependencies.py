import pickle

import conllu as peer
import pytest
from hypothesis import given

from dtk_core import conllu_text, read_grammar, read_tree, read_trees, score_attachment
from dtk_core.trees.dependencies.mapping import (
    DependencyTree,
    is_dependency_tree,
    lifted_arcs,
    tokens_of,
    with_annotations,
)
from dtk_core.trees.reading import looks_like_tree, scan_trees
from tests.dependencies import DOG_BIT_MAN, conllu, token_lists
from tests.strategies import trees

SPANISH = (
    "# sent_id = 1\n# a remark\n"
    "1-2\tVámonos\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "1\tVamos\tir\tVERB\t_\tMood=Imp\t0\troot\t0:root\t_\n"
    "2\tnos\tnosotros\tPRON\t_\t_\t1\tobj\t1:obj\t_\n"
    "2.1\tvamos\tir\tVERB\t_\t_\t_\t_\t1:conj\t_\n"
    '3\t"\t"\tPUNCT\t_\t_\t1\tpunct\t1:punct\tSpaceAfter=No\n\n'
)
SPANISH_TREE = '(root (VERB Vamos) (obj (PRON nos)) (punct (PUNCT ")))'


@given(token_lists())
def test_the_mapping_keeps_word_order_and_loses_no_arc(tokens):
    tree = DependencyTree(tokens)
    plain = read_tree(str(tree))
    assert is_dependency_tree(plain) and tokens_of(plain) == tokens
    assert read_tree(conllu_text(plain)).tokens == pickle.loads(pickle.dumps(tree)).tokens == tokens
    arcs = [sorted((place, token.head)) for place, token in enumerate(tokens)]
    assert bool(lifted_arcs(tree)) == any(a < c < b < d for a, b in arcs for c, d in arcs)


@given(trees())
def test_any_decoded_tree_can_be_written_as_valid_conllu(tree):
    assert read_tree(conllu_text(tree)).words == tree.words


@pytest.mark.parametrize(
    "saved",
    [
        SPANISH,
        "\ufeff" + SPANISH.replace("\n", "\r\n"),
        SPANISH.replace("\t", "   "),
        SPANISH.replace("\t", " ").strip(),
        SPANISH.replace("\n", " "),
        " ".join(SPANISH.split()),
        SPANISH.replace('\t"\t"\t', '\t""""\t""""\t').replace("\n", "\t\t\n"),
        f"```\n{SPANISH}```",
        "# global.columns = ID FORM UPOS HEAD DEPREL\n"
        '1\tVamos\tVERB\t0\troot\n2\tnos\tPRON\t1\tobj\n3\t"\tPUNCT\t1\tpunct',
    ],
)
def test_conllu_as_it_is_saved_and_pasted(saved):
    assert looks_like_tree(saved)
    assert str(read_tree(saved)) == SPANISH_TREE


def test_all_lines_are_written_again_and_lost_blank_lines_are_no_harm():
    assert "".join(map(conllu_text, read_trees((SPANISH + DOG_BIT_MAN).replace("\n\n", "\n")))) == SPANISH + DOG_BIT_MAN
    assert "nsubj" in read_grammar(DOG_BIT_MAN).labels


@pytest.mark.parametrize("text", ["1 of the very best top 10 films of 2020", "1\t(S (NP a b c d 5 e) (VP f))"])
def test_other_text_is_not_taken_for_conllu(text):
    assert not any(map(is_dependency_tree, scan_trees(text).trees))
    assert looks_like_tree(text) == ("(" in text)


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        (conllu("a a X 0 root; b b X 0 root"), 2, "both have HEAD 0"),
        (conllu("a a X 0 root; b b X 3 dep; c c X 2 dep"), 2, "run in a circle"),
        (conllu("a a X 0 root; b b X 7 dep"), 2, "is word 7, and the sentence has 2"),
        (conllu("a a X 0 root; b b X _ dep"), 2, "must be a word's number"),
        (conllu("a a X 0 root; b b X 1 dep").replace("2\tb", "3\tb"), 2, "word 2 should come here"),
        (conllu("a a X 0 root; b b X 1 dep").replace("b\tb", "b"), 2, "this has 9"),
        (conllu("a a X 0 root; b b X 1 dep").replace("2\tb", "2-Jan\tb"), 2, "the ID must be"),
    ],
)
def test_a_broken_sentence_is_named_and_the_next_is_read(rows, line, cause):
    scan = scan_trees(rows + DOG_BIT_MAN)
    assert [(error.line, cause in error.cause) for error in scan.errors] == [(line, True)]
    assert scan.trees == [read_tree(DOG_BIT_MAN)]


def test_an_edit_keeps_the_lemmas_of_unchanged_words():
    before = read_tree(DOG_BIT_MAN)
    edited = read_tree(str(before).replace("obj", "obl").replace("man", "men"))
    after = with_annotations(edited, before)
    assert after == edited
    assert [token.lemma for token in after.tokens] == ["the", "dog", "bite", "the", "_"]
    phrases = read_tree("(S (NP The dog) (VP bit the man))")
    assert with_annotations(phrases, before) is phrases


def test_attachment_scores():
    wrong = conllu("The the DET 2 det; dog dog NOUN 3 obj; bit bite VERB 0 root; the the DET 3 det; man man NOUN 3 obj")
    found = score_attachment(read_tree(DOG_BIT_MAN), read_tree(wrong))
    assert (found.uas, found.las) == (0.8, 0.6)
    assert (found + score_attachment(read_tree(DOG_BIT_MAN), None)).uas == 0.4


def test_a_real_treebank_comes_back_through_brackets(shared_data):
    text = (shared_data / "ud" / "en_pud.conllu").read_text("utf-8")
    scan = scan_trees(text)
    assert "23 crossing arcs" in str(scan.notices[0])
    assert "".join(map(conllu_text, scan.trees)).strip() == text.strip()

    def arcs(text):
        rows = (row for sentence in peer.parse(text) for row in sentence if isinstance(row["id"], int))
        return [(row["form"], row["upos"], row["head"], row["deprel"]) for row in rows]

    assert arcs("".join(map(conllu_text, read_trees("\n".join(map(str, scan.trees)))))) == arcs(text)
