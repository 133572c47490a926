"""The tree type. Nothing here recurses, so depth never meets Python's recursion limit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from dtk_core.base.errors import WrongType

Value = TypeVar("Value")


class Tree:
    """An immutable, hashable node. A child is another `Tree` or a word."""

    __slots__ = ("_hash", "children", "label", "width")
    label: str
    children: tuple[Tree | str, ...]
    width: int
    """How many words the node covers."""
    _hash: int

    def __init__(self, label: str, children: Iterable[Tree | str]) -> None:
        children = tuple(children)
        if not children:
            raise ValueError(f"the node {label!r} needs at least one child")
        assign = object.__setattr__
        assign(self, "label", label)
        assign(self, "children", children)
        try:
            assign(self, "width", sum(map(width_of, children)))
        except AttributeError:
            stranger = next(child for child in children if not isinstance(child, Tree | str))
            raise WrongType.of(stranger, "a Tree or a word as a child (Tree.from_nltk converts nltk's)") from None
        assign(self, "_hash", hash((label, children)))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Tree cannot be changed; build a new one")

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        return self is other or (self._hash == other._hash and self._flattened() == other._flattened())

    def __reduce__(self) -> tuple[Any, ...]:
        return _unflatten, (self._flattened(),)

    def __str__(self) -> str:
        return self.fold(escape_brackets, lambda node, parts: f"({escape_brackets(node.label)} {' '.join(parts)})")

    def __repr__(self) -> str:
        return f"<Tree {self}>"

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(part for part in self.walk() if isinstance(part, str))

    @property
    def is_preterminal(self) -> bool:
        """Whether the node is a tag: it stands over one word and nothing else."""
        return len(self.children) == 1 and isinstance(self.children[0], str)

    @property
    def child_labels(self) -> tuple[str, ...]:
        return tuple(map(label_of, self.children))

    @property
    def size(self) -> int:
        """How many nodes there are, words included."""
        return sum(1 for _ in self.walk())

    @property
    def depth(self) -> int:
        """Edges on the longest path down to a word."""
        return self.fold(lambda word: 0, lambda node, depths: 1 + max(depths))

    def walk(self) -> Iterator[Tree | str]:
        """Nodes and words in reading order, parents first."""
        pending: list[Tree | str] = [self]
        while pending:
            part = pending.pop()
            yield part
            if isinstance(part, Tree):
                pending.extend(reversed(part.children))

    def nodes(self) -> Iterator[Tree]:
        """`walk` without the words."""
        return (part for part in self.walk() if isinstance(part, Tree))

    def spans(self) -> Iterator[Span]:
        """`nodes`, each with the words it covers."""
        position = 0
        for part in self.walk():
            if isinstance(part, Tree):
                yield Span(part, position, position + part.width)
            else:
                position += 1

    def fold(self, on_word: Callable[[str], Value], on_node: Callable[[Tree, list[Value]], Value]) -> Value:
        """Compute bottom-up and left to right: `on_node` gets each node with its children's values."""
        open_nodes: list[tuple[Tree, list[Value]]] = [(self, [])]
        while True:
            node, values = open_nodes[-1]
            if len(values) < len(node.children):
                child = node.children[len(values)]
                if isinstance(child, Tree):
                    open_nodes.append((child, []))
                else:
                    values.append(on_word(child))
                continue
            open_nodes.pop()
            value = on_node(node, values)
            if not open_nodes:
                return value
            open_nodes[-1][1].append(value)

    def with_words(self, words: Iterable[str]) -> Tree:
        """The same structure over other words."""
        replacements = list(words)
        if len(replacements) != self.width:
            raise ValueError(f"the tree has {self.width} words, not {len(replacements)}")
        remaining = iter(replacements)
        rebuilt: Any = self.fold(lambda word: next(remaining), lambda node, parts: Tree(node.label, parts))  # type: ignore[arg-type]
        return rebuilt

    def to_nltk(self) -> Any:
        import nltk

        return self.fold(lambda word: word, lambda node, parts: nltk.Tree(node.label, parts))

    @staticmethod
    def from_nltk(tree: Any) -> Tree:
        if not hasattr(tree, "leaves"):
            raise WrongType.of(tree, "an nltk tree")
        flat: list[tuple[str, int]] = []
        pending = [tree]
        while pending:
            part = pending.pop()
            if not isinstance(part, list):
                flat.append((str(part), 0))
            else:
                flat.append((str(part.label()), len(part)))  # type: ignore[attr-defined]
                pending.extend(reversed(part))
        return _unflatten(flat)

    def _flattened(self) -> list[tuple[str, int]]:
        return [(part, 0) if isinstance(part, str) else (part.label, len(part.children)) for part in self.walk()]


class Span(NamedTuple):
    """A node over the words from `start` up to, and not including, `end`."""

    node: Tree
    start: int
    end: int


def side_by_side(trees: Iterable[Tree]) -> tuple[Span, ...]:
    """Each tree over the words that follow the last one's."""
    spans: list[Span] = []
    for tree in trees:
        start = spans[-1].end if spans else 0
        spans.append(Span(tree, start, start + tree.width))
    return tuple(spans)


def label_of(part: Tree | str) -> str:
    return part if isinstance(part, str) else part.label


def width_of(part: Tree | str) -> int:
    return 1 if isinstance(part, str) else part.width


def shown_brackets(text: str) -> str:
    """For people to read: the reverse of `escape_brackets`."""
    return text.replace("-LRB-", "(").replace("-RRB-", ")")


def escape_brackets(text: str) -> str:
    """The Penn Treebank's spelling of round brackets inside a word or label."""
    return text.replace("(", "-LRB-").replace(")", "-RRB-")


def _unflatten(flat: list[tuple[str, int]]) -> Tree:
    built: list[Tree | str] = []
    for text, arity in reversed(flat):
        built.append(Tree(text, [built.pop() for _ in range(arity)]) if arity else text)
    (root,) = built
    if isinstance(root, str):
        raise ValueError(f"{root!r} is a word, not a tree")
    return root
