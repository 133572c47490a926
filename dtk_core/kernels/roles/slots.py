"""Which slot each word of a sentence fills."""

from __future__ import annotations

from typing import NamedTuple

from dtk_core.kernels.marked import Word
from dtk_core.kernels.roles.finding import AGENT, PATIENT, RECIPIENT, Reading
from dtk_core.trees.dependencies.tokens import ROOT, heads_of, top_down

SLOTS = ("action", "agent", "patient", "recipient", "oblique", "other")
ACTION, _, _, _, OBLIQUE, OTHER = SLOTS
_NAMED = {AGENT: "agent", PATIENT: "patient", RECIPIENT: "recipient"}
_FUNCTION_WORDS = frozenset({"det", "case", "mark", "aux", "auxpass", "cop", "cc", "punct", "expl"})


class Binding(NamedTuple):
    word: Word
    slot: str
    modifies: bool
    """Whether the word only describes the one that fills the slot."""
    depth: int


def slot_of(role_name: str) -> str:
    return _NAMED.get(role_name, OBLIQUE)


def bindings(reading: Reading) -> list[Binding]:
    """A word with roles in two clauses is bound twice. Any other content word takes the slot of its head."""
    tokens, words = reading.arcs.tokens, reading.arcs.words
    found: list[Binding] = []
    for event in reading.events:
        found.append(Binding(event.verb, ACTION, False, event.depth))
        found += [Binding(role.filler, slot_of(role.name), False, event.depth) for role in event.roles]
    own = {binding.word.position: binding for binding in reversed(found)}
    for place in top_down(heads_of(tokens)):
        if place not in own:
            head = tokens[place].head
            own[place] = (
                Binding(words[place], OTHER, False, 0)
                if head == ROOT
                else own[head]._replace(word=words[place], modifies=True)
            )
            if head == ROOT or not (tokens[place].base_relation in _FUNCTION_WORDS or tokens[place].tag == "PRON"):
                found.append(own[place])
    return list(dict.fromkeys(found))
