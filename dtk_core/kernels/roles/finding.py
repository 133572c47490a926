"""Who does what to whom, read off a sentence's arcs: its own, or those derived from its phrases.

A passive, a relative clause or a cleft gives the same roles as the plain active sentence, though its tree differs. The
rules go by the relations of Universal Dependencies, so they hold in any language that is annotated with those.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from dtk_core.kernels.marked import Arcs, MarkedTree, Word
from dtk_core.kernels.markup import arcs_of
from dtk_core.kernels.roles.conventions import as_universal, universal_relation
from dtk_core.kernels.roles.negation import negators
from dtk_core.language.labels import is_textbook_label
from dtk_core.trees.dependencies.tokens import ROOT, dependents, heads_of, top_down

AGENT, PATIENT, RECIPIENT, OWNER, OBLIQUE = "agent", "patient", "to", "of", "oblique"
_RELATIVES = frozenset({"that", "which", "who", "whom"})
_SAME_ROLE = {"into": RECIPIENT, "onto": RECIPIENT, "towards": RECIPIENT, "toward": RECIPIENT, "upon": "on"}
_OF_PREDICATES = ("nsubj", "csubj", "obj", "iobj", "cop", "aux", "ccomp")


class Role(NamedTuple):
    """`filler` is the `name` of `head`: dog is the agent of bite. Other names are prepositions and conjunctions."""

    head: Word
    name: str
    filler: Word

    def __str__(self) -> str:
        return f"{self.head.lemma} –{self.name}→ {self.filler.lemma}"


class Event(NamedTuple):
    """A verb with those who take part. `depth` counts the clauses that it stands inside."""

    verb: Word
    roles: tuple[Role, ...]
    depth: int


class Negation(NamedTuple):
    negator: Word
    negated: Word
    """A verb, whether the negator stands with it or with one of its participants; or else the negator's own head."""


class Reading(NamedTuple):
    arcs: Arcs
    events: tuple[Event, ...]
    """Main clauses first."""
    other_roles: tuple[Role, ...]
    """What hangs on a noun, and one clause's link to another."""
    negations: tuple[Negation, ...]


def roles(tree: MarkedTree) -> list[Role]:
    reading = read_roles(tree)
    return [*(role for event in reading.events for role in event.roles), *reading.other_roles]


@lru_cache(maxsize=512)
def read_roles(tree: MarkedTree) -> Reading:
    return _RoleFinder(as_universal(arcs_of(tree))).read()


