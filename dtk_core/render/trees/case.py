"""One sentence of an error analysis: what went wrong in words, and its trees with their differences marked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from dtk_core.experiments.reconstruction.breakdown import NO_PARSE
from dtk_core.experiments.reconstruction.results import Result
from dtk_core.experiments.review.findings import Case, Findings
from dtk_core.experiments.review.notes import error_keys
from dtk_core.render.svg import Figure
from dtk_core.render.trees.arcs import arcs_svg
from dtk_core.render.trees.close_up import Stretch, arcs_close_up, close_up
from dtk_core.render.trees.comparison import compare, legend_of, node_places
from dtk_core.render.trees.latex import dependency, forest
from dtk_core.render.trees.tree_svg import Look, Looks, tree_svg
from dtk_core.trees.dependencies.mapping import is_dependency_tree, tokens_of
from dtk_core.trees.dependencies.tokens import Tokens, universal
from dtk_core.trees.scoring.diff import Difference, diff_trees
from dtk_core.trees.scoring.error_kinds import ErrorKind, Repair
from dtk_core.trees.tree import Tree

GOLD = "Gold"
_LOST = Look(tone="orange", badge="!", tooltip="lost here")
_OTHER_WORD = Look(tone="red", badge="×", tooltip="not in the other sentence")
_OWN_LOOKS = (_LOST, _OTHER_WORD)
_OF_AN_ARC = (ErrorKind.HEAD, ErrorKind.RELATION)


class Line(NamedTuple):
    heading: str
    text: str
    stretch: Stretch | None = None
    """The words that it is about."""
    error: str = ""
    """The key of the notes on it, if it is an error."""
    repair: Repair | None = None
    system: int = 0

    @property
    def kind(self) -> ErrorKind | None:
        return self.repair.kind if self.repair else None


class TreePanel(NamedTuple):
    side: str
    tree: Tree
    looks: Looks

    @property
    def figure(self) -> Figure:
        return tree_svg(self.tree, self.looks, f"{self.side} tree", align_words=False)

    @property
    def latex(self) -> str:
        return forest(self.tree, self.looks)


class ArcsPanel(NamedTuple):
    side: str
    tokens: Tokens
    tones: Mapping[int, str]

    @property
    def figure(self) -> Figure:
        return arcs_svg(self.tokens, self.tones, f"{self.side} arcs")

    @property
    def latex(self) -> str:
        return dependency(self.tokens, tones=self.tones)


class MarkedTrees(NamedTuple):
    panels: Sequence[TreePanel | ArcsPanel]
    """The gold tree first, then each system's that there is."""
    legend: str


class SentenceView:
    """One sentence under one system or several. A lone system needs no label."""

    def __init__(self, systems: Sequence[Findings], index: int, labels: Sequence[str] = ()) -> None:
        self.cases = [system.case(index) for system in systems]
        self.labels = list(labels) if len(systems) > 1 else [systems[0].side]
        self.lines = [
            line._replace(system=number)
            for number, (system, case) in enumerate(zip(systems, self.cases, strict=True))
            for line in _verdict_lines(system.results[index], case)
        ]

    def heading(self, line: Line) -> str:
        return f"{self.labels[line.system]} · {line.heading}" if len(self.labels) > 1 else line.heading

    def place_of(self, wanted: int | str) -> int:
        """Of the line at this place, or with this heading, or about a word with this gold relation.

        Otherwise it is the first line with words, and of several systems' the first error that is not common to all.
        """
        gold, errors = self.cases[0].expected, Counter(line.error for line in self.lines)
        relations = [universal(token.relation) for token in tokens_of(gold)] if is_dependency_tree(gold) else []

        def rank(at: int) -> tuple[bool, ...]:
            line, are_several = self.lines[at], len(self.labels) > 1
            relation = relations[line.stretch[0]] if relations and line.stretch and line.kind in _OF_AN_ARC else None
            is_common = are_several and (not line.error or errors[line.error] == len(self.labels))
            return wanted not in (at, line.heading, relation), not line.stretch, is_common, line.kind is ErrorKind.TAG

        return min(range(len(self.lines)), key=rank)

    def can_close_up(self, line: Line) -> bool:
        return bool(line.stretch) and not any(case.word_changes for case in self.cases)

    def marked(self, line: Line | None = None) -> MarkedTrees:
        """With a line, narrowed to its words, and with the marks of its error alone."""
        line = line if line and self.can_close_up(line) else None
        gold, lost = self.cases[0].expected, self.cases[line.system if line else 0].lost
        found = [(label, case) for label, case in zip(self.labels, self.cases, strict=True) if case.found]
        trees = [gold, *(case.found for _, case in found if case.found)]
        sides, are_several = [GOLD, *(label for label, _ in found)], len(self.labels) > 1
        if is_dependency_tree(gold) and all(tree.words == gold.words for tree in trees):
            return _marked_arcs(sides, list(map(tokens_of, trees)), line.stretch if line and line.kind else None)
        is_marked = _of_line(line, self.cases[line.system]) if line else bool
        panels, gold_looks, missed_by = [], dict[int, Look](), defaultdict[int, list[str]](list)
        for (label, case), tree in zip(found, trees[1:], strict=True):
            ours, theirs = _marks(gold, tree, case, is_marked)
            panels.append(TreePanel(label, tree, theirs))
            gold_looks = ours | gold_looks
            for place in ours:
                missed_by[place].append(label)
        if lost and not self.cases[line.system if line else 0].found and (line or not found):
            covering = [at for at, (_, a, b) in enumerate(gold.spans()) if a <= lost[0] < lost[1] <= b]
            gold_looks |= {node_places(gold)[at]: _LOST for at in covering[-1:]}
        used = {look for looks in (gold_looks, *(panel.looks for panel in panels)) for look in looks.values()}
        legend = legend_of(used, "systems under it" if are_several else f"{sides[-1].lower()} tree", _OWN_LOOKS)
        if are_several:
            gold_looks = {place: replace(look, lines=tuple(missed_by[place])) for place, look in gold_looks.items()}
        panels.insert(0, TreePanel(GOLD, gold, gold_looks))
        if line and line.stretch:
            cut = close_up([panel[1:] for panel in panels], line.stretch)
            panels = [TreePanel(side, *each) for side, each in zip(sides, cut, strict=True)]
        return MarkedTrees(panels, legend)


