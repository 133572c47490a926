import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtk_core.language.tokens import plain_form, split_sentences, tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I can't, and she won’t.", "I ca n't , and she wo n’t ."),
        ("We cannot; you shouldn't've", "We can not ; you should n't 've"),
        ("“It’s Jo’s,” he said", "“ It ’s Jo ’s , ” he said"),
        ("the dogs' 'best' toys at six o'clock", "the dogs ' ' best ' toys at six o'clock"),
        ("it 's John 's , is n't it", "it 's John 's , is n't it"),
        ("(see https://example.org/a_(b)?c=1&d=2).", "( see https://example.org/a_(b)?c=1&d=2 ) ."),
        ("Write to a.b@example.org, or www.example.org.", "Write to a.b@example.org , or www.example.org ."),
        (
            "Dr. J. Smith of Acme Inc. left the U.S. at 10:30 p.m.",
            "Dr. J. Smith of Acme Inc. left the U.S. at 10:30 p.m.",
        ),
        ("$1,250.50 is 3.5% of it, or -2 or .5", "$ 1,250.50 is 3.5 % of it , or -2 or .5"),
        ("a well-known AT&T plan—and/or not--yet...", "a well-known AT&T plan — and/or not -- yet ..."),
        ("நான் இன்று ข้าวผัด, বাংলা", "நான் இன்று ข้าวผัด , বাংলা"),
        ("Really?! Café naïve 東京 👍🏽", "Really ?! Café naïve 東京 👍🏽"),
        ("\ufeffsoft\u00adware\u00a0works\x00now", "software works now"),
        ("I don´t, It`s O´Neil‘s", "I do n´t , It `s O´Neil ‘s"),
        ("left :-) sad:( ;) :D <3 ^_^ :'( :/", "left :-) sad :( ;) :D <3 ^_^ :'( :/"),
        ("f:(x) a:D b=(c) 1<30 (see 8)", "f : ( x ) a : D b = ( c ) 1 < 30 ( see 8 )"),
        ("🇮🇹🇫🇷 1️⃣ 👩🏽‍🤝‍👨🏿", "🇮🇹 🇫🇷 1️⃣ 👩🏽‍🤝‍👨🏿"),
        ("one,two -LRB- three", "one , two -LRB- three"),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens.split()


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("It rained. We left! Why? no stop", ["It rained .", "We left !", "Why ? no stop"]),
        ('"Why?" she asked. "Go." He went.', ['" Why ? " she asked .', '" Go . "', "He went ."]),
        ("Mr. Li lives in the U.S. He is happy.", ["Mr. Li lives in the U.S.", "He is happy ."]),
        ("i came. i saw", ["i came .", "i saw"]),
        ("A title\n\nA line\nthat wraps", ["A title", "A line that wraps"]),
        ("I like vitamin C. It helps.", ["I like vitamin C .", "It helps ."]),
        ("Try Plan B. Ann did. We got a C. They won.", ["Try Plan B .", "Ann did .", "We got a C .", "They won ."]),
        ("Ask J. A. Smith. :) Or me.", ["Ask J. A. Smith . :)", "Or me ."]),
        ("1. Boil it.", ["1 . Boil it ."]),
        (" \n ", []),
    ],
)
def test_sentences(text, sentences):
    assert [" ".join(tokens) for tokens in split_sentences(text)] == sentences


@given(st.text(st.sampled_from("aAnts'’\".,?-()@:/ \n1$é") | st.characters(exclude_categories=["C"]), max_size=60))
def test_only_spaces_are_lost(text):
    tokens = tokenize(text)
    assert "".join(tokens) == "".join(unicodedata.normalize("NFC", text).split())
    assert all(token.split() == [token] for token in tokens)


def test_the_treebanks_and_the_typists_spellings_meet():
    assert list(map(plain_form, ["``", "-LRB-", "n't", "--", "1\\/2"])) == list(
        map(plain_form, ["“", "(", "n’t", "—", "1/2"])
    )