class _RoleFinder:
    def __init__(self, arcs: Arcs) -> None:
        self.arcs, self.tokens, self.words = arcs, arcs.tokens, arcs.words
        self.below = dependents(heads_of(arcs.tokens))
        self.relations = [universal_relation(token.relation) for token in arcs.tokens]
        self.subjects: dict[int, list[int]] = {}
        self.objects: dict[int, list[int]] = {}
        self.taken: set[int] = set()

    def read(self) -> Reading:
        """Heads come first, so each verb finds the subject that it shares with another ready."""
        events: dict[int, Event] = {}
        others: list[Role] = []
        depths = {ROOT: 0}
        for place in top_down(heads_of(self.tokens)):
            head = self.tokens[place].head
            beside = self.relations[place] in ("conj", "parataxis") and head in self.subjects
            depths[place] = depths[head] - beside
            if self._is_predicate(place):
                events[place] = self._event(place, max(depths[place], 0))
                depths[place] += 1
            others.extend(self._other_roles(place))
        negations = (self._negation(place, events) for place in negators(self.arcs))
        in_order = sorted(events.values(), key=lambda event: event.depth)
        return Reading(self.arcs, tuple(in_order), tuple(others), tuple(negations))

    def _negation(self, negator: int, events: dict[int, Event]) -> Negation:
        """In “no cat bit” the biting is negated, and in “a cat with no tail bit” only the tail."""
        place = negator
        while place not in events and self.tokens[place].head != ROOT:
            if self._base(place) in ("nmod", "amod", "appos") and place not in self.taken and place != negator:
                break
            place = self.tokens[place].head
        return Negation(self.words[negator], events[place].verb if place in events else self.words[place])

    def _is_predicate(self, place: int) -> bool:
        is_cleft = any(self.words[word].lemma == "it" for word in self._with(place, "expl"))
        if self._with(place, *_OF_PREDICATES):
            return not (is_cleft and (self.words[place].lemma == "be" or self.words[place].pos == "n"))
        is_verb = self.words[place].pos == "v" and self.tokens[place].tag != "PUNCT"
        return is_verb and self._base(place) not in ("aux", "cop", "amod", "case", "compound", "det")

    def _event(self, verb: int, depth: int) -> Event:
        subjects = [self._antecedent(word, verb) for word in self._with(verb, "nsubj", "csubj")]
        objects = [self._antecedent(word, verb) for word in self._with(verb, "obj")]
        noun = self.tokens[verb].head
        if not subjects:
            subjects = self._understood_subjects(verb)
        elif self._is_relative_clause(verb) and not objects and noun not in subjects and not self._opens(verb):
            objects = [noun]
        self.subjects[verb], self.objects[verb] = subjects, objects + self._with(verb, "iobj")

        passive, copulas = self._is_passive(verb), self._with(verb, "cop")
        found = [(RECIPIENT if objects else PATIENT, word) for word in subjects] if passive else []
        found += [] if passive else [(AGENT, word) for word in subjects]
        if copulas:
            found.append((self._preposition(verb, ("case",)) or PATIENT, verb))
        elif self.words[verb].lemma == "be":
            objects = objects + [word for word in self._with(verb, "xcomp") if self.words[word].pos == "j"]
        found += [(PATIENT, word) for word in objects]
        found += [(RECIPIENT if objects else PATIENT, word) for word in self._with(verb, "iobj")]
        found += [(self._oblique(word, passive), self._antecedent(word, verb)) for word in self._obliques(verb)]
        found.sort(key=lambda role: (role[0] != AGENT, role[0] != PATIENT, role[0] != RECIPIENT))

        action = self.words[copulas[0] if copulas else verb]
        fillers = ((name, each) for name, word in found for each in (word, *self._conjuncts(word)))
        own = dict.fromkeys(Role(action, name, self.words[word]) for name, word in fillers)
        return Event(action, tuple(role for role in own if role.filler != action), depth)

    def _understood_subjects(self, verb: int) -> list[int]:
        head, relation = self.tokens[verb].head, self._base(verb)
        if relation == "acl" or self._is_relative_clause(verb):
            return [head] if head != ROOT else []
        if relation == "xcomp" and self.objects.get(head):
            return self.objects[head][-1:]
        return self.subjects.get(head, []) if relation in ("xcomp", "conj", "advcl") else []

    def _is_passive(self, verb: int) -> bool:
        token = self.tokens[verb]
        if token.has("Voice=Pass") or any(self.relations[w].endswith((":pass", ":agent")) for w in self.below[verb]):
            return True
        if self._with(verb, "aux", "nsubj"):
            return False
        participle = token.fine_tag == "VBN" or (token.has("VerbForm=Part") and token.has("Tense=Past"))
        if self.relations[verb] == "conj":
            return participle and any(self.relations[word] == "aux:pass" for word in self.below[token.head])
        if is_textbook_label(token.fine_tag) and self._base(verb) == "acl":
            participle = any(self._preposition(word) == "by" for word in self._with(verb, "obl"))
        return participle and not self._with(verb, "obj")

    def _obliques(self, verb: int) -> list[int]:
        found = self._with(verb, "obl") + (self._with(verb, "nmod") if self.words[verb].pos == "v" else [])
        if self.arcs.derived:
            # Parsers often hang these on the wrong noun, so all but "of" phrases go to the verb.
            nouns = self._with(verb, "obj", "iobj") + found
            for noun in nouns:
                attached = [word for word in self._with(noun, "nmod") if self._preposition(word)]
                nouns += attached
                found += [word for word in attached if self._preposition(word) != OWNER]
        self.taken.update(found)
        return sorted(found)

    def _oblique(self, word: int, passive: bool) -> str:
        name = self._preposition(word)
        if self.relations[word] == "obl:agent" or (passive and name == "by"):
            return AGENT
        return name or (RECIPIENT if self.tokens[word].has("Case=Dat") else OBLIQUE)

    def _other_roles(self, place: int) -> Iterator[Role]:
        for word in self._with(place, "nmod", "obl", "advcl"):
            name = OWNER if self.relations[word] == "nmod:poss" else self._preposition(word)
            if name and word not in self.taken:
                yield Role(self.words[place], name, self.words[word])

    def _preposition(self, word: int, relations: tuple[str, ...] = ("case", "mark")) -> str:
        kind, _, folded = self.tokens[word].relation.partition("_")
        openers = [self.words[one].lemma for one in self._with(word, *relations)]
        name = folded if kind == "prep" and folded else openers[0] if openers else ""
        return _SAME_ROLE.get(name, name)

    def _antecedent(self, word: int, verb: int) -> int:
        return self.tokens[verb].head if self._is_relative_clause(verb) and self._is_relative(word) else word

    def _is_relative_clause(self, verb: int) -> bool:
        return self.relations[verb].endswith(":relcl") or (self._base(verb) == "acl" and self._opens(verb))

    def _opens(self, verb: int) -> bool:
        """Whether a relative word has a place of its own in the clause."""
        own = self._with(verb, "nsubj", "obj", "iobj", "obl", "advmod")
        return any(self._is_relative(word) or self.tokens[word].fine_tag == "WRB" for word in own)

    def _is_relative(self, word: int) -> bool:
        return self.words[word].lemma in _RELATIVES or "Rel" in self.tokens[word].features.partition("PronType=")[2]

    def _conjuncts(self, word: int) -> list[int]:
        """ClearNLP hangs each from the one before."""
        found = [word]
        for each in found:
            found += [other for other in self._with(each, "conj") if not self._is_predicate(other)]
        return found[1:]

    def _with(self, place: int, *relations: str) -> list[int]:
        return [word for word in self.below[place] if self._base(word) in relations]

    def _base(self, place: int) -> str:
        return self.relations[place].partition(":")[0]