def _verdict_lines(result: Result, case: Case) -> list[Line]:
    if result.exact:
        return [Line("Exact match", "it is the gold tree.")]
    lines = []
    if found := result.diagnosis:
        words = _quoted(case.expected, range(found.start, found.end))
        text = " ".join(filter(None, [found.where(words), found.explanation, "No tree came back." * (not case.found)]))
        lines.append(Line(found.cause.description, text, (found.start, found.end)))
    elif case.found is None:
        lines.append(Line(NO_PARSE, "the system gave no tree for this sentence."))
    for ours, theirs in case.word_changes:
        wanted, given = _quoted(case.expected, ours), _quoted(case.found or case.expected, theirs)
        text = f"{wanted} came back as {given}" if ours and theirs else f"{wanted} is missing" if ours else ""
        stretch = (ours.start, ours.stop) if ours else None
        lines.append(Line(ErrorKind.WORDS.description, f"{text or f'{given} is extra'}.", stretch))
    for repair, key in zip(case.repairs, error_keys(case.repairs), strict=True):
        text = repair.edit + f" ({repair.cost} brackets)" * (repair.cost > 1)
        lines.append(Line(repair.kind.description, f"{text}.", (repair.start, repair.end), key, repair))
    return lines or [Line(ErrorKind.OTHER.description, "the trees differ only in their helper nodes.")]


def _quoted(tree: Tree, places: range) -> str:
    words = tree.words[places.start : places.stop]
    return f"“{' '.join(words if len(words) <= 7 else (*words[:3], '…', *words[-3:]))}”"


def _of_line(line: Line, case: Case) -> Callable[[Difference], bool]:
    """An error's own nodes. For a decoder's cause, or where other edits took those, the nodes with an edge there."""
    nodes, (start, end) = line.repair.nodes if line.repair else (), line.stretch or (0, 0)

    def is_own(node: Difference) -> bool:
        return any((label, node.start, node.end) in nodes for label in (node.gold_label, node.found_label))

    if any(map(is_own, diff_trees(case.expected, case.found).differences)):
        return is_own
    return lambda node: start <= node.start < end or start < node.end <= end


def _marks(
    gold: Tree, found: Tree, case: Case, is_marked: Callable[[Difference], bool]
) -> tuple[dict[int, Look], dict[int, Look]]:
    """Phrases are compared only where the numbers of words agree."""
    marks = compare(gold, found.with_words(gold.words) if found.width == gold.width else None, is_marked)
    looks = []
    for side, tree in enumerate((gold, found)):
        words = [place for place, part in enumerate(tree.walk()) if isinstance(part, str)]
        looks.append({**marks[side], **{words[at]: _OTHER_WORD for change in case.word_changes for at in change[side]}})
    return looks[0], looks[1]


def _marked_arcs(sides: Sequence[str], sentences: list[Tokens], around: Stretch | None) -> MarkedTrees:
    places: Sequence[int] = range(len(sentences[0]))
    if around:
        sentences, word = arcs_close_up(sentences, around[0])
        places = [word]
    gold, *others = sentences
    wrong = [
        {at: "red" for at in places if (it[at].head, it[at].relation) != (gold[at].head, gold[at].relation)}
        for it in others
    ]
    tones = [{at: "blue" for each in wrong for at in each}, *wrong]
    legend = "Thick arcs differ: blue in the gold tree, and red where a system has another." * bool(tones[0])
    return MarkedTrees([ArcsPanel(*each) for each in zip(sides, sentences, tones, strict=True)], legend)
