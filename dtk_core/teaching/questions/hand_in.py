"""A student's answers: as a page keeps them, and as the file that is handed in. Neither holds a score."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.base.saving import FileFormat
from dtk_core.teaching.questions.kind import ANSWER_CHARACTERS, Answer
from dtk_core.teaching.questions.question import student_id

FORMAT = FileFormat("dtk-hand-in", 1, "a hand-in")
BYTES = Limit(1_000_000, "bytes in a hand-in")


class Given(NamedTuple):
    sentence: str
    """The one that the student was asked about, so that no answer is ever marked against another."""
    answer: Answer

    @property
    def text(self) -> str:
        return json.dumps(self._asdict())

    @staticmethod
    def of(value: Any) -> "Given":
        fields = value.get("answer") if isinstance(value, dict) else None
        if not isinstance(fields, dict) or not all(
            isinstance(each, str) for each in (value.get("sentence"), *fields.values())
        ):
            raise InputError("this hand-in is damaged: an answer has the wrong form")
        if sum(map(len, fields.values())) > 2 * ANSWER_CHARACTERS:
            raise InputError(f"this hand-in is damaged: an answer has over {2 * ANSWER_CHARACTERS:,} characters")
        return Given(value["sentence"], {name: text for name, text in fields.items() if text.strip()})


class HandIn(NamedTuple):
    homework: str
    student: str
    answers: Mapping[str, Given]
    """By the key of each question, answered or not."""

    @property
    def text(self) -> str:
        answers = {key: given._asdict() for key, given in self.answers.items()}
        return FORMAT.dumps({"homework": self.homework, "student": self.student, "answers": answers})

    @staticmethod
    def read(text: str) -> "HandIn":
        whole = FORMAT.loads(text)
        homework, student, answers = (whole.get(name) for name in HandIn._fields)
        if not (
            isinstance(homework, str) and isinstance(student, str) and isinstance(answers, dict) and student_id(student)
        ):
            raise InputError("this hand-in is damaged: it lacks its homework, its student's ID or its answers")
        return HandIn(homework, student_id(student), {key: Given.of(value) for key, value in answers.items()})
