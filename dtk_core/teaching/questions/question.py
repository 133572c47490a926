"""A question as its course sets it, and the variant of it that one student gets."""

import hashlib
import json
import unicodedata
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from dtk_core.api.textbook import words_for
from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.base.progress import ignore_progress
from dtk_core.charts.no_parse import why_no_parse
from dtk_core.charts.parses import STEPS, Parses
from dtk_core.teaching.worksheets.grammars import check_size
from dtk_core.teaching.worksheets.parts import Subject
from dtk_core.teaching.worksheets.settings import WORDS
from dtk_core.teaching.worksheets.subjects import like
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.grammars.cfg_reading import read_cfg
from dtk_core.trees.reading import looks_like_tree, read_tree
from dtk_core.trees.tree import Tree

PAGE = "question"
"""In the place of a step's page."""
POSED = "~question"
"""The parameter that holds a `Posed`."""
ID_CHARACTERS = Limit(60, "characters in a student's ID")
FEW_STEPS = replace(STEPS, most=1_000_000)


@dataclass(frozen=True)
class Question:
    """docs/courses.md explains the fields, which are the keys of a course file."""

    kind: str
    grammar: str = ""
    start: str = ""
    sentence: str = ""
    """Or a bracketed tree."""
    points: float = 1
    vary: bool = True
    likeliest: bool = False
    kernel: str = "ptk"
    candidates: tuple[str, ...] = ()
    accept: tuple[str, ...] = ()
    reject: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    answer: tuple[int, ...] = ()
    why: str = ""
    repeat: int = 0
    """How many questions before it in its lesson ask the same."""

    @cached_property
    def key(self) -> str:
        """Answers are kept under it. Mending a question's points or its right answer does not lose them."""
        asked = asdict(self) | {"grammar": self.grammar.split()}
        own = {name: value for name, value in asked.items() if value and name not in ("points", "answer", "why")}
        return hashlib.sha256(json.dumps(own, sort_keys=True).encode()).hexdigest()[:10]

    @cached_property
    def cfg(self) -> CFG | None:
        return _cfg(self.grammar, self.start) if self.grammar.strip() else None


@dataclass(frozen=True)
class Posed:
    """A question in its lesson: all that a page needs to ask it."""

    question: Question
    lesson: str
    homework: tuple[str, ...] = ()
    """The keys of all the homework's questions. Practice has none."""

    @property
    def text(self) -> str:
        return json.dumps(asdict(self))

    @staticmethod
    @lru_cache(32)
    def read(text: str) -> "Posed":
        whole = json.loads(text)
        fields: dict[str, Any] = {
            name: tuple(it) if isinstance(it, list) else it for name, it in whole["question"].items()
        }
        return Posed(Question(**fields), whole["lesson"], tuple(whole["homework"]))


@dataclass(frozen=True)
class Variant:
    """With no student, it has the course's own sentence."""

    question: Question
    student: str = ""

    @property
    def random(self) -> Random:
        return Random(f"{self.question.key} {self.student}")

    @cached_property
    def words(self) -> tuple[str, ...]:
        """None where the question has no sentence."""
        question = self.question
        if not question.sentence or looks_like_tree(question.sentence):
            return self.tree.words if question.sentence else ()
        own = parses_of(question, question.sentence)
        if not (self.student and question.vary) or question.candidates:
            return own.words
        # A count that every student shares could be passed round.
        count = own.count + self.random.choice((-1, 0, 1, 2)) * (question.kind == "count")
        return like(Subject(own.words, own.grammar), set(), self.random, ignore_progress, max(count, 1)).words

    @cached_property
    def parses(self) -> Parses:
        if not self.words or self.question.cfg is None:
            raise InputError("this question needs set.grammar and set.sentence")
        return _parses(self.words, self.question.cfg)

    @cached_property
    def tree(self) -> Tree:
        sentence = self.question.sentence
        return read_tree(sentence) if looks_like_tree(sentence) else likeliest_tree(self.parses)


def parses_of(question: Question, sentence: str) -> Parses:
    if question.cfg is None:
        raise InputError("a sentence needs set.grammar; or give a bracketed tree")
    words = tuple(words_for(sentence, question.cfg))
    WORDS.check(len(words))
    return _parses(words, question.cfg)


def likeliest_tree(parses: Parses) -> Tree:
    if not parses.count:
        raise InputError(f"this question needs a sentence with a parse. {why_no_parse(parses).explanation}")
    return parses.best(1)[0].tree


def student_id(typed: str) -> str:
    """Capitals and spaces make no other student."""
    ID_CHARACTERS.check(len(typed))
    letters = unicodedata.normalize("NFKC", typed).upper()
    return "".join(letter for letter in letters if letter.isprintable() and not letter.isspace())[: ID_CHARACTERS.most]


@lru_cache(256)
def _parses(words: tuple[str, ...], grammar: CFG) -> Parses:
    return Parses(words, grammar, steps=FEW_STEPS)


@lru_cache(32)
def _cfg(text: str, start: str) -> CFG:
    grammar = read_cfg(text).starting_at(start)
    check_size(grammar)
    return grammar
