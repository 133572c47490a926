"""The labels of Universal Dependencies, for a decoder that is given no grammar."""

from functools import cache

from dtk_core.trees.dependencies.mapping import ROOT_LABEL, lift_label
from dtk_core.trees.grammars.grammar import ANY_WORD, Grammar, Rule

TAGS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905
_RELATIONS = """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated
expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum vocative xcomp"""
_COMMON_SUBTYPES = """acl:relcl advcl:relcl aux:pass cc:preconj compound:prt csubj:outer csubj:pass det:poss det:predet
expl:pv flat:name nmod:desc nmod:npmod nmod:poss nmod:tmod nmod:unmarked nsubj:outer nsubj:pass obl:agent obl:arg
obl:npmod obl:tmod obl:unmarked"""
_LONGEST_LIFT = 12
UNIVERSAL_NAME = "the labels of Universal Dependencies"


@cache
def universal_labels() -> Grammar:
    """Every label, in rules that say nothing of how they combine: enough for the residual decoder alone."""
    lifts = (lift_label(sign * words) for words in range(1, _LONGEST_LIFT + 1) for sign in (-1, 1))
    phrases = (ROOT_LABEL, *_RELATIONS.split(), *_COMMON_SUBTYPES.split(), *lifts)
    return Grammar(frozenset({*(Rule(tag, (ANY_WORD,)) for tag in TAGS), *(Rule(one, ("X",)) for one in phrases)}))
