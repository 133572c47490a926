"""In words: who did what in a sentence, and what a second one kept, swapped or replaced. Words go by their lemmas."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from dtk_core.kernels.marked import MarkedTree, Word
from dtk_core.kernels.markup import as_marked
from dtk_core.kernels.roles.conventions import universal_relation
from dtk_core.kernels.roles.finding import AGENT, PATIENT, RECIPIENT, Reading, read_roles
from dtk_core.trees.given import TreeLike

KINDS = ("swapped", "moved", "negated", "replaced", "dropped", "added", "kept")
SWAPPED, MOVED, NEGATED, REPLACED, DROPPED, ADDED, KEPT = KINDS
_DESCRIBING = ("amod", "compound", "nummod", "nmod:poss", "flat")
_LISTED = 4
_AND = " … "


class Frame(NamedTuple):
    verb: str
    negator: str
    parts: tuple[tuple[str, str], ...]
    """Each role's name with its word."""

    def __str__(self) -> str:
        parts = ", ".join(map(" ".join, self.parts))
        is_adverb = self.negator in ("", "not", "never")
        verb = f"{self.negator} {self.verb}" if is_adverb else f"{self.verb} (negated by “{self.negator}”)"
        return f"{verb}{': ' * bool(parts)}{parts}".strip()


class Change(NamedTuple):
    kind: str
    text: str


def who_did_what(tree: TreeLike | MarkedTree) -> list[Frame]:
    """One for each verb, main clauses first. Each prints as `bite: agent dog, patient man`."""
    reading = read_roles(as_marked(tree))
    frames = []
    for verb, roles, _ in reading.events:
        names = {RECIPIENT: "recipient"} | ({AGENT: "subject", PATIENT: "predicate"} if verb.lemma == "be" else {})
        lemmas = [role.filler.lemma for role in roles]
        parts = (
            (names.get(name, name), _described(word, reading) if lemmas.count(word.lemma) > 1 else word.lemma)
            for _, name, word in roles
        )
        frames.append(Frame(verb.lemma, _negators(verb, reading), tuple(dict.fromkeys(parts))))
    return frames


def role_changes(a: TreeLike | MarkedTree, b: TreeLike | MarkedTree) -> list[Change]:
    """From A to B, in the order of `KINDS`. Verbs are paired off, those with most in common first."""
    a, b = as_marked(a), as_marked(b)
    left, right = dict(enumerate(who_did_what(a))), dict(enumerate(who_did_what(b)))
    changes, names_verbs = list(_other_negations(read_roles(a), read_roles(b))), max(len(left), len(right)) > 1
    for i, j in sorted(product(left, right), key=lambda pair: -_overlap(left[pair[0]], right[pair[1]])):
        if i in left and j in right:
            changes += _changes(left.pop(i), right.pop(j), names_verbs)
    for kind, side, frames in ((DROPPED, "A", left), (ADDED, "B", right)):
        changes += [Change(kind, f"“{frame}”") for frame in frames.values()]
        changes += [_negated(frame.verb, side, frame.negator) for frame in frames.values() if frame.negator]
    return sorted(dict.fromkeys(changes), key=lambda change: KINDS.index(change.kind))


def verdict(changes: list[Change]) -> dict[str, str]:
    """A phrase for each kind of change that there is."""
    found = {kind: [change.text for change in changes if change.kind == kind] for kind in KINDS}
    return {
        kind: ", ".join(texts[:_LISTED]) + f" and {len(texts) - _LISTED} more" * (len(texts) > _LISTED)
        for kind, texts in found.items()
        if texts
    }


def _described(word: Word, reading: Reading) -> str:
    tokens, words = reading.arcs.tokens, reading.arcs.words
    below = (place for place, token in enumerate(tokens) if token.head == word.position)
    own = (place for place in below if universal_relation(tokens[place].relation) in _DESCRIBING)
    return " ".join(words[place].lemma for place in sorted([word.position, *own]))


def _overlap(a: Frame, b: Frame) -> float:
    words = {word for _, word in a.parts} & {word for _, word in b.parts}
    return 2.5 * (a.verb == b.verb) + len(words) + 0.25 * len(set(a.parts) & set(b.parts))


def _negators(verb: Word, reading: Reading) -> str:
    """Some languages negate a verb by its own form. “Neither … nor” is one negation."""
    own = sorted((each.negator for each in reading.negations if each.negated == verb), key=lambda word: word.position)
    names = ["not" if word == verb and verb.pos == "v" else word.lemma for word in own]
    return _AND.join(dict.fromkeys(name for name in names if name != "nor" or len(names) == 1))


def _negated(word: str, side: str, negator: str) -> Change:
    return Change(NEGATED, f"{word} in {side}" + f" (by “{negator}”)" * (negator not in ("not", word)))


def _other_negations(a: Reading, b: Reading) -> Iterator[Change]:
    """Those of words that are no verbs, as in “a cat with no tail”."""
    found = []
    for reading in (a, b):
        verbs = {event.verb for event in reading.events}
        found.append({one.negated.lemma: one.negator.lemma for one in reading.negations if one.negated not in verbs})
    for side, own, other in zip("AB", found, reversed(found), strict=True):
        yield from (_negated(word, side, negator) for word, negator in own.items() if word not in other)


def _changes(a: Frame, b: Frame, names_verbs: bool) -> Iterator[Change]:
    yield Change(KEPT, f"action {a.verb}") if a.verb == b.verb else Change(REPLACED, f"action {a.verb} → {b.verb}")
    in_a, in_b = (frame.negator.count(_AND) + bool(frame.negator) for frame in (a, b))
    if in_a != in_b:
        yield _negated(a.verb, "A", a.negator) if in_a > in_b else _negated(b.verb, "B", b.negator)
    for kind, text in _changed_parts(a, b):
        yield Change(kind, f"{text} ({b.verb if kind == ADDED else a.verb})" if names_verbs else text)


def _changed_parts(a: Frame, b: Frame) -> Iterator[Change]:
    yield from (Change(KEPT, " ".join(part)) for part in a.parts if part in b.parts)
    old, new = ([part for part in one.parts if part not in other.parts] for one, other in ((a, b), (b, a)))
    for (name, word), (other_name, other_word) in product(list(old), repeat=2):
        if {(name, other_word), (other_name, word)} <= set(new) and {(name, word), (other_name, other_word)} <= set(
            old
        ):
            yield Change(SWAPPED, f"{word} and {other_word} trade {_role(name)} and {_role(other_name)}")
            old = [part for part in old if part not in ((name, word), (other_name, other_word))]
            new = [part for part in new if part not in ((name, other_word), (other_name, word))]
    for same, kind in ((1, MOVED), (0, REPLACED)):
        for was, now in product(list(old), list(new)):
            if was in old and now in new and was[same] == now[same]:
                moved = f"{was[1]} from {_role(was[0])} to {_role(now[0])}"
                yield Change(kind, moved if same else f"{was[0]} {was[1]} → {now[1]}")
                old.remove(was)
                new.remove(now)
    yield from (Change(DROPPED, " ".join(part)) for part in old)
    yield from (Change(ADDED, " ".join(part)) for part in new)


def _role(name: str) -> str:
    return name if name in (AGENT, PATIENT, "recipient", "oblique", "subject", "predicate") else f"“{name}”"
