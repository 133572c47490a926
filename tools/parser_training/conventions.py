"""Rewrites GUM's trees where their conventions differ from those of the Penn Treebank's bracketing guidelines."""

from collections.abc import Callable

from dtk_core.trees.tree import Tree

Rewrite = Callable[[str, list[Tree]], list[Tree]]
"""Given a phrase's label and its rewritten children, what stands in the phrase's place."""

_NOUNS = ("NN", "NNS", "NNP", "NNPS")
_WH_TAGS = ("WDT", "WP", "WP$", "WRB")


def word(tag: str, text: str) -> Tree:
    return Tree(tag, [text])


def kids(node: Tree) -> list[Tree]:
    return [child for child in node.children if isinstance(child, Tree)]


def leaves(node: Tree) -> list[Tree]:
    return [part for part in node.nodes() if part.is_preterminal]


def is_flat(node: Tree) -> bool:
    return not node.is_preterminal and all(child.is_preterminal for child in kids(node))


def rewritten(tree: Tree, rewrite: Rewrite) -> Tree:
    """Bottom-up. The root stays one phrase, whatever the rewrite makes of it."""

    def visit(node: Tree, groups: list[list[Tree]]) -> list[Tree]:
        if node.is_preterminal:
            return [node]
        children = [child for group in groups for child in group]
        return rewrite(node.label, children) if children else []

    nodes = tree.fold(lambda text: list[Tree](), visit) or [tree]
    return nodes[0] if len(nodes) == 1 and not nodes[0].is_preterminal else Tree(tree.label, nodes)


def to_penn(tree: Tree, join_hyphens: bool = True) -> Tree:
    for rewrite in (_tag_to, _mark_wh_phrases, *([_join_hyphens] if join_hyphens else []), _flatten_nominals):
        tree = rewritten(tree, rewrite)
    return tree


def without_citations(tree: Tree) -> Tree:
    """Drops the encyclopedia's footnote marks, such as [19]."""

    def drop(label: str, children: list[Tree]) -> list[Tree]:
        node = Tree(label, children)
        is_mark = node.words[0] == "[" and node.words[-1] == "]" and node.words[1].isdigit()
        return [] if is_mark else [node]

    return rewritten(tree, drop)


def _tag_to(label: str, children: list[Tree]) -> list[Tree]:
    """Penn tags every "to" as TO."""
    is_to = [child.label == "IN" and child.words[0].lower() == "to" for child in children]
    return [Tree(label, [Tree("TO", c.children) if to else c for c, to in zip(children, is_to, strict=True)])]


def _mark_wh_phrases(label: str, children: list[Tree]) -> list[Tree]:
    """GUM calls a wh-phrase NP when it is the subject."""

    def marked(node: Tree) -> Tree:
        if node.label in ("NP", "PP") and any(leaf.label in _WH_TAGS for leaf in leaves(node)[:4]):
            return Tree("WH" + node.label, map(marked, kids(node)))
        return node

    return [Tree(label, map(marked, children) if label in ("SBAR", "SBARQ") else children)]


def _join_hyphens(label: str, children: list[Tree]) -> list[Tree]:
    """Penn keeps "well-known" as one word, and as an adjective where it modifies."""
    joined: list[Tree] = []
    pending = children[::-1]
    while pending:
        child = pending.pop()
        if child.label == "HYPH" and joined and pending and joined[-1].width == pending[-1].width == 1:
            left, right = leaves(joined.pop())[0], leaves(pending.pop())[0]
            modifies = label in ("ADJP", "NAC") or (bool(pending) and pending[-1].label.startswith(("NN", "JJ")))
            child = word(_compound_tag(left.label, right.label, label, modifies), f"{left.words[0]}-{right.words[0]}")
        joined.append(child)
    if label in ("NP", "NX"):
        joined = [_as_adjective(child) if child is not joined[-1] else child for child in joined]
    return [Tree(label, joined)]


def _compound_tag(left: str, right: str, parent: str, modifies: bool) -> str:
    if right.startswith("NNP") and parent != "ADJP":
        return right
    if modifies:
        return "JJ"
    if parent == "NP" and right not in (*_NOUNS, "CD", "JJ"):
        return "NNP" if left == "NNP" else "NN"
    return "RB" if parent == "ADVP" else right


def _as_adjective(node: Tree) -> Tree:
    is_compound = node.width == 1 and "-" in node.words[0] and node.label in ("ADJP", "NAC", "VP", "PP", "QP")
    return word("JJ", node.words[0]) if is_compound else node


def _flatten_nominals(label: str, children: list[Tree]) -> list[Tree]:
    """Penn leaves the nouns before a head noun flat, and never repeats a label over one span."""
    if [child.label for child in children] == [label]:
        return children
    if label != "NP":
        return [Tree(label, children)]
    flat: list[Tree] = []
    for position, child in enumerate(children):
        before_noun = any(later.label in _NOUNS for later in children[position + 1 : position + 3])
        is_modifier = child.label == "NP" and before_noun and child.child_labels[-1] != "POS"
        is_nominal = is_modifier or (child.label == "NX" and "CC" not in [sibling.label for sibling in children])
        flat.extend(kids(child) if is_nominal and is_flat(child) else [child])
    return [Tree(label, flat)]
