"""Which child of a phrase is its head, and which its modifier.

The head rules are in the style of Collins (1999), changed so that heads carry meaning: the content verb wins over an
auxiliary, a preposition's object over the preposition, and a clause over the word that introduces it.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

VERBS = "VB VBD VBG VBN VBP VBZ"
NOUNS = "NN NNS NNP NNPS NX NML"
CLAUSES = "S SQ SINV SBAR SBARQ FRAG"
PREPOSITIONAL = frozenset({"PP", "WHPP"})
CONJUNCTIONS = frozenset({"CC", "CONJP"})
PUNCTUATION = frozenset({".", ",", ":", "``", "''", '"', "(", ")", "-LRB-", "-RRB-", "HYPH", "NFP", "-NONE-"})
EMPTY_OF_MEANING = PUNCTUATION | CONJUNCTIONS | {"DT", "PDT", "POS", "TO", "IN", "EX"}
AUXILIARIES = frozenset({*VERBS.split(), "MD"})
_DETERMINERS = frozenset({"the", "a", "an", "no", "every", "each", "some", "any"})
# By phrase: the first untagged word's category, and the later ones'.
_UNTAGGED = {
    "NP": ("NN", "NN"), "NML": ("NN", "NN"), "VP": ("VB", "NN"), "PP": ("IN", "NN"), "ADJP": ("JJ", "JJ"),
    "ADVP": ("RB", "RB"), "SBAR": ("IN", "X"),
}  # fmt: skip

# For each phrase: searches tried in turn, each from one side, for the first child with any of the labels.
_NOUN_PHRASE = f"right {NOUNS}; left NP WHNP; right $ ADJP; right CD QP; right JJ JJR JJS RB; right PRP WP WDT DT EX"
_WHOLE_SENTENCE = f"left {CLAUSES}; left VP; left NP"
_HEAD_SEARCHES = {
    "ADJP": "right JJ JJR JJS; left ADJP; right VBN VBG; right NN NNS; left QP $ CD; right ADVP RB RBR RBS; left NP",
    "ADVP": "right RB RBR RBS; left ADVP; right JJ JJR JJS; right IN RP; right NP NN CD",
    "CONJP": "right CC; right RB; right IN",
    "FRAG": f"left VP; left {CLAUSES}; left NP; left ADJP; left PP ADVP",
    "INTJ": "left UH INTJ",
    "LST": "right LS CD",
    "NAC": _NOUN_PHRASE,
    "NML": _NOUN_PHRASE,
    "NP": _NOUN_PHRASE,
    "NX": _NOUN_PHRASE,
    "PP": f"left NP WHNP; left {CLAUSES}; left PP; left ADJP ADVP VP UCP QP; right {NOUNS} CD; right IN TO",
    "PRN": f"left {CLAUSES} VP; left NP; left PP",
    "PRT": "right RP",
    "QP": "left $; right CD; right NNS NN",
    "ROOT": _WHOLE_SENTENCE,
    "RRC": "left VP; left NP; left ADJP; left ADVP; left PP",
    "S": f"left VP; left S SINV SQ SBARQ; left {VERBS}; right ADJP; left SBAR; left UCP; right NP",
    "SBAR": f"left S SQ SINV; left {CLAUSES}; left VP; left WHNP WHPP WHADVP WHADJP",
    "SBARQ": f"left SQ; left {CLAUSES}; left VP; left {VERBS}",
    "SINV": f"left VP; left {VERBS} MD; left S SINV; left ADJP; left NP",
    "SQ": f"left VP; left SQ; left {VERBS} MD",
    "TOP": _WHOLE_SENTENCE,
    "UCP": "",
    "VP": f"left VP; left {VERBS}; left MD; left ADJP JJ; left NN NNS NP",
    "WHADJP": "right JJ JJR ADJP; left WRB",
    "WHADVP": "right RB JJ ADVP; right WRB",
    "WHNP": f"right {NOUNS}; left WHNP NP; left WHADJP ADJP JJ; left WDT WP WP$",
    "WHPP": "left WHNP NP; left WHADVP SBAR; right IN TO",
    "X": "",
}
# Searches for the modifier run outwards from the head. Failing these, it is the nearest child that has a meaning.
_SUBJECT_FIRST = "left NP WHNP; left S SBAR; right NP"
_MODIFIER_SEARCHES = {
    "S": _SUBJECT_FIRST,
    "SQ": _SUBJECT_FIRST,
    "SINV": _SUBJECT_FIRST,
    "SBARQ": "left WHNP WHADVP WHADJP WHPP",
    "VP": f"right NP; right {CLAUSES} ADJP; right PP",
}
_OTHER_TAGS = "CD FW JJ JJR JJS LS PART PRP PRP$ RB RBR RBS RP SYM UH WDT WP WP$ WRB ADD AFX GW XX"
KNOWN_LABELS = frozenset({*_HEAD_SEARCHES, *NOUNS.split(), *_OTHER_TAGS.split(), *AUXILIARIES, *EMPTY_OF_MEANING})


class Choice(NamedTuple):
    child: int
    rule: str


def untagged_category(phrase: str, lemma: str, is_first: bool) -> str:
    """What a word with no tag above it most likely is, as in `[VP chased [NP the cat]]`."""
    if lemma in _DETERMINERS:
        return "DT"
    if not any(map(str.isalnum, lemma)):
        return "."
    if lemma in ("and", "or", "but"):
        return "CC"
    usual = _UNTAGGED.get(phrase)
    return usual[not is_first] if usual else "X"


@lru_cache(maxsize=16384)
def choose_head(phrase: str, children: tuple[str, ...]) -> Choice:
    """The head among children of these categories."""
    if len(children) == 1:
        return Choice(0, "the only child")
    choice = _search_head(phrase, children)
    first = _first_conjunct(children, choice.child)
    if first != choice.child or _next_conjunct(children, first) is not None:
        return Choice(first, "coordination: the first conjunct")
    return choice


@lru_cache(maxsize=16384)
def choose_modifier(phrase: str, children: tuple[str, ...], head: int) -> int | None:
    """The child that says most about the head, or None where the others are only determiners and the like."""
    conjunct = _next_conjunct(children, head)
    if conjunct is not None:
        return conjunct
    ignored = EMPTY_OF_MEANING | AUXILIARIES if children[head] == "VP" else EMPTY_OF_MEANING
    outwards = {"left": range(head - 1, -1, -1), "right": range(head + 1, len(children))}
    for side, wanted in _searches(_MODIFIER_SEARCHES.get(phrase, "")):
        for child in outwards[side]:
            if children[child] in wanted:
                return child
    others = [child for child in (*outwards["left"], *outwards["right"]) if children[child] not in ignored]
    return min(others, key=lambda child: abs(child - head), default=None)


def _search_head(phrase: str, children: Sequence[str]) -> Choice:
    inwards = {"left": range(len(children)), "right": range(len(children) - 1, -1, -1)}
    for side, wanted in _searches(_HEAD_SEARCHES.get(phrase, "")):
        for child in inwards[side]:
            if children[child] in wanted:
                return Choice(child, f"{phrase} rule: the {side}most {_in_words(wanted)}")
    reason = f"no {phrase} rule applies" if phrase in _HEAD_SEARCHES else f"there is no rule for {phrase}"
    # Most other label sets name a phrase after its head, by the first letter.
    if phrase not in _HEAD_SEARCHES or phrase in ("NP", "VP"):
        for child in inwards["right" if phrase.startswith("N") else "left"]:
            if children[child][:1] == phrase[:1]:
                return Choice(child, f"fallback, as {reason}: a child whose label starts with the same letter")
    for ignored in (EMPTY_OF_MEANING, PUNCTUATION):
        for child in inwards["left"]:
            if children[child] not in ignored:
                return Choice(child, f"fallback, as {reason}: the leftmost child that has a meaning")
    return Choice(0, f"fallback, as {reason}: the leftmost child")


def _in_words(labels: Sequence[str]) -> str:
    text = " ".join(labels)
    for members, name in ((VERBS, "verb"), (NOUNS, "noun"), (CLAUSES, "clause")):
        text = text.replace(members, name)
    return " or ".join(text.split())


def _first_conjunct(children: Sequence[str], head: int) -> int:
    """Walks left over `A, B and` from a head that stands after a conjunction."""
    if head == 0 or children[head - 1] not in CONJUNCTIONS:
        return head
    first, joined = head, True
    for child in range(head - 2, -1, -1):
        if children[child] in CONJUNCTIONS or children[child] == ",":
            joined = True
        elif joined and children[child][:1] == children[head][:1]:
            first, joined = child, False
        else:
            break
    return first


def _next_conjunct(children: Sequence[str], head: int) -> int | None:
    after = children[head + 1 :]
    if not CONJUNCTIONS.intersection(after[:-1]) or after[0] not in (*CONJUNCTIONS, ",", ":"):
        return None
    meaningful = [child for child in range(head + 2, len(children)) if children[child] not in EMPTY_OF_MEANING]
    alike = [child for child in meaningful if children[child][:1] == children[head][:1]]
    return next(iter(alike or meaningful), None)


@lru_cache(maxsize=64)
def _searches(rule: str) -> list[tuple[str, list[str]]]:
    return [(search.split()[0], search.split()[1:]) for search in rule.split(";") if search]
