"""Arcs as the role rules expect them, whichever scheme they came in."""

from __future__ import annotations

from dtk_core.kernels.marked import Arcs, Word
from dtk_core.language.lemmas import lemmatize
from dtk_core.trees.dependencies.tokens import Token, heads_of, top_down

# The names of Stanford dependencies and of ClearNLP, which KeLP's trees, older treebanks and spaCy have.
_OLDER_NAMES = {
    "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass", "dobj": "obj", "agent": "obl:agent",
    "nmod:agent": "obl:agent", "rcmod": "acl:relcl", "relcl": "acl:relcl", "poss": "nmod:poss", "partmod": "acl",
    "infmod": "acl", "vmod": "acl", "dative": "iobj", "attr": "obj", "acomp": "xcomp", "oprd": "xcomp",
    "npadvmod": "obl:unmarked", "tmod": "obl:unmarked", "nn": "compound", "preconj": "cc", "predet": "det",
}  # fmt: skip
_OF_PREPOSITIONS = ("pobj", "pcomp")
AS_SUBJECT = {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they", "thee": "thou", "whom": "who"}
_PARTICIPANTS = AS_SUBJECT | {
    "my": "i", "your": "you", "his": "he", "its": "it", "our": "we", "their": "they", "whomever": "whoever",
}  # fmt: skip
_PERSONAL = frozenset({"i", "you", "he", "she", "it", "we", "they", "thou"})


def is_personal_pronoun(word: Word) -> bool:
    return word.lemma in _PERSONAL


def universal_relation(relation: str) -> str:
    relation = relation.lower()
    kind = relation.partition("_")[0]
    return {"prep": "nmod", "conj": "conj"}.get(kind) or _OLDER_NAMES.get(relation, relation)


def as_universal(arcs: Arcs) -> Arcs:
    """With nouns over their prepositions, and one lemma for a pronoun in all its cases."""
    words = tuple(map(_participant, arcs.words, arcs.tokens))
    words = tuple(
        word._replace(lemma="nobody") if (before.lemma, word.lemma) == ("no", "one") else word
        for before, word in zip((*words[:1], *words), words, strict=False)
    )
    return arcs._replace(tokens=_nouns_over_prepositions(arcs), words=words)


def _participant(word: Word, token: Token) -> Word:
    if word.pos == "n" and word.lemma.endswith("men") and token.tag != "PROPN":
        # Taggers take these plurals for singulars.
        return word._replace(lemma=lemmatize(word.lemma, "NNS").text)
    if word.pos not in ("p", "w", "d") and token.form not in _PARTICIPANTS:
        return word
    lemma = token.form.lower() if word.lemma == "-pron-" else word.lemma
    return word._replace(lemma=_PARTICIPANTS.get(lemma, lemma))


def _nouns_over_prepositions(arcs: Arcs) -> tuple[Token, ...]:
    """ClearNLP hangs "gulls" from "by", and Universal Dependencies "by" from "gulls"."""
    tokens = list(arcs.tokens)
    if not any(token.relation.lower() in _OF_PREPOSITIONS for token in tokens):
        return arcs.tokens
    for opener in reversed(top_down(heads_of(arcs.tokens))):
        was, own = tokens[opener], [place for place, token in enumerate(tokens) if token.head == opener]
        # In "out of town", the noun has already taken the place of the second preposition.
        wanted = (*_OF_PREPOSITIONS, "prep") if was.relation.lower() == "prep" else _OF_PREPOSITIONS
        if (noun := next((place for place in own if tokens[place].relation.lower() in wanted), None)) is None:
            continue
        is_clause = arcs.words[noun].pos == "v"
        name = "advcl" if is_clause else "obl" if was.relation.lower() == "dative" else was.relation
        for place in own:
            tokens[place] = tokens[place]._replace(head=noun)
        tokens[noun] = tokens[noun]._replace(head=was.head, relation=name)
        tokens[opener] = was._replace(head=noun, relation="mark" if is_clause else "case")
    return tuple(tokens)
