"""Takes a treebank's extras off a tree: the wrapper at its root, traces, and function tags."""

import re
from dataclasses import dataclass
from functools import lru_cache

from dtk_core.trees.tree import Tree

WRAPPERS = frozenset({"ROOT", "TOP", "VROOT", "S1", "Root", "root"})
TRACE_TAG = "-NONE-"
_FUNCTIONS = "ADV|BNF|CLF|CLR|DIR|DTV|EXT|HLN|LGS|LOC|MNR|NOM|OBJ|PRD|PRP|PUT|SBJ|TMP|TPC|TTL|VOC"
_KNOWN_SUFFIX = re.compile(rf"{_FUNCTIONS}|\d+", re.IGNORECASE)
_ANY_SUFFIX = re.compile(r"(?!BAR$)[A-Z0-9][A-Z0-9_]*")


@dataclass(frozen=True)
class Cleaning:
    """How much was removed."""

    wrappers: int = 0
    traces: int = 0
    function_tags: int = 0

    def __add__(self, other: "Cleaning") -> "Cleaning":
        return Cleaning(
            self.wrappers + other.wrappers, self.traces + other.traces, self.function_tags + other.function_tags
        )

    def __bool__(self) -> bool:
        return bool(self.wrappers or self.traces or self.function_tags)

    def __str__(self) -> str:
        counts = ((self.wrappers, "root wrapper"), (self.traces, "trace"), (self.function_tags, "function tag"))
        removed = [f"{count:,} {name}{'s' * (count != 1)}" for count, name in counts if count]
        return f"cleaning removed {', '.join(removed) or 'nothing'}"


def clean_tree(tree: Tree) -> tuple[Tree | None, Cleaning]:
    """The cleaned tree, or None if it held only traces. Cleaning it again changes nothing."""
    wrappers = traces = function_tags = 0

    def rebuild(node: Tree, parts: list[Tree | str | None]) -> Tree | None:
        nonlocal traces, function_tags
        if node.label.isalpha() and tuple(parts) == node.children:
            return node
        if node.label == TRACE_TAG and node.is_preterminal:
            traces += 1
            return None
        kept = tuple(part for part in parts if part is not None)
        if not kept:
            return None
        label = bare_label(node.label, node.is_preterminal)
        function_tags += label != node.label
        return node if label == node.label and kept == node.children else Tree(label, kept)

    def keep(word: str) -> Tree | str | None:
        return word

    cleaned = tree.fold(keep, rebuild)
    assert not isinstance(cleaned, str)
    while cleaned and cleaned.label in WRAPPERS and len(cleaned.children) == 1:
        (only,) = cleaned.children
        if isinstance(only, str):
            break
        cleaned = only
        wrappers += 1
    return cleaned, Cleaning(wrappers, traces, function_tags)


@lru_cache(maxsize=4096)
def bare_label(label: str, is_tag: bool = False) -> str:
    """NP-SBJ-1 and NP=2 give NP. Hyphens that belong to the name stay: -LRB-, N-bar, and tags like v-fin."""
    base, *suffixes = re.split("[-=]", label)
    # Over one word, only a phrase label such as NP can carry a function; anything else there is a tag set's own name.
    if not base or (is_tag and not base.endswith("P")):
        return label
    if all(_KNOWN_SUFFIX.fullmatch(suffix) or (not is_tag and _ANY_SUFFIX.fullmatch(suffix)) for suffix in suffixes):
        return base
    return label
