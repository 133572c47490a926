"""What σ needs to know about a node, and which nodes can match at all."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import NamedTuple

from dtk_core.kernels.engine.lexicon import Lexicon, rarity
from dtk_core.kernels.engine.node_similarity import COMPOUND, EXACT, NOTHING, WORD
from dtk_core.kernels.marked import NULL, MarkedTree, Node
from dtk_core.kernels.settings import KernelSettings


class Gate(NamedTuple):
    """What two nodes must have in common for σ to be above 0. A field that the settings ignore is empty."""

    kind: str = ""
    label: str = ""
    child_labels: tuple[str, ...] = ()
    type: str = ""
    relation: str = ""
    tag: str = ""
    modifier_tag: str = ""


def role_of(node: Node, settings: KernelSettings) -> int:
    if node.kind == "word":
        return WORD if settings.needs_space and settings.smooth_words else EXACT
    return COMPOUND if settings.record.composes and node.is_compound else EXACT


def gate_of(tree: MarkedTree, node: Node, settings: KernelSettings) -> Gate:
    if settings.record.whole_rules:
        return Gate("", node.label, tuple(tree.nodes[child].label for child in node.children))
    if not settings.needs_space:
        return Gate("", node.label)
    role, match = role_of(node, settings), settings.match
    if role == EXACT or node.head is None:
        return Gate(node.kind, node.label)
    tag = node.head.pos if settings.same_tag else ""
    if role == WORD:
        return Gate(node.kind, tag=tag)
    modifier_tag = node.modifier.pos if node.modifier else NULL
    return Gate(
        "compound",
        label=node.label if match == "label" else "",
        type=node.type if match in ("strict", "wildcard", "type") else "",
        relation=node.relation if match == "strict" else "",
        tag=tag,
        modifier_tag=modifier_tag if settings.same_tag and not settings.borrow_modifier else "",
    )


def weight_of(node: Node, settings: KernelSettings) -> float:
    """A node's half of the weight on σ, so that a pair's weight is the product of its two nodes'."""
    if node.kind == "word":
        return rarity(node.head, settings.idf) if node.head else 1.0
    if node.kind == "tag":
        return math.sqrt(settings.tag_weight)
    weight = math.sqrt(settings.phrase_weight)
    if settings.idf and role_of(node, settings) == COMPOUND:
        rarities = [rarity(word, settings.idf) for word in (node.head, node.modifier) if word]
        weight *= sum(rarities) / len(rarities)
    return weight


def identities(tree: MarkedTree, settings: KernelSettings, lexicon: Lexicon) -> list[Hashable]:
    """For each node, a key that is equal for two nodes only where σ cannot tell them apart."""
    if settings.record.whole_rules:
        return [(node.kind, gate_of(tree, node, settings)) for node in tree.nodes]
    keys: list[Hashable] = [(node.kind, node.label) for node in tree.nodes]
    composes = settings.record.composes
    words_vary = lexicon.in_context or lexicon.uses_forms
    for index, node in enumerate(tree.nodes if composes or words_vary else ()):
        if node.head and (composes if node.kind == "phrase" else node.kind == "word" and words_vary):
            modifier = node.modifier and lexicon.key(tree, node.modifier)
            keys[index] = node.kind, node.label, node.type, node.relation, lexicon.key(tree, node.head), modifier
            if lexicon.uses_forms:
                keys[index] = keys[index], lexicon.row(tree, node.head), lexicon.row(tree, node.modifier)
    return keys


def record_of(
    tree: MarkedTree, node: Node, settings: KernelSettings, lexicon: Lexicon, company: int
) -> tuple[int | float, ...]:
    """The node as a `node_similarity.LABEL`. Texts become 64-bit hashes, which any two forests agree on.

    Nodes match only within the same `company`.
    """
    gate, role, weight = (
        hash((company, gate_of(tree, node, settings))),
        role_of(node, settings),
        weight_of(node, settings),
    )
    if role == EXACT or node.head is None:
        return gate, 0, 0, NOTHING, NOTHING, weight, EXACT, NOTHING, NOTHING, 0.0
    head, modifier = lexicon.key(tree, node.head), node.modifier and lexicon.key(tree, node.modifier)
    text = hash((head, modifier, node.relation if settings.conventions == "kelp" else ""))
    relation = NOTHING if node.relation == NULL else hash((node.relation,))
    modifier_tag = hash((node.modifier.pos,)) if node.modifier else NOTHING
    rows = lexicon.row(tree, node.head), lexicon.row(tree, node.modifier)
    return gate, text, hash(head), relation, modifier_tag, weight, role, *rows, 0.0
