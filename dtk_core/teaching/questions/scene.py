"""A question as blocks, for the app and for a live site. Its host keeps every parameter that starts with `LASTING`."""

import json
import re
from collections.abc import Iterator

from dtk_core.base.errors import InputError
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import (
    Block,
    Button,
    Columns,
    Control,
    Download,
    Group,
    Mark,
    Pick,
    Table,
    Text,
    Verdict,
    caption,
    row,
)
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import as_sentence
from dtk_core.scenes.parameter import PRIVATE
from dtk_core.teaching.questions.hand_in import Given, HandIn
from dtk_core.teaching.questions.kind import Answer, Form, Kind
from dtk_core.teaching.questions.kinds import asked, judged
from dtk_core.teaching.questions.question import ID_CHARACTERS, POSED, Posed, student_id
from dtk_core.trees.grammars.cfg import CFG, spelt
from dtk_core.trees.tree import shown_brackets

LASTING = f"{PRIVATE}answer "
_STUDENT = f"{LASTING}student"
_PLACE = f"{PRIVATE}place"
_MISTAKES_SHOWN = 6


def question_scene(inputs: Inputs) -> Iterator[Block]:
    posed = Posed.read(inputs.texts[POSED])
    student = student_id(inputs.texts.get(_STUDENT, "")) if posed.homework else ""
    if posed.homework:
        yield Control(
            "line", "student", "Your student ID", student, lambda typed: {_STUDENT: student_id(typed or "")},
            most_characters=ID_CHARACTERS.most, width=260,
        )  # fmt: skip
        if not student:
            yield Text("Type your ID, and press Enter. Your questions are made from it, so check it well.", "info")
            return
    kind = asked(posed.question, student)
    sheet = _Sheet(inputs, posed, student, kind)
    work = Group(sheet.blocks(), "question")
    grammar = posed.question.cfg if kind.shows_grammar else None
    yield Columns([1, 2], [[_rules(grammar)], [work]]) if grammar else work


class _Sheet:
    def __init__(self, inputs: Inputs, posed: Posed, student: str, kind: Kind) -> None:
        self.texts, self.posed, self.student, self.kind = inputs.texts, posed, student, kind
        self.name = self._name(posed.question.key)
        self.sentence = " ".join(kind.variant.words)
        given = self._given(posed.question.key)
        self.answer = given.answer if given.sentence == self.sentence else {}

    def blocks(self) -> Iterator[Block]:
        if self.sentence:
            yield Text(f"##### “{literal(shown_brackets(self.sentence))}”")
        key = re.sub(r"\W", "-", f"{self.posed.question.key}-{self.student.encode().hex()}")
        place = self.texts.get(_PLACE, "").removeprefix(key)
        yield Group(self.kind.ask(Form(key, self.answer, self._put, place, lambda part: {_PLACE: key + part})))
        yield Group(self._homework() if self.posed.homework else self._practice(), "question-result")

    def _name(self, key: str) -> str:
        return f"{LASTING}{key} {self.student}"

    def _given(self, key: str) -> Given:
        text = self.texts.get(self._name(key))
        return Given.of(json.loads(text)) if text else Given("", {})

    def _put(self, answer: Answer) -> Pick:
        unchecked = {} if self.posed.homework else {f"{self.name}checked": False}
        return {self.name: Given(self.sentence, answer).text, **unchecked}

    def _practice(self) -> Iterator[Block]:
        check = Button("Check", {f"{self.name}checked": True}, "check-answer", "primary")
        if self.texts.get(f"{self.name}checked") != "1":
            yield row(check)
            return
        if slip := self._slip() if self.answer else "Give an answer first.":
            yield row(check, Text(literal(slip), "warning"))
            return
        share, mistakes = judged(self.kind, self.answer)
        mark = Mark("bad", "✗ Not yet") if mistakes else Mark("good", "✓ Right")
        yield row(check, Verdict([mark], f"{share:.0%} of the cells are right." if 0 < share < 1 else ""))
        lines = [f"- {literal(each.why)}" for each in mistakes[:_MISTAKES_SHOWN]]
        if len(mistakes) > len(lines):
            lines.append(f"- And {len(mistakes) - len(lines)} more.")
        yield from (Text(text) for text in ("\n".join(lines), self.posed.question.why) if text)
        yield from self.kind.solution()

    def _homework(self) -> Iterator[Block]:
        if slip := self._slip() if self.answer else "":
            yield Text(literal(slip), "warning")
        answers = {key: self._given(key) for key in self.posed.homework}
        unanswered = [str(number) for number, given in enumerate(answers.values(), 1) if not given.answer]
        state = (
            f"Still open: question{'s' * (len(unanswered) > 1)} {', '.join(unanswered)}."
            if unanswered
            else "Every question has an answer."
        )
        own = self.posed.homework.index(self.posed.question.key) + 1
        yield Text(f"Question {own} of {len(answers)}. {state}")
        name = re.sub(r"\W+", "-", f"{self.posed.lesson[:40]} {self.student}").strip("-").lower()
        yield row(
            Download("Save hand-in", f"{name}.json", lambda: HandIn(self.posed.lesson, self.student, answers).text)
        )
        yield caption("Your answers are kept for this browser. When you are done, save the one file, and hand it in.")

    def _slip(self) -> str:
        try:
            self.kind.check_readable(self.answer)
        except InputError as error:
            return as_sentence(error)
        return ""


def _rules(grammar: CFG) -> Block:
    sides: dict[str, list[str]] = {}
    for rule in grammar.productions:
        weight = "" if rule.probability is None else f"\u00a0[{float(rule.probability):.6g}]"
        sides.setdefault(rule.parent, []).append("\u00a0".join(map(spelt, rule.children)) + weight)
    rows = [[f"{label} → {' | '.join(ways)}"] for label, ways in sides.items()]
    return Table([f"The grammar starts from {grammar.start}"], rows)
