"""Feature vectors of sentences, one row each, at unit length."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from dtk_core.experiments.tasks.questions import focus_of
from dtk_core.experiments.tasks.sentences import Sentence, SentenceStore
from dtk_core.kernels.baselines import word_averages
from dtk_core.kernels.marked import Word


def word_average(sentences: Sequence[Sentence], store: SentenceStore) -> np.ndarray:
    return word_averages([sentence.marked for sentence in sentences], store.space())


def sentence_embedding(sentences: Sequence[Sentence], store: SentenceStore) -> np.ndarray:
    return store.embeddings(sentences)


def word_ngrams(sentences: Sequence[Sentence], store: SentenceStore) -> Any:
    """Lemmas, and pairs of neighbouring lemmas."""
    lemmas = ([word.lemma for word in sentence.marked.lexicals] for sentence in sentences)
    return _hashed({*row, *map(" ".join, pairwise(["<s>", *row]))} for row in lemmas)


def question_form(sentences: Sequence[Sentence], store: SentenceStore) -> Any:
    """The wh-word and the head noun, the head's capitals, and how the question opens and ends."""
    return _hashed(map(_form_of, sentences))


def asker_in_context(sentences: Sequence[Sentence], store: SentenceStore) -> np.ndarray:
    """The wh-word's vector in its sentence, which takes on much of what is asked for."""
    return np.array([_in_context(one, focus_of(one.marked).asker, store) for one in sentences], np.float64)


def head_in_context(sentences: Sequence[Sentence], store: SentenceStore) -> np.ndarray:
    """The same for the word asked about, or for the wh-word where there is none."""
    found = ((one, focus_of(one.marked)) for one in sentences)
    return np.array([_in_context(one, focus.head or focus.asker, store) for one, focus in found], np.float64)


def vectors_behind(features: object, store: SentenceStore) -> tuple[str, ...]:
    """The name of the vectors that one of the functions above takes from this store."""
    if features is sentence_embedding:
        return ("MiniLM, whole sentences",)
    if features in (word_average, asker_in_context, head_in_context):
        return (store.space(in_context=features is not word_average).name,)
    return ()


def _in_context(sentence: Sentence, word: Word, store: SentenceStore) -> np.ndarray:
    lemmas = [one[:2] for one in sentence.marked.lexicals]
    return store.space(in_context=True).sentence_vectors(sentence.tree.words, lemmas).matrix[word.position]


def _form_of(sentence: Sentence) -> set[str]:
    (asker, _, _), head, shape = focus_of(sentence.marked)
    words = [word for word in sentence.marked.lexicals if word.lemma.isalnum()] or sentence.marked.lexicals
    written = sentence.tree.words[head.position] if head else ""
    case = "upper" if written.isupper() else "title" if written.istitle() else "lower"
    return {
        f"asker {asker}",
        f"shape {asker} {shape}",
        f"case {shape} {case}",
        f"head {head.lemma if head else asker}",
        f"opening {' '.join(word.lemma for word in words[:2])}",
        f"tags {' '.join(word.pos for word in words[:4])}",
        f"ending {shape} {words[-1].lemma if words[-1].pos != 'n' else 'noun'}",
    }


def _hashed(rows: Iterable[set[str]]) -> Any:
    from scipy.sparse import csr_array
    from sklearn.feature_extraction import FeatureHasher
    from sklearn.preprocessing import normalize

    return csr_array(normalize(FeatureHasher(input_type="string", alternate_sign=False).transform(rows)))
