"""UAS and LAS where a parser has split the text into words and sentences itself, as in the CoNLL 2018 shared task.

Two words are the same word if they cover the same characters. Inside a multiword token, such as "del" for "de el", they
go by their forms. A word without a partner is wrong, and each score is the F1 of the gold and the predicted words.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from dtk_core.trees.dependencies.mapping import DependencyTree, tokens_of
from dtk_core.trees.dependencies.tokens import ROOT, universal
from dtk_core.trees.tree import Tree

_MULTIWORD_TOKEN = re.compile(r"^([0-9]+)-([0-9]+)\t([^\t]+)", re.MULTILINE)
AlignedCounts = tuple[int, int, int, int]
"""Of one gold sentence: whether it is exact, both sides' words, and those with the right head and relation too."""


class _Word(NamedTuple):
    form: str
    start: int
    end: int
    is_part: bool
    """Of a multiword token, whose characters it then covers."""
    head: int
    """Its place in the whole file."""
    relation: str
    sentence: int


def aligned_counts(gold: Sequence[Tree], predicted: Sequence[Tree]) -> tuple[AlignedCounts, ...]:
    """Empty where the two do not spell the same text."""
    (ours, text), (theirs, their_text) = _words(gold), _words(predicted)
    if text != their_text:
        return ()
    partners = {ROOT: ROOT} | dict(_partners(ours, theirs))
    sentence_at = {character: word.sentence for word in ours for character in range(word.start, word.end)}
    words = Counter(word.sentence for word in ours) + Counter(sentence_at.get(word.start, 0) for word in theirs)
    exact, heads, labelled = Counter[int](), Counter[int](), Counter[int]()
    for at, word in enumerate(ours):
        if at in partners and (given := theirs[partners[at]]).head == partners.get(word.head):
            heads[word.sentence] += 1
            labelled[word.sentence] += given.relation == word.relation
            if word.head == ROOT:
                exact[word.sentence] = int(gold[word.sentence] == predicted[given.sentence])
    return tuple((exact[at], words[at], heads[at], labelled[at]) for at in range(len(gold)))


def _words(trees: Sequence[Tree]) -> tuple[list[_Word], str]:
    words: list[_Word] = []
    pieces, start, end = [], 0, 0
    for sentence, tree in enumerate(trees):
        lines, first, last_part = tree.lines if isinstance(tree, DependencyTree) else "", len(words), 0
        multiword = {int(a): (int(b), form) for a, b, form in _MULTIWORD_TOKEN.findall(lines)}
        for number, token in enumerate(tokens_of(tree), 1):
            if number > last_part:
                last_part, written = multiword.get(number, (0, token.form))
                pieces.append("".join(written.split()))
                start, end = end, end + len(pieces[-1])
            head = ROOT if token.head == ROOT else first + token.head
            words.append(_Word(token.form, start, end, number <= last_part, head, universal(token.relation), sentence))
    return words, "".join(pieces)


def _partners(ours: Sequence[_Word], theirs: Sequence[_Word]) -> Iterator[tuple[int, int]]:
    """Stretch by stretch, between the places where both sides begin a token."""
    cuts = {word.start for word in ours} & {word.start for word in theirs}
    stretches: defaultdict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, words in enumerate((ours, theirs)):
        cut = 0
        for at, word in enumerate(words):
            cut = word.start if word.start in cuts else cut
            stretches[cut][side].append(at)
    for left, right in stretches.values():
        sides = [ours[at] for at in left], [theirs[at] for at in right]
        if any(word.is_part for side in sides for word in side):
            forms = ([word.form.lower() for word in side] for side in sides)
            for a, b, size in SequenceMatcher(None, next(forms), next(forms), autojunk=False).get_matching_blocks():
                yield from zip(left[a : a + size], right[b : b + size], strict=True)
        elif len(left) == len(right) == 1:
            yield left[0], right[0]
