"""Watches the Viterbi recurrence, and tells the player about it: as CKY on the normal form, or as CYK+ without it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from math import prod
from typing import ClassVar

from dtk_core.base.limits import Limit
from dtk_core.base.settings import Choice
from dtk_core.charts import semirings
from dtk_core.charts.cky import Cell, Step, fill_chart
from dtk_core.charts.empty_rules import without_gaps
from dtk_core.charts.narration import Narration
from dtk_core.charts.normal_form import ONE, Chain, NormalRule, probability_of
from dtk_core.charts.parses import Parses
from dtk_core.charts.trace import CellTrace, Decision, Fate, PassTrace, Trace
from dtk_core.trees.grammars.cfg import EMPTY, Production, probability_text
from dtk_core.trees.tree import Tree, shown_brackets, width_of

Parts = tuple[Tree | str, ...]
_LISTED = 6_000
"""About how many back-pointers a trace lists, beside the best one of each of the grammar's own labels."""
CHAIN_STEPS = Limit(1_000_000, "steps along unary chains to show in one chart", "Take a shorter sentence")


class ChartWatcher(ABC):
    """Keeps the best tree of each label in each cell, so that back-pointers can point at trees."""

    pseudocode: ClassVar[dict[str, str]]
    key: ClassVar[str]
    dotted: ClassVar[bool]

    def __init__(self, parses: Parses) -> None:
        self.parses, self.rules = parses, parses.rules
        self.weighted = parses.grammar.has_probabilities
        self.parts: dict[tuple[str, int, int], Parts] = {}
        self.values: dict[tuple[int, int], Cell] = {}
        self._room = max(6, 2 * _LISTED // (len(parses.words) * (len(parses.words) + 1)))
        self._cells: list[CellTrace] = []
        self._chain_steps = 0

    @abstractmethod
    def node(self, rule: NormalRule, chain: Chain, children: Parts) -> Parts:
        """What a rule, with a unary chain over it, makes of its children."""

    @abstractmethod
    def decisions(self, start: int, end: int, steps: Sequence[Step]) -> Iterator[tuple[str, Decimal, Decision]]:
        """Each with the label that it builds, and its value."""

    @abstractmethod
    def shown(self, tree: Tree) -> Tree:
        """A tree of the original grammar as this chart has it."""

    def trace(self, answer: Tree | None) -> Trace:
        words = self.parses.words
        fill_chart(words, self.rules, semirings.viterbi(self.rules), self._cell_filled, self.parses.progress)
        cells = self._with_reading(answer) if answer and self.weighted else self._cells
        return Trace(words, None, (PassTrace(tuple(cells), answer and self.shown(answer), None),))

    def _with_reading(self, reading: Tree) -> list[CellTrace]:
        """Back-pointers join the best trees under a cell. Any other reading needs its own, with its numbers."""
        cells = {(cell.start, cell.end): cell for cell in self._cells}
        values = self._subtree_values(reading)
        for node, start, end in reversed(list(self.shown(reading).spans())):
            below = (values.get((child.label, *place), ONE) for child, place in _placed_children(node, start))
            value = values.setdefault((node.label, start, end), prod(below, start=ONE))
            cell = cells.get((start, end))
            if cell and value and not any(one.complete and one.tree == node for one in cell.decisions):
                note = (
                    f"In the reading on show, {self.name(node.label)} has probability {probability_text(value)} here."
                )
                own = Decision(node.label, node.children, Fate.PRUNED, float(value.log10()), note=note)
                cells[start, end] = replace(cell, decisions=(*cell.decisions, own))
        return list(cells.values())

    def _subtree_values(self, reading: Tree) -> dict[tuple[str, int, int], Decimal]:
        grammar, position = self.parses.grammar, 0
        known = {Production(rule.parent, rule.children): probability_of(rule) for rule in grammar.productions}
        values: dict[tuple[str, int, int], Decimal] = {}

        def on_word(word: str) -> tuple[Decimal, int]:
            nonlocal position
            start = position
            position += not (grammar.has_empty_rules and word == EMPTY.text)
            return ONE, start

        def on_node(node: Tree, parts: list[tuple[Decimal, int]]) -> tuple[Decimal, int]:
            value = prod((each for each, _ in parts), start=known.get(Production.of(node), ONE))
            values[node.label, parts[0][1], position] = value
            return value, parts[0][1]

        reading.fold(on_word, on_node)
        return values

    @property
    def narration(self) -> Narration:
        keep = "keep each label's likeliest way, as its back-pointer" if self.weighted else "keep every back-pointer"
        answer = f"follow the back-pointers from {self.parses.grammar.start} in the top cell"
        pseudocode = {"begin": "take the words and the grammar", "span": "for each span, shortest first:"}
        return Narration(
            pseudocode | self.pseudocode | {"keep": keep, "answer": answer},
            "The parser has only the words and the grammar. Each cell will hold every label that covers its words.",
            {"kept": "{note}", "pruned": "Dropped, as this label has a way here that is at least as likely. {note}"},
            (self.key,),
            ("", "probability" if self.weighted else ""),
            dotted=self.dotted,
            exhaustive=True,
        )

    def children(self, step: Step, start: int, end: int) -> Parts:
        rule, split, _ = step
        if len(rule.children) == 1:
            return rule.children
        return self.parts[rule.children[0], start, split] + self.parts[rule.children[1], split, end]

    def working(self, rules: Sequence[Production], below: Sequence[tuple[str, int, int]], value: Decimal) -> str:
        """The product behind a value, with each factor named."""
        if not self.weighted:
            return ""
        factors = [(probability_of(rule), str(rule)) for rule in rules]
        factors += [
            (self.values[start, end][label], f"{self.name(label)}[{start},{end}]") for label, start, end in below
        ]
        if len(factors) < 2:
            return "".join(f"{name} has probability {probability_text(factor)}." for factor, name in factors)
        product, names = " × ".join(probability_text(factor) for factor, _ in factors), (name for _, name in factors)
        return f"{product} = {probability_text(value)}, from {', '.join(names)}."

    def step_working(self, step: Step, chain: Chain, start: int, end: int) -> str:
        rule, split, value = step
        own = [] if rule.parent in self.rules.stands_for else [rule.origin]
        below = [(rule.children[0], start, split), (rule.children[1], split, end)] if split < end else []
        return self.working([*chain.rules, *own], below, chain.probability * value)

    def name(self, label: str) -> str:
        return label

    def _cell_filled(self, start: int, end: int, steps: list[Step], cell: Cell) -> None:
        self.values[start, end] = cell
        ranked = sorted(steps, key=lambda step: -step[2])
        best = {step[0].parent: step for step in reversed(ranked)}
        chained = [
            (semirings.rank_weight(chains[0]) * step[2], top, chains[0], step)
            for foot, step in best.items()
            for top, chains in self.rules.chains_over(foot).items()
        ]
        needed = [step for label, step in best.items() if label not in self.rules.stands_for]
        listed = list(dict.fromkeys(needed + ranked[: self._room]))
        over_listed = (chains[0] for step in listed for chains in self.rules.chains_over(step[0].parent).values())
        self._chain_steps += sum(len(chain.rules) for chain in over_listed)
        CHAIN_STEPS.check(self._chain_steps)
        for _, top, chain, step in sorted(chained, key=lambda each: (-each[0], len(each[2].rules))):
            if (top, start, end) not in self.parts:
                self.parts[top, start, end] = self.node(step[0], chain, self.children(step, start, end))
        if decisions := self._judged(start, end, listed):
            unlisted = Counter({Fate.PRUNED if self.weighted else Fate.KEPT: len(steps) - len(listed)})
            self._cells.append(CellTrace(start, end, decisions, dict(+unlisted)))

    def _judged(self, start: int, end: int, steps: Sequence[Step]) -> tuple[Decision, ...]:
        """The start symbol first and helpers last, each label's ways together."""
        ways: dict[str, list[Decision]] = {}
        for label, value, decision in sorted(self.decisions(start, end, steps), key=lambda each: -each[1]):
            earlier = ways.setdefault(label, [])
            note = f"{decision.note} {'' if earlier else self._totals(label, start, end)}".strip()
            fate = Fate.PRUNED if earlier and self.weighted else Fate.KEPT
            score = float(value.log10()) if self.weighted and decision.score is not None else None
            earlier.append(decision._replace(fate=fate, score=score, note=note))
        order = sorted(ways, key=lambda label: (label != self.parses.grammar.start, label not in self.rules.own_labels))
        listed = [way for label in order for way in ways[label][: max(2, self._room // len(order))]]
        return tuple(sorted(listed, key=lambda way: not way.fate.survives))

    def _totals(self, label: str, start: int, end: int) -> str:
        trees = self.parses.counts.cells[start, end].get(label, 1)
        if trees == 1:
            return ""
        total = f", with {probability_text(self.parses.sums.cells[start, end][label])} in all" if self.weighted else ""
        return f"{self.name(label)} has {count_text(trees)} trees here{total}."


class CkyWatcher(ChartWatcher):
    pseudocode: ClassVar[dict[str, str]] = {
        "tags": "one word? enter every A with a rule A → word",
        "join": "at each split, for B on the left and C on the right, enter every A with a rule A → B C",
    }
    key = "X1, X2 and so on are helpers of the normal form. In that form, A → B also gives A all the rules of B."
    dotted = False

    def node(self, rule: NormalRule, chain: Chain, children: Parts) -> Parts:
        return (Tree(chain.rules[0].parent if chain.rules else rule.parent, children),)

    def decisions(self, start: int, end: int, steps: Sequence[Step]) -> Iterator[tuple[str, Decimal, Decision]]:
        for step in steps:
            rule, children = step[0], self.children(step, start, end)
            for top, (chain, *_) in self.rules.chains_over(rule.parent).items():
                origin = self._origin(rule, chain)
                note = self.step_working(step, chain, start, end) or f"{origin[0].upper()}{origin[1:]}."
                via = origin if chain.rules or self.rules.stands_for.keys() & {rule.parent, *rule.children} else ""
                yield (
                    top,
                    semirings.rank_weight(chain) * step[2],
                    Decision(top, children, Fate.KEPT, 0.0, note=note, via=via),
                )

    def shown(self, tree: Tree) -> Tree:
        return self.rules.converted(tree)

    def _origin(self, rule: NormalRule, chain: Chain) -> str:
        if rule.parent in self.rules.stands_for:
            return f"a helper for part of {rule.origin}"
        return f"from {', then '.join(map(str, (*chain.rules, rule.origin)))}"


class CykPlusWatcher(ChartWatcher):
    pseudocode: ClassVar[dict[str, str]] = {
        "tags": "one word? enter every A with a rule A → word",
        "join": "completer: extend a left item B… • with a right label C, and finish the rules that end there",
        "unary": "self-filler: apply rules A → B, and start items B •",
    }
    key = "• marks a rule that is begun and not finished, so the grammar needs no conversion."
    dotted = True

    def node(self, rule: NormalRule, chain: Chain, children: Parts) -> Parts:
        if rule.parent in self.rules.stands_for:
            return children
        for parent in (rule.parent, *(unary.parent for unary in reversed(chain.rules))):
            children = (Tree(parent, children),)
        return children

    def decisions(self, start: int, end: int, steps: Sequence[Step]) -> Iterator[tuple[str, Decimal, Decision]]:
        for step in steps:
            rule, children = step[0], self.children(step, start, end)
            note = self.step_working(step, Chain(()), start, end)
            if rule.parent in self.rules.own_labels:
                yield (
                    rule.parent,
                    step[2],
                    Decision(rule.parent, children, Fate.KEPT, 0.0, note=note or f"From {rule.origin}."),
                )
            elif begun := self._begun(rule.parent, children, note):
                yield rule.parent, step[2], begun
        for label in [label for label in self.values[start, end] if label in self.rules.own_labels]:
            value, tree = self.values[start, end][label], self.parts[label, start, end]
            for unary in self.rules.unary.get(label, ()):
                if not _stacks(tree[0], unary.parent):
                    product = semirings.rank_weight(Chain(()).under(unary)) * value
                    note = self.working([unary], [(label, start, end)], product) or f"From {unary}."
                    yield unary.parent, product, Decision(unary.parent, tree, Fate.KEPT, 0.0, note=note)
            if end < len(self.parses.words) and (begun := self._begun(label, tree, "")):
                yield f"{label} •", value, begun

    def shown(self, tree: Tree) -> Tree:
        return without_gaps(tree, self.parses.grammar)

    def name(self, label: str) -> str:
        return (
            f"{shown_brackets(' '.join(text for text, _ in self.rules.stands_for[label].symbols))} •"
            if label in self.rules.stands_for
            else label
        )

    def _begun(self, label: str, children: Parts, note: str) -> Decision | None:
        """The dotted item over these children, shown with the first rule that begins with them."""
        if label not in self.rules.binary:
            return None
        rule = next(iter(self.rules.binary[label].values()))[0].origin
        awaited = tuple(child.text for child in rule.children[len(children) :])
        note = f"{note} The dot marks how far {rule}, or any rule that begins like it, has come.".strip()
        return Decision(rule.parent, children, Fate.KEPT, 0.0, complete=False, awaited=awaited, note=note)


WATCHERS: dict[str, type[ChartWatcher]] = {"cky": CkyWatcher, "cyk+": CykPlusWatcher}
METHOD = Choice(
    "method", "cky",
    {"cky": "CKY converts the grammar to Chomsky normal form.", "cyk+": "CYK+ takes the grammar as it is."},
)  # fmt: skip


def count_text(count: int) -> str:
    return f"{count:,}" if count < 10**15 else f"about {Decimal(count):.2e}".replace("e+", "e")


def _placed_children(node: Tree, start: int) -> Iterator[tuple[Tree, tuple[int, int]]]:
    for child in node.children:
        place = start, (start := start + width_of(child))
        if isinstance(child, Tree):
            yield child, place


def _stacks(part: Tree | str, label: str) -> bool:
    """Whether the label is in the unary chain at the top of this tree."""
    while isinstance(part, Tree) and part.label != label and len(part.children) == 1:
        part = part.children[0]
    return isinstance(part, Tree) and part.label == label
