"""Looking inside a tree's vector: its fragments, its making node by node, and how well it answers questions.

Trees here are as the vector has them: see `Encoder.prepare`.
"""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.encoding.fragments import Probe, fragments, occurrences, probe
from dtk_core.encoding.space import Vectors
from dtk_core.trees.grammars.rule_parsing import parse_rules
from dtk_core.trees.reading import looks_like_tree, read_tree
from dtk_core.trees.tree import Tree, label_of

NODE_NUMBERS = Limit(2**25, "numbers to show node by node (nodes × vector size)")
FRAGMENT_CHARACTERS = Limit(4_000, "characters in a fragment")
ALTERNATIVES = Limit(12, "alternatives to ask about at once")
NOISE_DEVIATIONS = 2
"""The half-width of a noise band. About 95% of scores fall within it."""

_NO_FRAGMENT = "a fragment is a bracketed tree such as (NP DT (NN dog)), or a rule such as NP -> DT NN"
_RULE = re.compile(r"\s*+[^\s()\[]+?\s*+(?:→|->)")
_CHILDLESS = re.compile(r"(?<!^)\(\s*[^\s()]+\s*\)")


def read_fragment(text: str) -> Tree:
    """A fragment typed as `(NP DT (NN dog))`, as `(NP (DT) (NN dog))`, or as the rule `NP -> DT NN`."""
    first, *others = read_fragments(text)
    if others:
        raise InputError(f"this stands for {len(others) + 1} rules, and a fragment is one")
    return first


def read_fragments(text: str) -> list[Tree]:
    """As `read_fragment`, with one for each alternative of a rule such as `NP -> DT NN | 'I'`."""
    FRAGMENT_CHARACTERS.check(len(text))
    if _RULE.match(text):
        written = parse_rules(text)
        if written.errors or not written.rules:
            raise written.errors[0] if written.errors else InputError(_NO_FRAGMENT)
        ALTERNATIVES.check(len(written.rules))
        fragments = (
            Tree(rule.parent, [part for each in rule.symbols for part in each.text.split()]) for rule in written.rules
        )
        return list(dict.fromkeys(fragments))
    if not looks_like_tree(text) and not text.lstrip().startswith("("):
        raise InputError(_NO_FRAGMENT)
    # Spaces take the brackets' places, so that an error's column still points into the typed text.
    return [read_tree(_CHILDLESS.sub(lambda node: f" {node[0][1:-1]} ", text), clean=False)]


@dataclass(frozen=True)
class Answer:
    """What the vector says of a fragment, beside the truth."""

    fragment: Tree
    count: int
    probe: Probe

    @property
    def expected(self) -> float:
        return self.count * self.probe.weight

    @property
    def band(self) -> float:
        return NOISE_DEVIATIONS * self.probe.noise

    @property
    def is_readable(self) -> bool:
        """Whether the bands around “absent” and “present” are apart."""
        return max(self.count, 1) * self.probe.weight > 2 * self.band

    @property
    def reads_as_present(self) -> bool:
        return self.probe.score > self.probe.weight / 2


def ask(fragment: Tree, tree: Tree, encoded: EncodedTree) -> Answer:
    return Answer(fragment, occurrences(fragment, tree), probe(fragment, encoded))


def heaviest_fragments(tree: Tree, most: int, root: Tree | None = None) -> list[Tree]:
    """Distinct fragments, smallest and so heaviest first; with `root`, only those that start at that node."""
    found = dict.fromkeys(fragments(root or tree, most))
    wanted = [fragment for fragment in found if root is None or fragment_places(fragment, root)[:1] == [0]]
    return sorted(wanted, key=lambda fragment: fragment.size)[:most]


def fragment_places(fragment: Tree, tree: Tree) -> list[int]:
    """Where the fragment's first occurrence lies, as positions in `Tree.walk`; nothing where it is absent."""
    for place, node in enumerate(tree.walk()):
        if places := _laid_over(fragment, node, place):
            return places
    return []


def _laid_over(fragment: Tree, root: Tree | str, root_place: int) -> list[int]:
    places = [root_place]
    pending = [(fragment, root, root_place)]
    while pending:
        wanted, node, place = pending.pop()
        if isinstance(node, str) or (wanted.label, wanted.child_labels) != (node.label, node.child_labels):
            return []
        place += 1
        for wanted_child, child in zip(wanted.children, node.children, strict=True):
            places.append(place)
            if isinstance(wanted_child, Tree):
                pending.append((wanted_child, child, place))
            place += 1 if isinstance(child, str) else child.size
    return places


def near_misses(fragment: Tree, tree: Tree) -> Iterator[Tree]:
    """Fragments of the same size that the tree lacks: the children reversed, or another label on top."""
    labels = [*dict.fromkeys(node.label for node in tree.nodes()), f"not-{fragment.label}"]
    relabelled = (Tree(label, fragment.children) for label in labels)
    altered = itertools.chain([Tree(fragment.label, reversed(fragment.children))], relabelled)
    return (candidate for candidate in altered if not occurrences(candidate, tree))


class NodeStep(NamedTuple):
    """The making of SN(n) for one node. Each vector is cut to its first numbers."""

    node: Tree
    place: int
    """The node's position in `Tree.walk`."""
    head: Vectors
    children: tuple[Vectors, ...]
    """xᵢ = √λ (label(nᵢ) + SN(nᵢ))."""
    vector: Vectors
    total: Vectors
    """The sum of SN over this node and all before it."""
    fragment_count: int
    """How many fragments start at the node."""


def node_steps(tree: Tree, encoder: Encoder, shown: int) -> list[NodeStep]:
    """The nodes in the order of building, children first, with the first `shown` numbers of each vector."""
    places = [(place, part) for place, part in enumerate(tree.walk()) if isinstance(part, Tree)]
    NODE_NUMBERS.check(len(places) * encoder.d)
    vectors = dict(zip(tree.nodes(), encoder.node_vectors(tree)[:, :shown].copy(), strict=True))
    space, edge = encoder.space, np.float32(math.sqrt(encoder.lam))
    counts: dict[Tree | str, int] = {}
    steps: list[NodeStep] = []
    total = np.zeros(min(shown, encoder.d), np.float32)
    for place, node in sorted(places, key=lambda pair: (pair[0] + pair[1].size, -pair[0])):
        counts[node] = math.prod(1 + counts.get(child, 0) for child in node.children)
        below = [vectors[child] if isinstance(child, Tree) else np.zeros_like(total) for child in node.children]
        leaf = space.word if node.is_preterminal else space.label
        labels = [leaf(label_of(child))[:shown] for child in node.children]
        children = tuple(edge * (label + vector) for label, vector in zip(labels, below, strict=True))
        total = total + vectors[node]
        head = space.heads([node.label])[0, :shown].copy()
        steps.append(NodeStep(node, place, head, children, vectors[node], total, counts[node]))
    return steps


def with_other_seeds(encoder: Encoder, count: int) -> list[Encoder]:
    """The encoder itself first."""
    return [replace(encoder, seed=(encoder.seed + offset) % 2**32) for offset in range(count)]
