"""What every kind of question does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from dtk_core.scenes.blocks import Block, Control, Pick
from dtk_core.teaching.questions.question import Variant

ANSWER_CHARACTERS = 5_000
Answer = Mapping[str, str]
"""Most kinds have the one field "value". A chart has one for each cell."""


class Mistake(NamedTuple):
    sort: str
    """The same for all students who make it."""
    why: str


class Judgement(NamedTuple):
    share: float
    """Of the question's points."""
    mistakes: tuple[Mistake, ...] = ()


RIGHT = Judgement(1)


def wrong(sort: str, why: str) -> Judgement:
    return Judgement(0, (Mistake(sort, why),))


@dataclass(frozen=True)
class Form:
    """An answer as it stands, and the ways to change it."""

    key: str
    answer: Answer
    put: Callable[[Answer], Pick]
    place: str
    """Which part of the question is open."""
    go_to: Callable[[str], Pick]

    @property
    def value(self) -> str:
        return self.answer.get("value", "")

    def control(self, kind: str, label: str, **more: Any) -> Control:
        most = ANSWER_CHARACTERS if kind == "lines" else 1_000

        def change(value: str) -> Pick:
            return self.put({"value": (value or "")[:most]})

        return Control(kind, f"answer-{self.key}", label, self.value, change, most_characters=most, **more)

    def choice(self, options: Mapping[str, str]) -> Control:
        is_known = self.value in options
        return Control(
            "radio", f"answer-{self.key}", "Your answer", self.value if is_known else "",
            lambda value: self.put({"value": value}), options={**options, "": "No answer"},
        )  # fmt: skip


class Kind(ABC):
    keys: ClassVar[tuple[str, ...]] = ()
    """Those that a course may give it, beside the ones that all kinds take."""
    shows_grammar: ClassVar[bool] = True
    has_sentence: ClassVar[bool] = True

    def __init__(self, variant: Variant) -> None:
        self.variant, self.question = variant, variant.question

    @abstractmethod
    def check(self) -> None:
        """Raises `InputError` if the question cannot be asked."""

    @abstractmethod
    def ask(self, form: Form) -> Iterator[Block]:
        """Nothing here may give the answer away."""

    @abstractmethod
    def judge(self, answer: Answer) -> Judgement:
        """An answer is anyone's text. One that cannot be read raises `InputError`."""

    def check_readable(self, answer: Answer) -> None:  # noqa: B027
        """Raises `InputError` for a slip of the pen, which homework points out too."""

    def solution(self) -> Iterable[Block]:
        return ()
