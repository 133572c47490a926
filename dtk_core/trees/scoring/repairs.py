"""Names each error of a tree by the edit that repairs it, after Kummerfeld, Hall, Curran and Klein (2012).

Phrases are moved first, so that one wrong attachment is one error however many brackets it costs. What is left is
relabelled, added or removed node by node. The kinds go by Penn Treebank labels.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from dtk_core.base.errors import InputError
from dtk_core.trees.cleaning import bare_label
from dtk_core.trees.dependencies.mapping import is_dependency_tree, tokens_of
from dtk_core.trees.scoring.arc_repairs import arc_repairs
from dtk_core.trees.scoring.error_kinds import ErrorKind, Repair
from dtk_core.trees.scoring.reattaching import Bracket, Move, reattach
from dtk_core.trees.tree import Tree

CONJUNCTION_LABELS = frozenset({"CC", "CONJP", "CCONJ", "CONJ", "Conj", "KON"})
_PUNCTUATION = frozenset({",", ":", ".", "``", "''", "-LRB-", "-RRB-", "(", ")", "HYPH", "NFP", "PUNCT", "PU"})
_PREPOSITIONAL = frozenset({"PP", "WHPP"})
_CLAUSES = frozenset({"S", "SBAR", "SBARQ", "SINV", "SQ", "RRC", "VP"})
_ADVERBIAL = frozenset({"ADVP", "WHADVP", "RB", "RBR", "RBS", "WRB", "PRT", "RP", "PRN", "INTJ"})
_ADJECTIVAL = frozenset({"ADJP", "WHADJP", "JJ", "JJR", "JJS"})
_NOMINAL = frozenset({"NP", "WHNP", "NML", "NX", "NAC", "QP"})
_NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "CD", "EX", "WP"})
_BESIDE_NOUNS = _ADJECTIVAL | {"DT", "PDT", "PRP$", "POS", "$", "#"}


def find_repairs(gold: Tree, found: Tree) -> tuple[Repair, ...]:
    """The edits that turn `found` into `gold`, from left to right. Equal trees have none."""
    if gold.width != found.width:
        raise InputError(f"the two trees must cover the same words, and they have {gold.width} and {found.width}")
    if gold == found.with_words(gold.words):
        return ()
    if is_dependency_tree(gold):
        return tuple(arc_repairs(tokens_of(gold), tokens_of(found)))
    wanted = _Phrases(gold, _brackets(gold))
    moves, rest = reattach(wanted.brackets, _brackets(found))
    moved = _Phrases(gold, rest)
    repairs = _merged([*map(wanted.moving, moves), *_node_edits(wanted, moved)], wanted)
    found_tags = _tags(found)
    for at, (right, wrong) in enumerate(zip(wanted.tags, found_tags, strict=True)):
        if right != wrong:
            edit = f"tag {wanted.quoted(at, at + 1)} as {right or 'nothing'}, not {wrong or 'nothing'}"
            repairs.append(Repair(ErrorKind.TAG, at, at + 1, edit, 0, frozenset({(right, at, at + 1)})))
    repairs = repairs or [Repair(ErrorKind.UNARY, 0, gold.width, "put the labels over the same words in another order")]
    return tuple(sorted(repairs, key=lambda repair: (repair.start, -repair.end)))


class _Phrases:
    """Brackets over the gold tree's tags and words."""

    def __init__(self, gold: Tree, brackets: list[Bracket]) -> None:
        self.words, self.tags, self.brackets = gold.words, _tags(gold), brackets

    def quoted(self, start: int, end: int, most: int = 7) -> str:
        words, side = self.words[start:end], most // 2
        return f"“{' '.join(words if len(words) <= most else (*words[:side], '…', *words[-side:]))}”"

    def parts(self, start: int, end: int, whole: bool = False) -> list[tuple[Bracket, bool]]:
        """The topmost nodes within these words, bar punctuation, each with whether it is a tag."""
        parts, at = [], start
        while at < end:
            inside = (each for each in self.brackets if each[1] == at and each[2] <= end)
            phrase = next((each for each in inside if whole or each[1:] != (start, end)), None)
            label, _, stop = phrase or (self.tags[at], at, at + 1)
            if label not in _PUNCTUATION:
                parts.append(((bare_label(label), at, stop), phrase is None))
            at = stop
        return parts

    def is_coordination(self, bracket: Bracket) -> bool:
        return any(part[0] in CONJUNCTION_LABELS for part, _ in self.parts(*bracket[1:])[1:])

    def moving(self, move: Move) -> Repair:
        parts = self.parts(move.start, move.end, whole=True)
        labels = [part[0] for part, _ in parts]
        parents = {bare_label(move.old_parent[0]), bare_label(move.new_parent[0])}
        if not labels:
            kind = ErrorKind.PUNCTUATION
        elif CONJUNCTION_LABELS.intersection(labels):
            kind = ErrorKind.COORDINATION
        elif labels[0] in _PREPOSITIONAL:
            kind = ErrorKind.PP_ATTACHMENT
        elif labels[0] in _CLAUSES or labels[:2] == ["NP", "VP"]:
            kind = ErrorKind.CLAUSE_ATTACHMENT
        elif labels[0] in _ADVERBIAL:
            kind = ErrorKind.MODIFIER_ATTACHMENT
        elif parents <= _NOMINAL and (self.is_coordination(move.old_parent) or self.is_coordination(move.new_parent)):
            kind = ErrorKind.COORDINATION
        elif parents <= _NOMINAL and all(is_tag for _, is_tag in parts):
            kind = ErrorKind.NP_INTERNAL
        elif _is_noun_phrase(labels):
            kind = ErrorKind.NP_ATTACHMENT
        else:
            kind = ErrorKind.MODIFIER_ATTACHMENT if labels[0] in _ADJECTIVAL else ErrorKind.OTHER
        old, new = (f"{each[0]} {self.quoted(*each[1:], most=3)}" for each in (move.old_parent, move.new_parent))
        new = f"another {move.new_parent[0]}" if new == old else new
        edit = f"move {self.quoted(move.start, move.end)} from {old} to {new}"
        return Repair(kind, move.start, move.end, edit, move.brackets, move.changed)

    def node_kind(self, bracket: Bracket, otherwise: ErrorKind) -> ErrorKind:
        """For a node of these brackets that the other tree lacks."""
        label, start, end = bracket
        around = [each for each in self.brackets if each[1] <= start and end <= each[2]]
        parent = next((each for each in reversed(around) if each[1:] != bracket[1:]), None)
        is_stacked = sum(each[1:] == bracket[1:] for each in around) > 1
        if not is_stacked and (self.is_coordination(bracket) or (parent and self.is_coordination(parent))):
            return ErrorKind.COORDINATION
        if is_stacked or end - start == 1:
            return ErrorKind.UNARY
        if parent and bare_label(parent[0]) in _NOMINAL and bare_label(label) in _NOMINAL | _ADJECTIVAL:
            return ErrorKind.NP_INTERNAL
        return otherwise


