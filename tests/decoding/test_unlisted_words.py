"""Words that the list lacks. The trees are model-labelled."""

import json
from dataclasses import replace

import pytest

from dtk_core import GAP, Encoder, InputError, Tree, decode, read_tree
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.guesses import guess_verdict, read_guesses
from dtk_core.decoding.round_trip import hidden_trip
from dtk_core.render.payloads.wordless import wordless_payload
from dtk_core.trees.grammar_reading import builtin_grammar

SPELLED, PAPERS = Encoder(4096, spelled=True), Encoder(2048)
LIST = ["and", "drink", "the", "London", "penguins", "."]


def drinkers(one, other, drink="espresso"):
    names = Tree("NP", [Tree("NNP", [one]), Tree("CC", ["and"]), Tree("NNP", [other])])
    verb = Tree("VP", [Tree("VBP", ["drink"]), Tree("NP", [Tree("NN", [drink])])])
    return Tree("S", [names, verb, Tree(".", ["."])])


def read_back(tree, encoder, **options):
    return decode(encoder.encode(tree).without_words(), "wordless", vocabulary=LIST, **options)


@pytest.mark.parametrize(
    "words",
    [
        ("Giulia", "Lorenzo"),
        ("Ann", "Anna", "Annabel"),
        ("Londoner", "Londo", "drinks"),
        ("Nguyễn", "Ōtani", "€4.99"),
        ("Дарья", "محمد", "抹茶"),
        ("NP", "NN", "👩‍👩‍👧"),
        ("a", "b", "0123456789" * 10),
    ],
    ids=lambda words: words[0],
)
def test_a_spelled_vector_gives_back_any_word(words):
    result = read_back(drinkers(*words), SPELLED)
    assert (result.tree, result.verified, result.scale) == (drinkers(*words), True, 1)


@pytest.mark.parametrize("factor", [1, 0.03])
def test_a_flat_phrase_of_words_that_all_begin_alike(factor):
    sentence = "τα παιδιά παίζουν μπάλα στην αυλή του σχολείου σήμερα"
    tree = Tree("NP", [Tree("FW", [word]) for word in sentence.split()])
    encoded = replace(SPELLED, d=8192).encode(tree).without_words()
    result = decode(replace(encoded, vector=factor * encoded.vector), "wordless", vocabulary=LIST)
    assert (result.tree, result.verified, result.scale) == (tree, True, pytest.approx(factor, rel=1e-3))


def test_a_word_beyond_the_limit_is_not_verified_until_it_is_guessed():
    tree = drinkers("Ann", "Bob", long := "0123456789" * 11)
    assert not read_back(tree, SPELLED, budget=0.1).verified
    assert Attempt(tree, "wordless", builtin_grammar(), SPELLED).missing_words == [long]
    assert read_back(tree, SPELLED, guesses=[long]).verified


def test_the_hidden_sentence_shows_which_words_were_spelled():
    trip = hidden_trip(tree := drinkers("Giulia", "Lorenzo"))
    assert (trip.encoded.words, trip.result.tree, trip.result.verified) == ((), tree, True)
    payload = json.loads(wordless_payload(trip.result, trip.encoded.d))
    spelled = {payload["nodes"][str(step["subject"])]["word"] for step in payload["steps"] if step["kind"] == "spell"}
    assert {"Giulia", "Lorenzo"} <= spelled and "and" not in spelled


@pytest.mark.parametrize("words", [("Penguins", "london", "4.75"), ("LONDON", "The", "7351")])
def test_the_papers_vectors_give_back_other_letter_cases_and_short_numbers(words):
    assert read_back(drinkers(*words), PAPERS).tree == drinkers(*words)


def test_the_papers_vector_leaves_a_gap_and_judges_guesses():
    tree = drinkers("Giulia", "Lorenzo", "penguins")
    result = read_back(tree, PAPERS)
    assert (result.tree, result.gaps, result.budget_spent) == (drinkers(GAP, GAP, "penguins"), 2, False)
    assert result.verdict.endswith("where a word is not in the vocabulary.")

    result = read_back(tree, PAPERS, guesses=read_guesses(" Julia  Lorenzo "))
    assert (result.tree, result.verified) == (drinkers(GAP, "Lorenzo", "penguins"), False)
    assert guess_verdict(result, "Julia") == "The vector rejects “Julia”."
    assert guess_verdict(result, "Lorenzo") == "The vector confirms “Lorenzo”."
    assert read_back(tree, PAPERS, guesses=["Lorenzo", "Giulia"]).verified


@pytest.mark.parametrize(
    ("guesses", "message"), [("dog", "a list"), ([""], "a list"), (["a"] * 51, "limit"), (["a" * 1001], "limit")]
)
def test_bad_guesses_are_refused(guesses, message):
    with pytest.raises(InputError, match=message):
        read_back(read_tree("(NN dog)"), PAPERS, guesses=guesses)
