"""KeLP's trees for a sentence's arcs. As there, punctuation is left out.

Centred on grammatical relations (GRCT), a relation stands over its word's tag and its dependents. Centred on words
(LCT), a word stands over its dependents, its tag and its relation. For CSPTK, the node for each arc carries the pair
(head, dependent).
"""

from __future__ import annotations

from collections.abc import Iterator

from dtk_core.kernels.marked import NULL, Arcs, MarkedTree, Node, Word
from dtk_core.language.lemmas import coarse_pos, lemmatize
from dtk_core.trees.dependencies.tokens import EMPTY, ROOT, Token, Tokens, dependents, heads_of

_COARSE = {"PUNCT": ".", "SCONJ": "i", "PART": "t", "INTJ": "u", "X": "f"}
_NO_HEAD = Word(NULL, NULL)
Part = tuple[Node, list["Part | int"]]
"""A node over other nodes, and over the trees of words, which go by their place."""


def arcs_from(tokens: Tokens) -> Arcs:
    return Arcs(tokens, tuple(map(_word, tokens, range(len(tokens)))))


def in_form(arcs: Arcs, form: str = "grct", composed: bool = True) -> MarkedTree:
    below = [
        [place for place in places if arcs.tokens[place].base_relation != "punct" or more[place]]
        for more in [dependents(heads_of(arcs.tokens))]
        for places in more[:ROOT]
    ]
    nodes: list[Node] = []
    children: list[list[int]] = []
    pending: list[tuple[Part | int, int]] = [(heads_of(arcs.tokens).index(ROOT), -1)]
    while pending:
        part, parent = pending.pop()
        node, parts = _part(arcs, part, below[part], form, composed) if isinstance(part, int) else part
        if nodes:
            children[parent].append(len(nodes))
        pending.extend((each, len(nodes)) for each in reversed(parts))
        nodes.append(node)
        children.append([])
    joined = (node._replace(children=tuple(own)) for node, own in zip(nodes, children, strict=True))
    return MarkedTree(tuple(joined), tuple(token.form for token in arcs.tokens), arcs)


def arcs_in_kelp_tree(tree: MarkedTree) -> Arcs:
    """The arcs of any of KeLP's forms, which do not keep the order of all words. Without tags, there are only words."""
    found = list(_kelp_tokens(tree)) or [(Token(one.lemma, EMPTY, ROOT, "dep"), one) for one in tree.lexicals]
    return Arcs(tuple(token for token, _ in found), tuple(w._replace(position=i) for i, (_, w) in enumerate(found)))


def _part(arcs: Arcs, place: int, below: list[int], form: str, composed: bool) -> Part:
    token, word = arcs.tokens[place], arcs.words[place]
    head = _NO_HEAD if token.head == ROOT else arcs.words[token.head]
    arc = Node("phrase", token.relation, (), head, word, "arc", token.relation, rule="the head of its arc")
    leaf, tag = Node("word", str(word), head=word), Node("tag", token.tag if token.tag != EMPTY else token.fine_tag)
    if form == "grct":
        own = sum(other < place for other in below)
        tagged: Part = tag._replace(head=word, head_child=0), [(leaf, [])]
        return arc._replace(head_child=own), [*below[:own], tagged, *below[own:]]
    labels: list[Part | int] = [(tag, []), (Node("phrase", token.relation), [])]
    return (arc, [*below, *labels, (leaf, [])]) if composed else (leaf, [*below, *labels])


def _word(token: Token, place: int) -> Word:
    tag = token.tag if token.tag != EMPTY else token.fine_tag
    lemma = token.lemma.lower() if token.lemma != EMPTY else lemmatize(token.form, tag).text
    return Word(lemma, "r" if token.base_relation == "advmod" and tag == "PART" else _coarse(tag), place)


def _coarse(tag: str) -> str:
    return _COARSE.get(tag) or coarse_pos(tag)


def _kelp_tokens(tree: MarkedTree) -> Iterator[tuple[Token, Word]]:
    heads, count = {0: ROOT}, 0
    for index, node in enumerate(tree.nodes):
        below = [tree.nodes[child] for child in node.children]
        tag = next((one for one in below if one.kind == "tag"), None)
        near = [node, *reversed(below), *(tree.nodes[child] for child in tag.children)] if tag else []
        word = next((one.head for one in near if one.kind == "word"), None)
        heads.update(dict.fromkeys(node.children, count if word else heads[index]))
        if tag and word:
            named = next((one for one in below if one.kind == "phrase" and not one.children), node)
            relation = named.relation if named.is_compound else named.label
            yield Token(word.lemma, EMPTY, heads[index], relation, word.lemma, tag.label), word
            count += 1
