import math

import pytest

from dtk_core.language.idf import highest_idf, idf
from dtk_core.language.lemmas import lemmas, lemmatize
from dtk_core.trees.tree import Tree

CASES = """leaves/NNS/leaf::n leaves/VBZ/leave::v saw/VBD/see::v saw/NN/saw::n found/VB/found::v Bears/NNS/bear::n
mice/NNS/mouse::n better/JJR/good::j running/VBG/run::v running/NN/running::n was/VBD/be::v ’s/VBZ/be::v 's/POS/'s::p
n't/RB/not::r wo/MD/will::m Paris/NNP/paris::n news/NN/news::n unfriended/VBD/unfriend::v lay/VBP/lay::v
dogs/N/dog::n chased/V/chase::v cats/NOUN/cat::n 1990s/CD/1990s::c"""


@pytest.mark.parametrize("case", CASES.split())
def test_the_tag_decides_the_lemma(case):
    word, tag, expected = case.split("/")
    assert str(lemmatize(word, tag)) == expected


def test_words_without_a_tag_take_the_label_above_them():
    tree = Tree("S", [Tree("NP", ["the", Tree("JJ", ["Old"]), "dogs"]), Tree("VP", ["slept"]), "<b>"])
    assert list(map(str, lemmas(tree))) == ["the::n", "old::j", "dog::n", "sleep::v", "<b>::s"]


def test_rarer_words_weigh_more():
    assert 0 < idf("The") < idf("city") < idf("zzyzx") == highest_idf() < math.inf
