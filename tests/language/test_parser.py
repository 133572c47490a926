from concurrent.futures import ThreadPoolExecutor
from importlib import resources

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtk_core.base.errors import InputError, LimitError
from dtk_core.language.parser.accuracy import measure
from dtk_core.language.parser.parsing import load_parser
from dtk_core.language.tokens import tokenize
from dtk_core.trees.reading import read_tree, read_trees
from dtk_core.trees.tree import escape_brackets

pytestmark = pytest.mark.model

EXPECTED = {
    "Polar bears run towards the sea": "(S (NP (JJ Polar) (NNS bears)) (VP (VBP run) (PP (IN towards) "
    "(NP (DT the) (NN sea)))))",
    "the dog bit the man": "(S (NP (DT the) (NN dog)) (VP (VBD bit) (NP (DT the) (NN man))))",
    "Who wrote this song?": "(SBARQ (WHNP (WP Who)) (SQ (VP (VBD wrote) (NP (DT this) (NN song)))) (. ?))",
    "where do penguins live": "(SBARQ (WHADVP (WRB where)) (SQ (VBP do) (NP (NNS penguins)) (VP (VB live))))",
    "Wash your hands!": "(S (VP (VB Wash) (NP (PRP$ your) (NNS hands))) (. !))",
    "Man bites dog": "(S (NP (NN Man)) (VP (VBZ bites) (NP (NN dog))))",
    "Bear market runs towards the end": "(S (NP (NN Bear) (NN market)) (VP (VBZ runs) (PP (IN towards) "
    "(NP (DT the) (NN end)))))",
    "She doesn’t know.": "(S (NP (PRP She)) (VP (VBZ does) (RB n’t) (VP (VB know))) (. .))",
}


@pytest.fixture(scope="module")
def parser():
    return load_parser()


@pytest.mark.parametrize("text", EXPECTED)
def test_ordinary_sentences(parser, text):
    assert str(parser.parse(text)) == EXPECTED[text]


@settings(max_examples=40)
@given(st.text(st.sampled_from('ab (). "?*\\<') | st.characters(), max_size=40))
def test_any_text_gives_its_tokens_or_a_refusal(parser, text):
    if tokens := tokenize(text):
        tree = parser.parse(text)
        assert tree.words == tuple(map(escape_brackets, tokens))
        assert read_tree(str(tree)) == tree
    else:
        with pytest.raises(InputError, match="no words"):
            parser.parse(text)


def test_several_sentences_are_parsed_alone_and_joined(parser):
    assert parser.parse("It rained. Why?").children == (parser.parse("It rained."), parser.parse("Why?"))


def test_the_longest_sentence_outruns_the_language_models_window(parser):
    tokens = ["the", "walruses", "and", "narwhals"] * 100
    assert parser.parse(tokens).words == tuple(tokens)
    with pytest.raises(LimitError, match="line 2: too many words in one sentence: 401"):
        parser.parse_many(["Fine.", [*tokens, "."]])


def test_a_tree_depends_on_neither_its_neighbours_nor_other_threads(parser):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parser.parse, [*EXPECTED] * 3)) == parser.parse_many(reversed(EXPECTED))[::-1] * 3


def test_the_treebanks_quotes_and_brackets_parse_like_typed_ones(parser):
    given_tree = parser.parse(["``", "It", "works", ",", "''", "he", "said", "-LRB-", "twice", "-RRB-", "."])
    assert parser.parse('"It works," he said (twice).').with_words(given_tree.words) == given_tree


def test_accuracy_on_unseen_newspaper_text(parser, shared_data):
    gold = read_trees((shared_data / "wsj-sample" / "test.mrg").read_text(encoding="utf-8"))
    accuracy = measure((tree, parser.parse(tree.words)) for tree in gold)
    assert accuracy.f1 >= 0.85 and accuracy.tagging >= 0.945


def test_the_weights_are_small():
    assert len((resources.files("dtk_core") / "data" / "parser.onnx").read_bytes()) < 10**7


def test_the_command_keeps_lines_and_trees_in_step(dtk):
    outcome = dtk("parse", "-", stdin="Wash your hands!\r\n\r\nthe dog bit the man\r\n".encode("utf-16"))
    assert outcome.out.split("\n") == [EXPECTED["Wash your hands!"], "", EXPECTED["the dog bit the man"], ""]


def test_the_command_keeps_given_tokens_or_splits_running_text(dtk):
    assert read_tree(dtk("parse", "-", "--tokenized", stdin="don't stop. now").out).words == ("don't", "stop.", "now")
    trees = read_trees(dtk("parse", "-", "--split", stdin="It rained\nall day. We left.").out)
    assert [tree.width for tree in trees] == [5, 3]


def test_the_command_refuses_before_it_prints(dtk):
    text = "Fine.\n" + "word " * 401
    refused = dtk("parse", "-", stdin=text)
    assert (refused.status, refused.out) == (2, "") and "standard input, line 2: too many words" in refused.err
    skipped = dtk("parse", "-", "--skip-broken", stdin=text)
    assert skipped.status == 0 and skipped.out.endswith(")\n\n") and "line 2" in skipped.err
    assert "no words" in dtk("parse", "-", stdin="\n").err


def test_a_word_space_can_count_the_parsers_lemmas(dtk, tmp_path):
    dtk("wordspace", "-", "--lemmas", "--min-count", 1, "-o", tmp_path / "v.vec", stdin="The dogs ran.")
    assert [line.split()[0] for line in (tmp_path / "v.vec").read_text().splitlines()[1:]] == [
        "the::d",
        "dog::n",
        "run::v",
    ]
