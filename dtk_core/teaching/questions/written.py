"""Questions with no sentence of their own: write a grammar, and the lecturer's multiple choice."""

from collections.abc import Iterator
from functools import lru_cache

from dtk_core.api.textbook import words_for
from dtk_core.base.errors import InputError
from dtk_core.charts.no_parse import why_no_parse
from dtk_core.charts.parses import Parses
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, Text
from dtk_core.teaching.questions.kind import RIGHT, Answer, Form, Judgement, Kind, Mistake, wrong
from dtk_core.teaching.questions.question import FEW_STEPS
from dtk_core.teaching.worksheets.settings import RULES, WORDS
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.grammars.cfg_reading import read_cfg


class WriteGrammar(Kind):
    keys = ("accept", "reject")
    shows_grammar = has_sentence = False

    def check(self) -> None:
        accept, reject = (
            [tuple(each.split()) for each in some] for some in (self.question.accept, self.question.reject)
        )
        if not accept or not all((*accept, *reject)):
            raise InputError("question.accept must list sentences, and no sentence may be empty")
        WORDS.check(max(map(len, (*accept, *reject))))
        if both := next((words for words in accept if words in reject), None):
            raise InputError(f"“{' '.join(both)}” is both to accept and to reject")

    def ask(self, form: Form) -> Iterator[Block]:
        lists = {"Write a grammar that accepts": self.question.accept, "It must reject": self.question.reject}
        for title, sentences in lists.items():
            if sentences:
                yield Text(f"**{title}:** " + ", ".join(f"“{literal(each)}”" for each in sentences))
        yield form.control(
            "lines", "Your grammar. It starts from its first rule.", height=180, placeholder="S -> A 'b'\nA -> 'a'"
        )

    def check_readable(self, answer: Answer) -> None:
        _grammar(answer["value"])

    def judge(self, answer: Answer) -> Judgement:
        grammar, mistakes = _grammar(answer.get("value", "")), []
        for sentence in (*self.question.accept, *self.question.reject):
            parses = Parses(words_for(sentence, grammar), grammar, steps=FEW_STEPS)
            if sentence in self.question.accept and not parses.count:
                why = f"Your grammar rejects “{sentence}”. {why_no_parse(parses).explanation}"
                mistakes.append(Mistake(f"rejects “{sentence}”", why))
            elif sentence in self.question.reject and parses.count:
                why = f"Your grammar accepts “{sentence}”, as {parses.best(1)[0].tree}."
                mistakes.append(Mistake(f"accepts “{sentence}”", why))
        return Judgement(0, tuple(mistakes)) if mistakes else RIGHT


class MultipleChoice(Kind):
    keys = ("options", "answer")
    shows_grammar = has_sentence = False

    def check(self) -> None:
        count = len(self.question.options)
        if count < 2:
            raise InputError("question.options must list two texts or more")
        if not self.question.answer or not all(1 <= number <= count for number in self.question.answer):
            raise InputError(f"question.answer must be the number of the right option, from 1 to {count}")

    def ask(self, form: Form) -> Iterator[Block]:
        yield form.choice({str(number): option for number, option in enumerate(self.question.options, 1)})

    def judge(self, answer: Answer) -> Judgement:
        options = {str(number): option for number, option in enumerate(self.question.options, 1)}
        if (given := answer.get("value", "")) not in options:
            raise InputError("this is none of the options")
        if int(given) in self.question.answer:
            return RIGHT
        right = "” or “".join(options[str(number)] for number in self.question.answer)
        return wrong(f"chose “{options[given]}”", f"The answer is “{right}”.")


@lru_cache(64)
def _grammar(text: str) -> CFG:
    grammar = read_cfg(text)
    RULES.check(len(grammar.productions))
    return grammar
