"""The kinds of error that a tree can have, and one error with the edit that repairs it."""

from dataclasses import dataclass
from enum import StrEnum


class ErrorKind(StrEnum):
    """The values are written to saved runs."""

    PP_ATTACHMENT = "pp_attachment"
    NP_ATTACHMENT = "np_attachment"
    CLAUSE_ATTACHMENT = "clause_attachment"
    MODIFIER_ATTACHMENT = "modifier_attachment"
    COORDINATION = "coordination"
    NP_INTERNAL = "np_internal"
    PUNCTUATION = "punctuation"
    MISSING_PHRASE = "missing_phrase"
    EXTRA_PHRASE = "extra_phrase"
    UNARY = "unary"
    LABEL = "label"
    HEAD = "head"
    RELATION = "relation"
    SUBTYPE = "subtype"
    TAG = "tag"
    WORDS = "words"
    OTHER = "other"

    @property
    def description(self) -> str:
        return _DESCRIPTIONS.get(self, self.replace("_", " ").capitalize())


_DESCRIPTIONS = {
    "pp_attachment": "PP attachment", "np_attachment": "NP attachment", "np_internal": "NP-internal structure",
    "subtype": "Subtype of a relation", "tag": "Part-of-speech tag", "words": "Wrong words",
}  # fmt: skip


@dataclass(frozen=True)
class Repair:
    kind: ErrorKind
    start: int
    end: int
    edit: str
    """What to do to the wrong tree, in words."""
    cost: int = 0
    """How many wrong or missing brackets this mends. In a dependency tree, 1 for an arc that LAS counts as wrong."""
    nodes: frozenset[tuple[str, int, int]] = frozenset()
    """The label and the words of each node that it adds, removes or changes."""
