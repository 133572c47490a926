"""From a parse tree to a compositionally labelled one: §3.1 of the paper."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from dtk_core.base import limits
from dtk_core.base.errors import InputError
from dtk_core.kernels.arcs.deriving import derive_arcs
from dtk_core.kernels.arcs.forms import arcs_from, arcs_in_kelp_tree, in_form
from dtk_core.kernels.head_rules import PREPOSITIONAL, Choice, choose_head, choose_modifier
from dtk_core.kernels.marked import NULL, Arcs, MarkedTree, Node, Word, categories_of
from dtk_core.language.labels import is_trace, penn_label
from dtk_core.language.lemmas import lemmas
from dtk_core.trees.dependencies.mapping import DependencyTree, is_dependency_tree, tokens_of
from dtk_core.trees.given import TreeLike, as_tree
from dtk_core.trees.tree import Tree

_BY_THE_USER = "chosen by you"
_PREPOSITIONS = frozenset({"IN", "TO", "VBG", "VBN", "RP"})


def mark_up(tree: TreeLike, heads: Mapping[int, int] | None = None) -> MarkedTree:
    """Gives each phrase its ⟨type, relation, (head, modifier)⟩, and each word its `lemma::pos`.

    `heads` overrules the head rules: it maps a phrase's index in `tree.walk()` to a child, counted from 0.
    A dependency tree takes its heads from its arcs, and is centred on its relations.
    """
    tree = as_tree(tree)
    if is_dependency_tree(tree):
        if heads:
            raise InputError("a dependency tree brings its own heads, which cannot be overruled")
        limits.NODES.check(tree.size)
        return in_form(arcs_from(tokens_of(tree)))
    parts = list(tree.walk())
    limits.NODES.check(len(parts))
    heads = heads or {}
    _check_heads(parts, heads)
    words = [Word(lemma.text, lemma.pos, position) for position, lemma in enumerate(lemmas(tree))]
    nodes: dict[int, Node] = {}
    traces: set[Word | None] = set()
    finished: list[int] = []
    for index, part in reversed(list(enumerate(parts))):
        if isinstance(part, str):
            word = words.pop()
            nodes[index] = Node("word", str(word), head=word)
        else:
            children = tuple(finished.pop() for _ in part.children)
            if part.is_preterminal:
                nodes[index] = Node("tag", part.label, children, nodes[children[0]].head, head_child=0)
                if is_trace(part.words[0], part.label):
                    traces.add(nodes[index].head)
            else:
                below = [nodes[child] for child in children]
                nodes[index] = _phrase(part.label, children, below, heads.get(index), traces)
        finished.append(index)
    return MarkedTree(tuple(reversed(nodes.values())), tree.words)


def read_heads(text: str) -> dict[int, int]:
    """`mark_up`'s `heads`, from the text that flags and links carry: `0:0,6:1`."""
    pairs = [re.fullmatch(r"([0-9]{1,6}):([0-9]{1,6})", part.strip()) for part in text.split(",") if part.strip()]
    if not all(pairs):
        raise InputError(f"heads must be node:child pairs such as 0:0,6:1, not {text[:40]!r}")
    return {int(pair[1]): int(pair[2]) for pair in pairs if pair}


def read_node_pair(text: str, a: MarkedTree, b: MarkedTree) -> tuple[int, int] | None:
    """A node of each tree, from the text that links carry: `3-5`. None where that names no such pair."""
    if found := re.fullmatch(r"([0-9]{1,6})-([0-9]{1,6})", text):
        x, y = int(found[1]), int(found[2])
        if x < len(a.nodes) and y < len(b.nodes):
            return x, y
    return None


def write_heads(heads: Mapping[int, int]) -> str:
    return ",".join(f"{node}:{child}" for node, child in sorted(heads.items()))


def as_marked(tree: TreeLike | MarkedTree) -> MarkedTree:
    return tree if isinstance(tree, MarkedTree) else mark_up(tree)


def arcs_of(tree: MarkedTree) -> Arcs:
    return tree.arcs or (derive_arcs(tree) if tree.words else arcs_in_kelp_tree(tree))


def as_dependencies(tree: TreeLike) -> Tree:
    """A dependency tree as it is, and for a phrase-structure tree the one that our head rules derive."""
    tree = as_tree(tree)
    return tree if is_dependency_tree(tree) else DependencyTree(derive_arcs(mark_up(tree)).tokens)


def as_compared(trees: Sequence[TreeLike | MarkedTree], form: str = "own", composed: bool = True) -> list[MarkedTree]:
    """The trees in one form. Beside a dependency tree, a phrase-structure tree gives way to its derived arcs."""
    marked = [as_marked(tree) for tree in trees]
    if form == "own" and not any(tree.arcs for tree in marked):
        return marked
    form = "grct" if form == "own" else form
    return [in_form(arcs_of(tree), form, composed) if tree.words else tree for tree in marked]


def without_unknown_modifiers(tree: MarkedTree, is_known: Callable[[Word], bool]) -> MarkedTree:
    """A modifier that has no vector becomes `*`, and so does its relation."""
    nodes = (
        node._replace(modifier=None, modifier_child=None, relation=NULL)
        if node.modifier and not is_known(node.modifier)
        else node
        for node in tree.nodes
    )
    return replace(tree, nodes=tuple(nodes))


def _phrase(
    label: str, children: tuple[int, ...], below: list[Node], chosen: int | None, traces: set[Word | None]
) -> Node:
    phrase = penn_label(label)
    categories = categories_of(phrase, below)
    head_child, rule = choose_head(phrase, categories) if chosen is None else Choice(chosen, _BY_THE_USER)
    if traces:
        spoken = [place for place, node in enumerate(below) if node.head not in traces]
        moved = [place for place in spoken if categories[place] in ("VB", "MD") and place < head_child]
        if chosen is None and moved and head_child not in spoken:
            head_child, rule = moved[-1], "the verb that has moved here from its trace"
        categories = tuple(name if place in spoken else "-NONE-" for place, name in enumerate(categories))
    head = below[head_child]
    marked = Node("phrase", label, children, head.head, type=label.lower(), head_child=head_child, rule=rule)

    if phrase in PREPOSITIONAL:
        before = [node for node, name in zip(below[:head_child], categories, strict=False) if name in _PREPOSITIONS]
        if preposition := "_".join(node.head.lemma for node in before if node.head):
            return marked._replace(type=f"{preposition}|{marked.type}", relation=f"{_slot(head)}/{preposition}")

    modifier_child = choose_modifier(phrase, categories, head_child)
    if modifier_child is None:
        return marked
    modifier = below[modifier_child]
    relation = f"{_slot(head)}/{_slot(modifier)}"
    return marked._replace(modifier=modifier.head, modifier_child=modifier_child, relation=relation)


def _slot(child: Node) -> str:
    """How a child is named in a relation. A word with no tag above it has only its coarse class."""
    return child.head.pos if child.kind == "word" and child.head else child.label.lower()


def _check_heads(parts: Sequence[Tree | str], heads: Mapping[int, int]) -> None:
    for index, child in heads.items():
        part = parts[index] if 0 <= index < len(parts) else None
        if not isinstance(part, Tree) or part.is_preterminal:
            raise InputError(f"node {index} is not a phrase, so its head cannot be chosen")
        if not 0 <= child < len(part.children):
            raise InputError(f"node {index} ({part.label}) has children 0 to {len(part.children) - 1}, not {child}")
