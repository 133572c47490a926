"""What a question asks with and what it asks about: "which" and "river" in "Which river flows through Cairo?"."""

from __future__ import annotations

from typing import NamedTuple

from dtk_core.kernels.marked import MarkedTree, Word
from dtk_core.language.labels import penn_label

_WH_WORDS = frozenset({"what", "which", "who", "whom", "whose", "where", "when", "why", "how"})
_NEED_NO_NOUN = frozenset({"who", "whom", "where", "when", "why"})
_VAGUE_NOUNS = frozenset({"name", "kind", "type", "sort", "part", "one", "group", "form", "breed", "species", "brand"})


class Focus(NamedTuple):
    asker: Word
    """The wh-word, or else the first word."""
    head: Word | None
    """The noun asked about, or the word after "how"."""
    shape: str
    """How the two stand to each other."""


def focus_of(tree: MarkedTree) -> Focus:
    words = tree.lexicals
    asker = next((word for word in words if word.lemma in _WH_WORDS), words[0])
    after = words[asker.position + 1 :]
    if asker.lemma in _NEED_NO_NOUN or not after:
        return Focus(asker, None, "alone")
    if asker.lemma == "how":
        return Focus(asker, after[0], after[0].pos)
    tags = {node.head.position: penn_label(node.label) for node in tree.nodes if node.kind == "tag" and node.head}
    direct = after[0].pos not in ("v", "m") or tags.get(after[0].position) in ("VBN", "VBG")
    head = _first_head_noun(after, tags, past_owners=not direct)
    if head is None:
        return Focus(asker, None, "alone")
    rest = words[head.position + 1 :]
    if head.lemma in _VAGUE_NOUNS and rest and rest[0].lemma in ("of", "for"):
        head = _first_head_noun(rest, tags, past_owners=True) or head
    link = "direct" if direct else after[0].lemma if after[0].lemma in ("be", "do") else "verb"
    return Focus(asker, head, link + ("" if any(word.lemma.isalnum() for word in rest) else " last"))


def _first_head_noun(words: list[Word], tags: dict[int, str], past_owners: bool) -> Word | None:
    """The last noun of the first run of nouns. In "Peru's capital" that is Peru, unless owners are passed over."""
    head = None
    for word, following in zip(words, [*words[1:], None], strict=True):
        tag = tags.get(word.position, "")
        if word.pos == "n":
            head = word
        elif tag == "POS" and past_owners:
            head = None
        elif head and not (word.pos in ("j", "c") and following and following.pos == "n"):
            break
    return head