def _is_noun_phrase(labels: list[str]) -> bool:
    """Whether these neighbours begin with a noun phrase, which in a flat tree has no bracket of its own."""
    return next((label for label in labels if label not in _BESIDE_NOUNS), "") in _NOMINAL | _NOUNS


def _node_edits(wanted: _Phrases, given: _Phrases) -> Iterator[Repair]:
    missing = list((Counter(wanted.brackets) - Counter(given.brackets)).elements())
    extras = list((Counter(given.brackets) - Counter(wanted.brackets)).elements())
    for extra, right in _paired(extras, missing, lambda one, other: one[1:] == other[1:]):
        edit = f"label {wanted.quoted(*extra[1:])} {right[0]}, not {extra[0]}"
        yield Repair(ErrorKind.LABEL, *extra[1:], edit, 2, frozenset({extra, right}))
    # Words that another error ties to their neighbours cannot be moved, but the brackets that they cost go together.
    resized: dict[tuple[int, ...], list[tuple[Bracket, Bracket]]] = {}
    for extra, right in _paired(extras, missing, _share_an_edge):
        resized.setdefault(tuple(sorted(set(extra[1:]) ^ set(right[1:]))), []).append((extra, right))
    for (start, end), pairs in resized.items():
        extra, right = pairs[-1]
        edit = f"make the {right[0]} cover {wanted.quoted(*right[1:])}, not {wanted.quoted(*extra[1:])}"
        move = Move(start, end, extra, right, 2 * len(pairs), frozenset(each for pair in pairs for each in pair))
        yield replace(wanted.moving(move), edit=edit)
    for each in extras:
        kind = given.node_kind(each, ErrorKind.EXTRA_PHRASE)
        yield Repair(kind, *each[1:], f"remove the {each[0]} over {wanted.quoted(*each[1:])}", 1, frozenset({each}))
    for each in missing:
        kind = wanted.node_kind(each, ErrorKind.MISSING_PHRASE)
        yield Repair(kind, *each[1:], f"add {each[0]} over {wanted.quoted(*each[1:])}", 1, frozenset({each}))


def _paired(
    extras: list[Bracket], missing: list[Bracket], belong_together: Callable[[Bracket, Bracket], bool]
) -> Iterator[tuple[Bracket, Bracket]]:
    """Takes the pairs out of both lists."""
    for extra in list(extras):
        if right := next((each for each in missing if belong_together(extra, each)), None):
            extras.remove(extra)
            missing.remove(right)
            yield extra, right


def _share_an_edge(one: Bracket, other: Bracket) -> bool:
    return one[0] == other[0] and (one[1] == other[1] or one[2] == other[2])


def _merged(repairs: list[Repair], wanted: _Phrases) -> list[Repair]:
    """Joining the wrong words, or grouping a noun's modifiers wrongly, can take several edits and is one error."""
    conjunctions = [at for at, tag in enumerate(wanted.tags) if tag in CONJUNCTION_LABELS]
    joined: dict[int, Repair] = {}
    for key, repair in enumerate(repairs):
        if repair.kind is ErrorKind.COORDINATION and conjunctions:
            key = len(repairs) + min(conjunctions, key=lambda at: max(repair.start - at, at + 1 - repair.end, 0))
        elif repair.kind is ErrorKind.NP_INTERNAL:
            alike = ((at, each) for at, each in joined.items() if each.kind is repair.kind)
            key = next((at for at, each in alike if each.start < repair.end and repair.start < each.end), key)
        if first := joined.get(key):
            start, end = min(first.start, repair.start), max(first.end, repair.end)
            edit = f"{first.edit}; {repair.edit}"
            repair = Repair(first.kind, start, end, edit, first.cost + repair.cost, first.nodes | repair.nodes)
        joined[key] = repair
    return list(joined.values())


def _brackets(tree: Tree) -> list[Bracket]:
    return [(node.label, start, end) for node, start, end in tree.spans() if not node.is_preterminal]


def _tags(tree: Tree) -> list[str]:
    """Empty for a word that has none."""
    tags = [""] * tree.width
    for node, start, _ in tree.spans():
        if node.is_preterminal:
            tags[start] = node.label
    return tags
