"""Questions that a sentence's chart answers: its cells, its readings, their number and their probability."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from math import prod

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.charts.cky import spans
from dtk_core.charts.cky_trace import count_text
from dtk_core.charts.empty_rules import without_gaps
from dtk_core.charts.no_parse import why_no_parse
from dtk_core.charts.readings import Reading, readings
from dtk_core.charts.written import Entry, Place, WrittenChart
from dtk_core.render.documents.chart_drawing import chart_svg
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, Button, Control, Editor, Picture, SideBySide, Text, caption, row, tree_picture
from dtk_core.teaching.questions.kind import RIGHT, Answer, Form, Judgement, Kind, Mistake, wrong
from dtk_core.teaching.questions.question import likeliest_tree
from dtk_core.teaching.worksheets.exercises import working
from dtk_core.teaching.worksheets.settings import CHART_WORDS
from dtk_core.trees.edits import bare_tree
from dtk_core.trees.grammars.cfg import Production, probability_text
from dtk_core.trees.reading import read_tree
from dtk_core.trees.tree import Tree, shown_brackets

LABELS = Limit(30, "labels to choose from in a chart question")
_TOLERANCE = Decimal("0.005")
"""Three digits are enough."""
_NUMBER = r"(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:e[-+]?\d{1,3})?"
_SHOWN = 3


class _OnChart(Kind):
    def check(self) -> None:
        parses = self.variant.parses
        if not parses.grammar.words.issuperset(parses.words):
            raise InputError(why_no_parse(parses).explanation)

    def solution(self) -> Iterable[Block]:
        parses = self.variant.parses
        pictures = [
            tree_picture(
                tree,
                f"solution-{rank}",
                heading=f"Reading {rank}" + f" · {probability_text(value or Decimal(0))}" * (value is not None),
                saveable=False,
            )
            for rank, (tree, value) in enumerate(parses.best(_SHOWN), 1)
        ]
        return [SideBySide(pictures)] if pictures else [Text(literal(why_no_parse(parses).explanation))]


class FillChart(_OnChart):
    def check(self) -> None:
        super().check()
        CHART_WORDS.check(len(self.variant.words))
        LABELS.check(len(self.variant.parses.grammar.labels))

    def ask(self, form: Form) -> Iterator[Block]:
        places = list(spans(len(self.variant.words)))
        names = [_name(place) for place in places]
        at = names.index(form.place) if form.place in names else 0
        labels = sorted(self.variant.parses.grammar.labels)
        given = {place: [one for one in labels if one in form.answer.get(_name(place), "").split()] for place in places}
        yield Text("**Fill the chart.** Give each cell every label that covers its words. Some cells stay empty.")
        yield replace(self._picture(given, "answer-chart"), click=lambda cell: form.go_to(names[cell]), lit=at)
        yield row(
            Button("Previous cell", form.go_to(names[at - 1]) if at else None, "previous-cell"),
            Button("Next cell", form.go_to(names[at + 1]) if at + 1 < len(names) else None, "next-cell"),
            Text(literal(f"Cell [{places[at][0]}, {places[at][1]}] covers {self._quoted(places[at])}.")),
        )
        yield Control(
            "pills", f"answer-{form.key}-{names[at]}", "Its labels", tuple(given[places[at]]),
            lambda chosen: form.put({**form.answer, names[at]: " ".join(chosen)}),
            options={label: label for label in labels}, is_labelled=False,
        )  # fmt: skip

    def judge(self, answer: Answer) -> Judgement:
        """Cells that are rightly empty earn nothing, or a blank chart would earn marks."""
        mistakes, right, counted = [], 0, 0
        for place, truth in self._truth().items():
            given = set(answer.get(_name(place), "").split())
            counted += bool(truth or given)
            right += bool(truth) and given == set(truth)
            cell = f"Cell [{place[0]}, {place[1]}], {self._quoted(place)},"
            mistakes += [
                Mistake(f"left out {label}", f"{cell} lacks {label}: {self._rule(label, place)} applies.")
                for label in truth
                if label not in given
            ]
            mistakes += [
                Mistake(
                    f"wrote {label[:20]} where it does not fit",
                    f"{cell} has no {label}: no rule for it gives these words.",
                )
                for label in sorted(given.difference(truth))
            ]
        return Judgement(right / counted if counted else 1, tuple(mistakes))

    def solution(self) -> Iterable[Block]:
        return [self._picture(self._truth(), "solution-chart")]

    def _truth(self) -> dict[Place, list[str]]:
        parses = self.variant.parses
        return {
            place: sorted(parses.rules.own_labels.intersection(cell)) for place, cell in parses.counts.cells.items()
        }

    def _rule(self, label: str, place: Place) -> Production:
        parses = self.variant.parses
        return Production.of(next(readings(parses.words, parses.rules, parses.bests, label, *place)).tree)

    def _quoted(self, place: Place) -> str:
        return f"“{shown_brackets(' '.join(self.variant.words[place[0] : place[1]]))}”"

    def _picture(self, cells: dict[Place, list[str]], key: str) -> Picture:
        entries = {place: [Entry(label) for label in labels] for place, labels in cells.items() if labels}
        figure = chart_svg(WrittenChart([*map(shown_brackets, self.variant.words)], entries), "table", 2)
        svg = figure.svg
        for number, place in enumerate(cells):
            own = f'data-cell="{_name(place)}"'
            svg = svg.replace(own, f'{own} data-index="{number}" aria-label="Cell {place[0]} to {place[1]}"')
        return Picture(replace(figure, svg=svg), key, "chart", saveable=False)


class CountReadings(_OnChart):
    def ask(self, form: Form) -> Iterator[Block]:
        yield form.control("line", "How many readings does the grammar give this sentence?")

    def check_readable(self, answer: Answer) -> None:
        _count(answer["value"])

    def judge(self, answer: Answer) -> Judgement:
        given, truth = _count(answer.get("value", "")), self.variant.parses.count
        if given == truth:
            return RIGHT
        sort = "counted too few" if given < truth else "counted too many"
        return wrong(sort, f"You said {given:,}, and the grammar gives {count_text(truth)}.")


class DrawReading(_OnChart):
    keys = ("likeliest",)

    def check(self) -> None:
        likeliest_tree(parses := self.variant.parses)
        if self.question.likeliest and not parses.grammar.has_probabilities:
            raise InputError("the likeliest reading needs a grammar with probabilities")

    def ask(self, form: Form) -> Iterator[Block]:
        grammar = self.variant.parses.grammar
        tree = bare_tree(self.variant.words, grammar.start)
        try:
            tree = _tree(form.value) if form.value else tree
        except InputError:
            yield caption("The drawing starts afresh, as the brackets below cannot be read.")
        which = "the likeliest reading" if self.question.likeliest else "one reading"
        empty = " Write an empty phrase as (A ε), in the brackets." * grammar.has_empty_rules
        yield Text(f"**Draw {which}.** Select words, and group them under a label.{empty}")
        yield Editor(tree, f"answer-tree-{form.key}", lambda edited: form.put({"value": str(edited)}))
        yield form.control("lines", "Or type it in brackets", height=80)

    def check_readable(self, answer: Answer) -> None:
        _tree(answer["value"])

    def judge(self, answer: Answer) -> Judgement:
        tree, parses = _tree(answer.get("value", "")), self.variant.parses
        grammar = parses.grammar
        if without_gaps(tree, grammar).words != parses.words:
            return wrong("changed the words", "The tree's words are not those of the sentence.")
        if tree.label != grammar.start:
            return wrong("wrong root", f"The root is {tree.label}, and the start symbol is {grammar.start}.")
        known = {Production(rule.parent, rule.children): rule.probability or Decimal(0) for rule in grammar.productions}
        used = [Production.of(node) for node in tree.nodes()]
        if lacking := [rule for rule in dict.fromkeys(used) if rule not in known]:
            return Judgement(
                0, tuple(Mistake(f"used {rule}"[:80], f"The grammar has no rule {rule}.") for rule in lacking)
            )
        own, best = Reading(tree, prod((known[rule] for rule in used), start=Decimal(1))), parses.best(1)[0]
        if self.question.likeliest and not own.ties_with(best):
            mine, most = (probability_text(each.probability or Decimal(0)) for each in (own, best))
            return wrong(
                "drew a less likely reading", f"This is a reading, with probability {mine}. The likeliest has {most}."
            )
        return RIGHT


class GiveProbability(_OnChart):
    keys = ("likeliest",)

    def check(self) -> None:
        likeliest_tree(parses := self.variant.parses)
        if not parses.grammar.has_probabilities:
            raise InputError("this question needs a grammar with probabilities")

    def ask(self, form: Form) -> Iterator[Block]:
        what = "its likeliest reading" if self.question.likeliest else "the sentence, over all its readings"
        yield form.control(
            "line", f"What is the probability of {what}?", placeholder="To three digits, as in 0.00216 or 2.16e-3"
        )

    def check_readable(self, answer: Answer) -> None:
        _probability(answer["value"])

    def judge(self, answer: Answer) -> Judgement:
        given, parses = _probability(answer.get("value", "")), self.variant.parses
        tree, probability = parses.best(1)[0]
        best, inside = probability or Decimal(0), parses.inside or Decimal(0)
        truth, other = (best, inside) if self.question.likeliest else (inside, best)
        if abs(given - truth) <= truth * _TOLERANCE:
            return RIGHT
        why = f"It is {probability_text(truth)}. The likeliest reading has {working(tree, parses.grammar)}."
        why += f" The sentence has the sum over its {count_text(parses.count)} readings." * (parses.count > 1)
        if abs(given - other) <= other * _TOLERANCE:
            sort = "summed all readings" if self.question.likeliest else "took only the likeliest reading"
            return wrong(sort, f"You {sort}. {why}")
        return wrong("too few digits" if abs(given - truth) <= truth / 20 else "another number", why)


def _name(place: Place) -> str:
    return f"{place[0]}-{place[1]}"


def _tree(text: str) -> Tree:
    return read_tree(text, clean=False)


def _count(text: str) -> int:
    if not re.fullmatch(r"\d{1,30}|\d{1,3}(?:[, ]\d{3}){1,9}", text.strip()):
        raise InputError("write a whole number in digits, such as 3")
    return int(re.sub(r"\D", "", text))


def _probability(text: str) -> Decimal:
    plain = re.sub(r" ?[x×*·] ?10 ?\^ ?", "e", text.strip().lower().replace("−", "-").replace(",", "."))
    found = re.fullmatch(rf"({_NUMBER})(?: ?/ ?({_NUMBER}))? ?(%)?", plain)
    if not found or not Decimal(found[2] or 1):
        raise InputError("write one number, such as 0.0024, 2.4e-3 or 3/1250")
    return Decimal(found[1]) / Decimal(found[2] or 1) / (100 if found[3] else 1)
