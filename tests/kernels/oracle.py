"""The paper's σ written out the slow way, with every subspace found by sorting, for `kernels.reference` to sum."""

from functools import cache

import numpy as np
from hypothesis import strategies as st

from dtk_core.language.spaces import TableSpace
from dtk_core.trees.tree import Tree

TAGGED = {"NN": "dog cat sea zzz", "NNS": "men", "VB": "run see qqq", "JJ": "big red", "DT": "the", "IN": "in on"}
KNOWN = ("dog", "cat", "sea", "man", "run", "see", "big", "red", "the", "in", "on")
SPACE = TableSpace(KNOWN, np.random.default_rng(1).normal(0.5, 1, (len(KNOWN), 24)).astype(np.float32))


def penn_trees(max_words=7):
    tags = st.sampled_from([Tree(tag, [word]) for tag, words in TAGGED.items() for word in words.split()])

    def phrase(children):
        return st.builds(
            Tree, st.sampled_from(["NP", "NP", "VP", "PP", "S"]), st.lists(children, min_size=1, max_size=4)
        )

    return st.recursive(phrase(tags), lambda below: phrase(below | tags), max_leaves=max_words // 2)


def vector(word):
    return SPACE.vectors([word[:2]]).matrix[0].astype(float)


def cosine(u, v):
    lengths = np.linalg.norm(u) * np.linalg.norm(v)
    return u @ v / lengths if lengths else 0.0


def lexical(x, y):
    return 1.0 if x[:2] == y[:2] else max(0.0, cosine(vector(x), vector(y)))


def composed(first, second, settings):
    if [word[:2] for word in first] == [word[:2] for word in second]:
        return 1.0
    h1, m1, h2, m2 = map(vector, (*first, *second))
    if settings.composition == "additive":
        return max(0.0, cosine(h1 + m1, h2 + m2))
    if settings.composition == "mixed":
        return max(0.0, (2 * cosine(h1 + 2 * m1, h2 + 2 * m2) + cosine(h1 * m1, h2 * m2)) / 3)
    if settings.composition == "multiplicative":
        return max(0.0, cosine(h1 * m1, h2 * m2))
    if settings.composition == "tensor":
        return max(0.0, cosine(h1, h2)) * max(0.0, cosine(m1, m2))
    sums = []
    for products in (h1 * m1, h2 * m2):
        kept = products >= np.sort(products)[::-1][: settings.subspace][-1]
        sums.append(max(0.0, cosine(h1[kept], h2[kept]) + cosine(m1[kept], m2[kept])))
    return sums[0] * sums[1] / 4


def sigma(x, y, settings):
    """Algorithm 1, with the `paper` preset's conditions and any of its ways to match phrases."""
    if x.kind != y.kind:
        return 0.0
    if settings.kernel == "ptk" or x.kind == "tag" or (x.kind == "phrase" and settings.kernel == "sptk"):
        return float(x.label == y.label)
    if settings.same_tag and x.head.pos != y.head.pos:
        return 0.0
    if x.kind == "word":
        return lexical(x.head, y.head)

    def slots(node):
        unknown = node.modifier and not vector(node.modifier).any()
        return ("*", None) if unknown else (node.relation, node.modifier)

    (x_relation, mx), (y_relation, my) = slots(x), slots(y)
    allowed = {
        "strict": x.type == y.type and x_relation == y_relation,
        "wildcard": x.type == y.type and (x_relation == y_relation or "*" in (x_relation, y_relation)),
        "type": x.type == y.type,
        "label": x.label == y.label,
        "any": True,
    }
    if not allowed[settings.match] or (settings.same_tag and mx and my and mx.pos != my.pos):
        return 0.0
    if not mx and not my:
        return lexical(x.head, y.head)
    return composed((x.head, mx or my), (y.head, my or mx), settings)


def weighted_sigma(settings):
    return cache(lambda x, y: sigma(x, y, settings) * (settings.lexical_weight if x.kind == "word" else 1))


def whole_rule_fragments(tree, index):
    """The fragments of Collins and Duffy that have their root at this node, each with its number of rules."""
    node = tree.nodes[index]
    found = [((node.label,), 1)] if node.children else []
    for child in node.children:
        options = [(tree.nodes[child].label, 0), *whole_rule_fragments(tree, child)]
        found = [((*start, option), rules + more) for start, rules in found for option, more in options]
    return found
