"""Takes a treebank's extras off a tree: the wrapper at its root, traces, the editors' notes, and function tags."""

import re
from dataclasses import dataclass
from functools import lru_cache
from operator import add

from dtk_core.base.wording import counted
from dtk_core.trees.tree import Tree

WRAPPERS = frozenset({"ROOT", "TOP", "VROOT", "S1", "Root", "root"})
TRACE_TAG = "-NONE-"
_NOTES = frozenset({"ID", "CODE", "METADATA"})
_FUNCTIONS = "ADV|BNF|CLF|CLR|DIR|DTV|EXT|HLN|LGS|LOC|MNR|NOM|OBJ|PRD|PRP|PUT|SBJ|TMP|TPC|TTL|VOC"
_KNOWN_SUFFIX = re.compile(rf"{_FUNCTIONS}|\d+", re.IGNORECASE)
_ANY_SUFFIX = re.compile(r"(?!BAR$)[A-Z0-9][A-Z0-9_]*")

_PHRASE = re.compile(r"(?:WH?)?(?:[NVPCIDTQA]|ADJ|ADV|Adj|Adv)P|S|SBAR|[A-Za-z]+['’′]")
_TRACE = re.compile(r"\*(?:T|ICH|EXP|RNR|PPA|NOT|U|\?|PRO|pro|OP|CL|con|exp|arb|0)\*(?:[-=]\d+)*|\*-\d+")
_FEATURES = re.compile(r"(?<=\w)\[(?:\]|[-+]\w.*\]|.*=.*\])")


@dataclass(frozen=True)
class Cleaning:
    """How much was removed."""

    wrappers: int = 0
    traces: int = 0
    function_tags: int = 0
    notes: int = 0

    def __add__(self, other: "Cleaning") -> "Cleaning":
        return Cleaning(*map(add, self._counts, other._counts))

    def __bool__(self) -> bool:
        return any(self._counts)

    @property
    def _counts(self) -> tuple[int, ...]:
        return self.wrappers, self.traces, self.function_tags, self.notes

    def __str__(self) -> str:
        counts = zip(self._counts, ("root wrapper", "trace", "function tag", "ID or CODE node"), strict=True)
        removed = [counted(count, name) for count, name in counts if count]
        return f"cleaning removed {', '.join(removed) or 'nothing'}"


def clean_tree(tree: Tree) -> tuple[Tree | None, Cleaning]:
    """The cleaned tree, or None if it held only traces and notes. Cleaning it again changes nothing."""
    wrappers = traces = function_tags = notes = 0
    beside_sentence = {id(child) for child in tree.children} if tree.label in WRAPPERS else set()

    def rebuild(node: Tree, parts: list[Tree | str | None]) -> Tree | None:
        nonlocal traces, function_tags, notes
        word = parts[0] if len(parts) == 1 and isinstance(parts[0], str) else ""
        if node.label in _NOTES and (
            id(node) in beside_sentence or (node.label == "CODE" and word.startswith(("<", "{")))
        ):
            notes += 1
            return None
        if word and (node.label == TRACE_TAG or (word[0] in "*0" and _is_bare_trace(node.label, word))):
            traces += 1
            return None
        if node.label.isalpha() and tuple(parts) == node.children:
            return node
        kept = tuple(part for part in parts if part is not None)
        if not kept:
            return None
        label = bare_label(node.label, node.is_preterminal)
        function_tags += label != node.label
        return node if label == node.label and kept == node.children else Tree(label, kept)

    def keep(word: str) -> Tree | str | None:
        nonlocal traces
        if word[0] == "*" and _TRACE.fullmatch(word):
            traces += 1
            return None
        return word

    cleaned = tree.fold(keep, rebuild)
    assert not isinstance(cleaned, str)
    while cleaned and cleaned.label in WRAPPERS and len(cleaned.children) == 1:
        (only,) = cleaned.children
        if isinstance(only, str):
            break
        cleaned = only
        wrappers += 1
    return cleaned, Cleaning(wrappers, traces, function_tags, notes)


def is_phrase_label(label: str) -> bool:
    return bool(_PHRASE.fullmatch(bare_label(label)))


def _is_bare_trace(label: str, word: str) -> bool:
    """In the Penn historical treebanks: (NP-SBJ *), (C 0) and (WNP-1 0), but not (SYM *) or (CD 0)."""
    if word == "0":
        return bool(re.fullmatch(r"C|W[A-Z]+P(?:-.+)?", label))
    return is_phrase_label(label) and bool(re.fullmatch(r"\*(?:\w+\*)?(?:-\d+)?", word))


@lru_cache(maxsize=4096)
def bare_label(label: str, is_tag: bool = False) -> str:
    """NP-SBJ-1, NP=2 and NP[NUM='sg'] give NP. Hyphens that belong to the name stay: -LRB-, N-bar, v-fin."""
    label = _FEATURES.sub("", label)
    base, *suffixes = re.split("[-=]", label)
    # Over one word, only a phrase label such as NP can carry a function; anything else there is a tag set's own name.
    if not base or (is_tag and not base.endswith("P")):
        return label
    if all(_KNOWN_SUFFIX.fullmatch(suffix) or (not is_tag and _ANY_SUFFIX.fullmatch(suffix)) for suffix in suffixes):
        return base
    return label
