import re
from collections import Counter
from html import unescape
from random import Random

import nltk
import pytest

from dtk_core import cky, read_cfg
from dtk_core.charts.sampling import Sampler
from tests.dependencies import DOG_BIT_MAN
from tests.documents import BAKERY, SENTENCE, pages_compiled

TREE = "(S (NP (NNS Owls)) (VP (MD will) (VP (VB hunt) (PP (IN at) (NP (NN dusk))))))"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "g").write_text(BAKERY, "utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def made(dtk, folder):
    def run(*arguments, stdin=SENTENCE):
        outcome = dtk("worksheet", *arguments, "-o", "sheet.html", stdin=stdin)
        assert outcome.status == 0, outcome.err
        return [(folder / name).read_text("utf-8") for name in ("sheet.html", "sheet-key.html")]

    return run


def sentences_of(html):
    return [unescape(text) for text in re.findall(r"<i>(.*?)</i>", html)]


def test_the_key_agrees_with_nltk_and_the_sheet_gives_nothing_away(made):
    sheet, key = made("-", "--grammar", "g")
    found = sorted(tree.prob() for tree in nltk.InsideChartParser(nltk.PCFG.fromstring(BAKERY)).parse(SENTENCE.split()))
    *readings, total = map(float, re.findall(r"= ([-.e\d]+)</p>", key))
    assert "3 readings" in key
    assert [*sorted(readings), total] == pytest.approx([*found, sum(found)], rel=1e-3)
    assert re.search(r'data-cell="0-6">.*?>S</tspan> ([^<]*)', key)[1] == f"{found[-1]:.4g}"
    assert "<tspan" not in sheet and "Reading 1" not in sheet and "<b>" not in sheet + key
    assert "X1 → V NP [1]" in sheet


def test_given_cells_are_the_keys_and_never_the_top_one(made):
    sheet, key = (
        dict(re.findall(r'data-cell="(\d-\d)">.*?\]</text>(.*?)</g>', each))
        for each in made("-", "--grammar", "g", "--given", "half")
    )
    given = {place: re.sub("<.*?>", "", text).strip(" –") for place, text in sheet.items() if text}
    assert len(given) == 6 + 7 and "0-6" not in given
    assert given == {place: re.sub("<.*?>", "", key[place]) for place in given}


def test_variants_repeat_differ_and_are_as_hard_as_the_original(made):
    sheet, key = made("-", "--grammar", "g", "--seed", 5, "--variants", 3)
    sentences = sentences_of(sheet)
    assert sentences == sentences_of(key) and len({SENTENCE, *sentences}) == 4
    assert {(len(each.split()), cky(each, BAKERY).count) for each in sentences} == {(6, 3)}
    assert sentences_of(made("-", "--grammar", "g", "--seed", 6)[0]) == sentences[1:2]
    own = sentences_of(made("--grammar", "g", "--count", 4)[0])
    assert len(set(own)) == 4 and all(cky(each, BAKERY).count for each in own)


def test_sentences_are_drawn_by_their_probability():
    grammar, random = read_cfg(BAKERY), Random(0)
    sampler = Sampler(grammar, 3)
    drawn = Counter(sampler.sentence(3, random) for _ in range(4000))
    inside = {words: float(cky(words, grammar).inside) for words in drawn}
    assert sampler.lengths == [2, 3] and len(drawn) == 16
    assert all(drawn[words] / 4000 == pytest.approx(inside[words] / sum(inside.values()), abs=0.02) for words in drawn)


def test_trees_give_heads_to_mark_and_a_counted_grammar(made):
    sheet, key = made("-", stdin=TREE)
    assert sheet.count(">_______<") == 4 and "The grammar" not in sheet
    assert re.findall(r'class="muted"[^>]*>(\w+)<', key) == ["hunt", "hunt", "hunt", "dusk"]
    assert "= 0.0625</p>" in made("-", "--exercise", "probabilities", stdin=TREE)[1]
    assert ["nsubj" in each for each in made("-", stdin=DOG_BIT_MAN)] == [False, True]


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("(S (NP (Art die) (N Frau)) (VP (V sieht) (NP (Name Jo)) (PP mit (NP (Pro ihm)))))", "sieht Frau sieht ihm"),
        ("(S (NP (Det a) (Nom (Adj red) (Noun fox))) (VP (Zeitwort sees) (NP (Det a) (N hen))))", "fox fox hen"),
        ("(S (NP a name) (VP (Aux may) (VP (V fit) (NP it))))", "fit fit fit"),
    ],
)
def test_textbook_labels_get_their_heads_and_unknown_ones_no_blank(made, tree, expected):
    sheet, key = made("-", stdin=tree)
    assert re.findall(r'class="muted"[^>]*>(\w+)<', key) == expected.split()
    assert sheet.count(">_______<") == len(expected.split())


def test_a_courses_examples_come_once_each(made, folder):
    (folder / "course.toml").write_text(
        f"title = 'Week 6'\npage = 'parse'\nset.sentence = 'Jörg holt'\nset.grammar = \"\"\"{BAKERY}\"\"\"\n"
        f"[[steps]]\n[[steps]]\npage = 'decode'\n[[steps]]\npage = 'decode'\nset.tree = '{TREE}'\n",
        "utf-8",
    )
    sheet, _ = made("course.toml")
    assert "<h1>Week 6" in sheet and sentences_of(sheet) == ["Jörg holt", "Owls will hunt at dusk"]


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        ("- -o s.html", "Jörg holt", "line 1: a sentence needs a grammar"),
        ("- --grammar g -o s.html", "Jörg holt\nJörg backt", "line 2: "),
        ("- --grammar g -o s.html --exercise chart", "Jörg " * 11, "the limit is 10"),
        ("- --grammar g -o s.html", "Jörg holt\n" * 31, "give a count"),
        ("--grammar g -o s.pdf", "", "ends in .html or .tex"),
        ("--grammar g -o s.html --key s.html", "", "would overwrite"),
    ],
)
def test_faults_are_named(dtk, arguments, text, cause):
    outcome = dtk("worksheet", *arguments.split(), stdin=text)
    assert outcome.status == 2 and cause in outcome.err


def test_the_latex_compiles(dtk, folder):
    dtk("worksheet", "-", "--grammar", "g", "--title", "#1 & ~", "--paper", "letter", "-o", "s.tex", stdin=SENTENCE)
    assert pages_compiled(folder / "s-key.tex") <= 3
