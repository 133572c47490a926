"""Dictionary forms and coarse parts of speech, for the words of any tree."""

import threading
from functools import lru_cache
from typing import NamedTuple

from dtk_core.language.labels import is_textbook_label, penn_label
from dtk_core.language.tokens import plain_form
from dtk_core.trees.given import TreeLike, as_tree

_WORD_CLASSES = {"n": "NOUN", "v": "VERB", "j": "ADJ", "r": "ADV"}
_UNINFLECTED_TAGS = frozenset(["NN", "NNP", "VB", "JJ", "RB", "RP"])
_PENN_INFLECTED_TAGS = frozenset(["NNS", "NNPS", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJR", "JJS", "RBR", "RBS"])
_COARSE = {"ADJP": "j", "ADVP": "r", "RP": "p"}
_CONTRACTIONS = {"n't": "not", "'ll": "will", "'re": "be", "'m": "be", "'ve": "have", "'em": "them"}
_BY_WORD_CLASS = {
    ("ca", "m"): "can", ("wo", "m"): "will", ("sha", "m"): "shall", ("'d", "m"): "would", ("'d", "v"): "have",
    ("'s", "v"): "be", ("ai", "v"): "be", ("gon", "v"): "go", ("wan", "v"): "want", ("nt", "r"): "not",
    ("an", "d"): "a", ("more", "j"): "more", ("most", "j"): "most", ("more", "r"): "more", ("most", "r"): "most",
    ("less", "j"): "less", ("least", "j"): "least", ("less", "r"): "less", ("least", "r"): "least",
}  # fmt: skip
# lemminflect builds its tables on first use, without a lock.
_lexicon_lock = threading.Lock()


class Lemma(NamedTuple):
    """A word as a word space knows it: `bear::n`."""

    text: str
    pos: str

    def __str__(self) -> str:
        return f"{self.text}::{self.pos}" if self.pos else self.text


def coarse_pos(tag: str) -> str:
    """n, v, j (adjective) and r (adverb); any other tag gives its first character, in lower case."""
    if is_textbook_label(tag):
        # T and Aux stand over "was" and "has" too, which are verbs.
        tag = penn_label(tag).replace("MD", "VB")
    return _COARSE.get(tag.upper(), tag[:1].lower())


def lemmas(tree: TreeLike) -> tuple[Lemma, ...]:
    """One for each word, in order. The label above a word serves as its tag."""
    tree = as_tree(tree)
    tags = [""] * tree.width
    for node, position, _ in tree.spans():
        for child in node.children:
            if isinstance(child, str):
                tags[position] = node.label
            position += 1 if isinstance(child, str) else child.width
    return tuple(map(lemmatize, tree.words, tags))


@lru_cache(maxsize=50_000)
def lemmatize(word: str, tag: str) -> Lemma:
    """The lower-case dictionary form. The tag decides: saw/VBD is see, and saw/NN is saw."""
    pos = coarse_pos(tag)
    form = plain_form(word).lower()
    if fixed := _BY_WORD_CLASS.get((form, pos)) or _CONTRACTIONS.get(form):
        return Lemma(fixed, pos)
    inflects = pos in _WORD_CLASSES and tag not in _UNINFLECTED_TAGS and form[-1:].isalpha() and len(form) <= 40
    return Lemma(_dictionary_form(form, tag, _WORD_CLASSES[pos]) if inflects else form, pos)


def inflected(lemma: str, tag: str) -> str:
    """The English form that has this Penn tag."""
    with _lexicon_lock:
        import lemminflect

        return next(iter(lemminflect.getInflection(lemma, tag)), lemma)


def can_be_verb(word: str) -> bool:
    """Whether the English lexicon has the word as a form of some verb."""
    with _lexicon_lock:
        import lemminflect

        return "VERB" in lemminflect.getAllLemmas(word.lower(), "VERB")


def _dictionary_form(form: str, tag: str, word_class: str) -> str:
    with _lexicon_lock:
        import lemminflect

        candidates = lemminflect.getAllLemmas(form, word_class).get(word_class, ())
        if not candidates and tag in _PENN_INFLECTED_TAGS and form.endswith(("s", "ed", "ing", "er", "est", "men")):
            candidates = lemminflect.getAllLemmasOOV(form, word_class).get(word_class, ())
    if not candidates or (tag == "VBP" and form in candidates):
        return form
    if word_class == "NOUN" and form.endswith("ves"):
        # The lexicon lists "leave" before "leaf".
        return next((lemma for lemma in candidates if lemma.endswith(("f", "fe"))), candidates[0])
    return candidates[0] or form
