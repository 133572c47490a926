"""The sentence in which two participants have changed places: "The man bit the dog" for "The dog bit the man"."""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple

from dtk_core.kernels.head_rules import PREPOSITIONAL
from dtk_core.kernels.marked import MarkedTree, Word
from dtk_core.kernels.markup import arcs_of, as_marked
from dtk_core.kernels.roles.conventions import AS_SUBJECT
from dtk_core.kernels.roles.finding import AGENT, PATIENT, RECIPIENT, read_roles
from dtk_core.language.labels import penn_label
from dtk_core.language.lemmas import inflected
from dtk_core.trees.dependencies.mapping import DependencyTree
from dtk_core.trees.dependencies.tokens import ROOT, Token, Tokens, dependents, heads_of
from dtk_core.trees.tree import Tree

_AS_OBJECT = {subject: other for other, subject in AS_SUBJECT.items()}
_AS_SUBJECT = AS_SUBJECT | {"me": "I"}
_AGREEING = ("VBZ", "VBP", "VBD")


class _Phrase(NamedTuple):
    head: int
    words: range
    node: int = 0


def swapped(tree: Tree, marked: MarkedTree | None = None) -> Tree | None:
    """None where no verb has two participants that can trade places. Pronouns and verbs are mended in English only."""
    marked = marked or as_marked(tree)
    reading = read_roles(marked)
    for event in reading.events:
        # The giver and the recipient make a likelier swap than the giver and the gift.
        for one, other in sorted(combinations(event.roles, 2), key=lambda pair: pair[1].name != RECIPIENT):
            if one.name == other.name or one.name not in (AGENT, PATIENT, RECIPIENT) or event.verb.lemma == "be":
                continue
            found = [_phrase(marked, role.filler) for role in (one, other)]
            first, second = sorted(found, key=lambda phrase: phrase.words.start)
            verb = event.verb.position
            if first.words and first.words.stop <= second.words.start and verb not in (*first.words, *second.words):
                return _exchanged(tree, marked, arcs_of(marked).tokens, first, second)
    return None


def _phrase(marked: MarkedTree, word: Word) -> _Phrase:
    """The words that move with this one, which its preposition does not. None do, where it is no noun."""
    places: list[int] = []
    node = 0
    if marked.arcs:
        below, tokens = dependents(heads_of(marked.arcs.tokens)), marked.arcs.tokens
        places = [word.position]
        for place in places:
            places += [one for one in below[place] if place != word.position or tokens[one].base_relation != "case"]
    else:
        headed = (i for i, one in enumerate(marked.nodes) if one.head and one.head.position == word.position)
        own = (i for i in headed if penn_label(marked.nodes[i].label) not in PREPOSITIONAL)
        pending = [node := next(own)]
        for index in pending:
            pending += marked.nodes[index].children
            places += [one.head.position for one in [marked.nodes[index]] if one.kind == "word" and one.head]
    whole = len(places) == max(places) - min(places) + 1 and word.pos in ("n", "p", "c")
    return _Phrase(word.position, range(min(places), max(places) + 1) if whole else range(0), node)


def _exchanged(tree: Tree, marked: MarkedTree, tokens: Tokens, first: _Phrase, second: _Phrase) -> Tree:
    order = [
        *range(first.words.start), *second.words, *range(first.words.stop, second.words.start), *first.words,
        *range(second.words.stop, len(tokens)),
    ]  # fmt: skip
    mended = _mended(tokens, order, first, second)
    if marked.arcs:
        new_place = {old: new for new, old in enumerate(order)} | {ROOT: ROOT}
        return DependencyTree(tuple(mended[old]._replace(head=new_place[mended[old].head]) for old in order))
    built: dict[int, Tree | str] = {}
    for index, node in reversed(list(enumerate(marked.nodes))):
        own = mended[node.head.position if node.head else 0]
        label = own.fine_tag if node.kind == "tag" and node.label in _AGREEING else node.label
        built[index] = Tree(label, [built[child] for child in node.children]) if node.children else own.form
        if index == first.node:
            built[first.node], built[second.node] = built[second.node], built[first.node]
            # The second phrase's ancestors that come later were built before the exchange.
            for later in range(second.node - 1, first.node, -1):
                if isinstance(above := built[later], Tree):
                    built[later] = Tree(above.label, [built[child] for child in marked.nodes[later].children])
    return built[0] if isinstance(built[0], Tree) else tree


def _mended(tokens: Tokens, order: list[int], first: _Phrase, second: _Phrase) -> list[Token]:
    """In the old order, with the two phrases' arcs exchanged."""
    mended = list(tokens)
    for own, other in ((first, second), (second, first)):
        was = tokens[other.head]
        mended[own.head] = mended[own.head]._replace(head=was.head, relation=was.relation)
        for place, token in enumerate(tokens):
            if token.head == other.head and place not in other.words:
                mended[place] = mended[place]._replace(head=own.head)
        if len(own.words) == 1 and tokens[own.head].tag != "PROPN" and tokens[own.head].form != "US":
            forms = _AS_SUBJECT if was.base_relation.startswith("nsubj") else _AS_OBJECT
            form = tokens[own.head].form
            mended[own.head] = mended[own.head]._replace(form=forms.get(form.lower(), form))
    for subject in (phrase.head for phrase in (first, second) if mended[phrase.head].base_relation == "nsubj"):
        _agree(mended, subject)
    if order[0] != 0 and tokens[0].form[0].isupper():
        if tokens[0].tag != "PROPN" and mended[0].form != "I" and not tokens[0].form[1:2].isupper():
            mended[0] = mended[0]._replace(form=mended[0].form.lower())
        form = mended[order[0]].form
        mended[order[0]] = mended[order[0]]._replace(form=form[0].upper() + form[1:])
    return mended


def _agree(tokens: list[Token], subject: int) -> None:
    verb, form = tokens[subject].head, tokens[subject].form.lower()
    joined = any(token.head == subject and token.relation == "conj" for token in tokens)
    plural = joined or tokens[subject].fine_tag in ("NNS", "NNPS") or form in ("we", "you", "they")
    group = (i for i, token in enumerate(tokens) if i == verb or (token.head == verb and token.base_relation == "aux"))
    finite = tokens[place := next(group)]
    if finite.fine_tag not in _AGREEING:
        return
    if finite.fine_tag == "VBD":
        tokens[place] = finite._replace(form=("were" if plural else "was") if finite.lemma == "be" else finite.form)
        return
    tag = "VBP" if plural or form == "i" else "VBZ"
    are = finite.lemma == "be" and plural
    tokens[place] = finite._replace(form="are" if are else inflected(finite.lemma, tag), fine_tag=tag)
