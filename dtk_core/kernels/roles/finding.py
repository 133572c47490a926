"""Who does what to whom, read off a marked-up tree by a few rules for English.

A passive, a relative clause or a cleft gives the same roles as the plain active sentence, though its tree differs.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from dtk_core.kernels.head_rules import CLAUSES, PREPOSITIONAL, VERBS, category
from dtk_core.kernels.marked import MarkedTree, Word

AGENT, PATIENT, RECIPIENT, OWNER = "agent", "patient", "to", "of"
_CLAUSES = frozenset(CLAUSES.split())
_VERBS = frozenset(VERBS.split())
_NOUN_PHRASES = frozenset({"NP", "WHNP"})
_RELATIVES = frozenset({"that", "which", "who", "whom"})
_SAME_ROLE = {"into": RECIPIENT, "onto": RECIPIENT, "towards": RECIPIENT, "toward": RECIPIENT, "upon": "on"}


class Role(NamedTuple):
    """`filler` is the `name` of `head`: dog is the agent of bite. Other names are prepositions and conjunctions."""

    head: Word
    name: str
    filler: Word

    def __str__(self) -> str:
        return f"{self.head.lemma} –{self.name}→ {self.filler.lemma}"


class _Setting(NamedTuple):
    """What a clause or verb phrase is handed from above."""

    subject: Word | None = None
    displaced: Word | None = None
    """The noun of a relative clause: it fills the subject's place, or else the object's."""
    auxiliary: str = ""


class _Governor(NamedTuple):
    head: Word
    passive: bool = False


def roles(tree: MarkedTree) -> list[Role]:
    return list(dict.fromkeys(role for role in _RoleFinder(tree).find() if role.head != role.filler))


class _RoleFinder:
    def __init__(self, tree: MarkedTree) -> None:
        self.nodes = tree.nodes
        self.labels = [category(node.label) for node in tree.nodes]
        self.settings: dict[int, _Setting] = {}
        self.governors: dict[int, _Governor] = {}
        """The verb above a noun phrase or a prepositional phrase."""

    def find(self) -> Iterator[Role]:
        """Parents come first, so each phrase finds its setting ready."""
        for index, node in enumerate(self.nodes):
            if node.kind != "phrase" or node.head is None:
                continue
            label, setting = self.labels[index], self.settings.get(index, _Setting())
            if label == "VP":
                yield from self._verb_phrase(index, node.head, setting)
            elif label in _CLAUSES:
                yield from self._clause(index, node.head, setting)
            elif label in _NOUN_PHRASES:
                yield from self._noun_phrase(index, node.head)
            yield from self._attachments(index, node.head)

    def _clause(self, index: int, head: Word, setting: _Setting) -> Iterator[Role]:
        own = self._words(index, _NOUN_PHRASES - {"WHNP"})
        if own and not (own[-1].lemma in _RELATIVES and setting.displaced):
            setting = setting._replace(subject=own[-1])
        elif not setting.displaced and (asked := self._words(index, {"WHNP"})):
            setting = setting._replace(displaced=asked[0])
        if verbs := self._words(index, _VERBS):
            setting = setting._replace(auxiliary=verbs[-1].lemma)
        below = self._children(index, _CLAUSES | {"VP"})
        self.settings.update(dict.fromkeys(below, setting))
        if not below and setting.subject:
            yield Role(head, AGENT, setting.subject)

    def _verb_phrase(self, index: int, verb: Word, setting: _Setting) -> Iterator[Role]:
        verbs = self._children(index, _VERBS)
        if below := self._children(index, {"VP"}):
            auxiliary = self._word(verbs[-1]).lemma if verbs else setting.auxiliary
            self.settings.update(dict.fromkeys(below, setting._replace(auxiliary=auxiliary)))
            return
        tag = self.labels[verbs[0]] if verbs else ""
        passive = tag in ("VBN", "VBD") and setting.auxiliary in ("be", "get")
        subject, objects = setting.subject or setting.displaced, self._words(index, {"NP"})
        if setting.subject and setting.displaced and not objects:
            objects = [setting.displaced]
        if passive and subject:
            objects.insert(0, subject)
        elif subject and not (verb.lemma == "be" and subject.lemma in ("it", "there")):
            yield Role(verb, AGENT, subject)
        for name, word in zip((PATIENT, RECIPIENT), reversed(objects[:2]), strict=False):
            yield Role(verb, name, word)
        understood = objects[-1] if objects else subject
        for clause in self._children(index, _CLAUSES):
            cleft = verb.lemma == "be" and objects and self.labels[clause] == "SBAR"
            self.settings[clause] = _Setting(displaced=understood) if cleft else _Setting(understood)
        self.governors[index] = _Governor(verb, passive)

    def _noun_phrase(self, index: int, noun: Word) -> Iterator[Role]:
        for child in self._children(index, {"NP"}):
            if self._children(child, {"POS"}):
                yield Role(noun, OWNER, self._word(child))
        for child in self._children(index, {"SBAR"}):
            self.settings[child] = _Setting(displaced=noun)
        for child in self._children(index, {"VP"}):
            self.settings[child] = _Setting(noun, auxiliary="be")

    def _attachments(self, index: int, head: Word) -> Iterator[Role]:
        """Prepositional phrases, and clauses such as "because …", go by the word that opens them.

        Parsers often hang these on the wrong noun, so all but "of" phrases go to the verb above, where there is one.
        """
        governor = self.governors.get(index)
        if governor:
            self.governors.update(dict.fromkeys(self._children(index, PREPOSITIONAL | {"NP"}), governor))
        for child in self._children(index, PREPOSITIONAL | {"SBAR"}):
            openers = self._words(child, {"IN", "TO", "WHADVP"})
            if not openers or (name := openers[-1].lemma) in _RELATIVES:
                continue
            owner, passive = governor if governor and name != OWNER else _Governor(head)
            yield Role(owner, AGENT if passive and name == "by" else _SAME_ROLE.get(name, name), self._word(child))

    def _children(self, index: int, labels: frozenset[str] | set[str]) -> list[int]:
        children = self.nodes[index].children
        return [child for child in children if self.nodes[child].kind != "word" and self.labels[child] in labels]

    def _words(self, index: int, labels: frozenset[str] | set[str]) -> list[Word]:
        return [self._word(child) for child in self._children(index, labels)]

    def _word(self, index: int) -> Word:
        return self.nodes[index].head or Word(self.nodes[index].label, "")
