"""Dependency trees as `Tree`s, and back.

Each word becomes a phrase named by its relation, which holds its tag and its dependents in the sentence's order:
`(root (nsubj (NOUN Dogs)) (VERB bark))`. An arc that crosses others is lifted to a word that it can hang from, under a
node such as `←3`, which says that the true head is three words to the left.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from dtk_core.trees.dependencies.tokens import EMPTY, ROOT, Token, Tokens, dependents, heads_of, top_down
from dtk_core.trees.tree import Tree, escape_brackets

ROOT_LABEL = "root"
_OTHER_ROOT = "root/"
"""Comes before a root's relation that has another name, so that every dependency tree is known by its top."""
_LIFT = re.compile(r"([←→])([0-9]{1,3})")
_SPACE = "␣"


class DependencyTree(Tree):
    """Equal to the plain `Tree`, and also knows what a vector does not hold: lemmas, features and its own lines."""

    __slots__ = ("lines", "tokens")
    tokens: Tokens
    lines: str
    """The CoNLL-U that it was read from, with comments, multiword tokens and empty nodes."""

    def __init__(self, tokens: Tokens, lines: str = "") -> None:
        top = _nested(tokens)
        super().__init__(top.label, top.children)
        object.__setattr__(self, "tokens", tokens)
        object.__setattr__(self, "lines", lines)

    def __reduce__(self) -> tuple[Any, ...]:
        return DependencyTree, (self.tokens, self.lines)


def is_dependency_tree(tree: Tree) -> bool:
    """Whether the tree is the image of one: it has `root` on top, and exactly one tag in each phrase."""
    if isinstance(tree, DependencyTree):
        return True
    if tree.is_preterminal or not (tree.label == ROOT_LABEL or tree.label.startswith(_OTHER_ROOT)):
        return False
    for node in (node for node in tree.nodes() if not node.is_preterminal):
        parts = [child for child in node.children if isinstance(child, Tree)]
        tags = sum(part.is_preterminal for part in parts)
        if len(parts) < len(node.children) or (tags != 1 and not (len(parts) == 1 and _LIFT.fullmatch(node.label))):
            return False
    return True


def tokens_of(tree: Tree) -> Tokens:
    """The arcs that a tree stands for. A wrongly decoded one still gives a dependency tree, with `dep` for gaps."""
    if isinstance(tree, DependencyTree):
        return tree.tokens
    tokens: list[Token] = []
    lifts: dict[int, int] = {}

    def add_word(word: str) -> int:
        form = word.replace(_SPACE, " ").replace("-LRB-", "(").replace("-RRB-", ")")
        tokens.append(Token(form, EMPTY, ROOT, "dep"))
        return len(tokens) - 1

    def attach(node: Tree, places: list[int]) -> int:
        own = (i for i, child in enumerate(node.children) if isinstance(child, str) or child.is_preterminal)
        head = places[next(own, 0)]
        for place in places:
            if place != head:
                tokens[place] = tokens[place]._replace(head=head)
        if node.is_preterminal:
            tokens[head] = tokens[head]._replace(tag=node.label)
        elif lift := _LIFT.fullmatch(node.label):
            lifts[head] = head + int(lift[2]) * (-1 if lift[1] == "←" else 1)
        else:
            tokens[head] = tokens[head]._replace(relation=node.label.removeprefix(_OTHER_ROOT))
        return head

    root = tree.fold(add_word, attach)
    lowered = [lifts.get(place, token.head) if place != root else ROOT for place, token in enumerate(tokens)]
    if all(0 <= head < len(tokens) for head in lifts.values()) and len(top_down(lowered)) == len(tokens):
        return tuple(token._replace(head=head) for token, head in zip(tokens, lowered, strict=True))
    return tuple(tokens)


def with_annotations(edited: Tree, earlier: Tree | None) -> Tree:
    """An edit gives a plain tree. While that still stands for arcs, unchanged words keep their lemmas and features."""
    if not isinstance(earlier, DependencyTree) or isinstance(edited, DependencyTree) or not is_dependency_tree(edited):
        return edited
    known = {(token.form, token.tag): token for token in earlier.tokens}
    tokens = []
    for place, token in enumerate(tokens_of(edited)):
        in_place = [old for old in earlier.tokens[place : place + 1] if old.form == token.form]
        old = in_place[0] if in_place else known.get((token.form, token.tag), token)
        same_tag = token.tag in (old.tag, old.fine_tag if old.tag == EMPTY else None)
        kept = old if same_tag else token._replace(lemma=old.lemma)
        tokens.append(kept._replace(head=token.head, relation=token.relation))
    annotated = DependencyTree(tuple(tokens))
    return annotated if annotated == edited else edited


def lift_label(offset: int) -> str:
    return f"←{-offset}" if offset < 0 else f"→{offset}"


def lifted_arcs(tree: Tree) -> int:
    return sum(bool(_LIFT.fullmatch(node.label)) for node in tree.nodes() if not node.is_preterminal)


def _nested(tokens: Tokens) -> Tree:
    heads = _projective(heads_of(tokens))
    below = dependents(heads)
    built: dict[int, Tree] = {}
    for place in reversed(top_down(heads)):
        token = tokens[place]
        built[place] = Tree(_text(token.tag if token.tag != EMPTY else token.fine_tag), [_text(token.form)])
        label = _OTHER_ROOT * (token.head == ROOT and token.relation != ROOT_LABEL) + _text(token.relation)
        phrase = Tree(label, [built.pop(part) for part in sorted([place, *below[place]])])
        built[place] = phrase if heads[place] == token.head else Tree(lift_label(token.head - place), [phrase])
    return built[below[ROOT][0]]


def _projective(true_heads: Sequence[int]) -> list[int]:
    """Moves each arc that spans a word which is not under its head up to the head's head, until none is left."""
    heads = list(true_heads)
    while True:
        under = [1 << place for place in range(len(heads))]
        order = top_down(heads)[1:]
        for place in reversed(order):
            under[heads[place]] |= under[place]
        # Bit sets: the words between an arc's ends, less those under its head.
        crossing = [p for p in order if ((1 << max(p, heads[p])) - (1 << min(p, heads[p]))) & ~under[heads[p]]]
        if not crossing:
            return heads
        for place, higher in [(place, heads[heads[place]]) for place in crossing]:
            heads[place] = higher


def _text(text: str) -> str:
    return re.sub(r"\s", _SPACE, escape_brackets(text))
