"""Marks from hand-ins. Every variant and every answer is worked out again from the course and the student's ID."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.limits import Limit
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.text import decode_text
from dtk_core.teaching.questions.hand_in import BYTES, HandIn
from dtk_core.teaching.questions.kind import Judgement, wrong
from dtk_core.teaching.questions.kinds import asked, judged
from dtk_core.teaching.questions.question import Question

HAND_INS = Limit(10_000, "hand-ins to mark at once")
_COMMONEST = 3


class Homework(NamedTuple):
    title: str
    questions: Sequence[Question]

    def owns(self, hand_in: HandIn) -> bool:
        """Its title or some of its questions may have been mended since, but not both."""
        keys = {question.key for question in self.questions}
        return keys == hand_in.answers.keys() or (
            self.title == hand_in.homework and not keys.isdisjoint(hand_in.answers)
        )


class Marked(NamedTuple):
    hand_in: HandIn
    file: str
    judgements: list[Judgement]
    notes: list[str]


@dataclass
class Marks:
    homework: Homework
    students: dict[str, Marked] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    @property
    def header(self) -> list[str]:
        questions = (f"q{number} {each.kind}" for number, each in enumerate(self.homework.questions, 1))
        return ["student", *questions, "total", "out_of", "file", "notes"]

    def rows(self) -> Iterator[list[object]]:
        questions = self.homework.questions
        for student, (_, file, judgements, notes) in sorted(self.students.items()):
            points = [
                round(each.share * question.points, 2) for each, question in zip(judgements, questions, strict=True)
            ]
            yield [
                student,
                *points,
                round(sum(points), 2),
                sum(each.points for each in questions),
                file,
                "; ".join(notes),
            ]

    def summary(self) -> Iterator[str]:
        """A line for each question, with the mistakes that most students made."""
        for at, question in enumerate(self.homework.questions):
            own = [marked.judgements[at] for marked in self.students.values()]
            sorts = Counter(sort for each in own for sort in dict.fromkeys(mistake.sort for mistake in each.mistakes))
            listed = ", ".join(f"{_printable(sort)} ({count})" for sort, count in sorts.most_common(_COMMONEST))
            mean = sum(each.share for each in own) / len(own)
            yield f"q{at + 1} {question.kind}: {mean:.0%} on average; {listed or 'no mistakes'}"

    def add(self, hand_in: HandIn, file: str) -> None:
        if not self.homework.owns(hand_in):
            raise InputError(f"it answers other questions, of “{_printable(hand_in.homework[:60])}”")
        if first := self.students.get(hand_in.student):
            if first.hand_in.answers == hand_in.answers:
                raise InputError(f"it repeats {first.file}")
            first.notes.append(f"{file} has other answers, and was not marked")
            raise InputError(
                f"{hand_in.student} also handed in {first.file}, with other answers; remove one of the two"
            )
        marked = self.students[hand_in.student] = Marked(hand_in, file, [], [])
        for number, question in enumerate(self.homework.questions, 1):
            kind, given = asked(question, hand_in.student), hand_in.answers.get(question.key)
            if given is None or (given.answer and given.sentence != " ".join(kind.variant.words)):
                fault = "answered for another ID's sentence" if given else "changed or added after this hand-in"
                marked.judgements.append(wrong(fault, ""))
                marked.notes.append(f"q{number} was {fault}")
                self.notices.append(Notice(f"{marked.notes[-1]}, and gets 0", file))
            else:
                marked.judgements.append(judged(kind, given.answer))


def mark(homework: Homework, files: Sequence[Path], progress: Progress = ignore_progress) -> Marks:
    """A file that cannot be marked gets a notice, and stops no other."""
    HAND_INS.check(len(files))
    marks = Marks(homework)
    for done, file in enumerate(files, 1):
        try:
            with file.open("rb") as opened:
                data = opened.read(BYTES.most + 1)
            if len(data) > BYTES.most:
                raise InputError(f"too many {BYTES.unit}: the limit is {BYTES.most:,}")
            marks.add(HandIn.read(decode_text(data, str(file)).text), str(file))
        except (InputError, OSError) as error:
            cause = error.cause if isinstance(error, InputError) else (error.strerror or "it cannot be read").lower()
            marks.notices.append(Notice(f"not marked: {cause}", str(file)))
        progress(done, len(files))
    return marks


def _printable(text: str) -> str:
    """A student's text must not steer the lecturer's terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
