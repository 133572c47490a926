"""Sets the exercises on each sentence, and groups the sentences under their grammars."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from random import Random

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.charts.parses import Parses
from dtk_core.teaching.worksheets import exercises
from dtk_core.teaching.worksheets.grammars import grammar_parts, printable
from dtk_core.teaching.worksheets.parts import Chart, Exercise, Problem, Section, Subject, Variant, Worksheet
from dtk_core.teaching.worksheets.settings import EXERCISE, SheetSettings
from dtk_core.teaching.worksheets.subjects import for_seed
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.tree import shown_brackets

TITLE = "Worksheet"


def make_worksheet(
    subjects: Sequence[Subject], settings: SheetSettings, title: str = TITLE, progress: Progress = ignore_progress
) -> Worksheet:
    """An exercise that does not suit its sentence is left out, with a notice."""
    variants, notices = [], list[Notice]()
    for seed in range(settings.seed, settings.seed + settings.variants):
        setter = _Setter(settings, seed, progress)
        chosen = for_seed(subjects, seed, settings, progress)
        grouped = groupby(chosen, lambda each: (each.heading, each.grammar))
        sections = [section for (heading, _), some in grouped if (section := setter.section(heading, list(some)))]
        if not sections:
            last = setter.notices[-1]
            raise InputError(f"no exercise is left; {last.text}", last.source, last.line)
        variants.append(Variant(f"Variant {seed}" if seed or settings.variants > 1 else "", sections))
        notices += setter.notices
    if (settings.seed or settings.variants > 1) and not (settings.count or any(each.grammar for each in subjects)):
        notices.append(Notice("the seed changes nothing here: give a grammar, or a count of trees for it to pick"))
    return Worksheet(title, variants, list(dict.fromkeys(notices)))


class _Setter:
    def __init__(self, settings: SheetSettings, seed: int, progress: Progress) -> None:
        self.settings, self.random, self.progress = settings, Random(seed), progress
        self.notices: list[Notice] = []
        self.numbers, self.heading = count(1), ""

    def section(self, heading: str, subjects: Sequence[Subject]) -> Section | None:
        grammar = None
        if any(set(self._kinds(each)) - {"heads", "kernel"} or not each.tree for each in subjects):
            whole = subjects[0].grammar or CFG.from_trees(each.tree for each in subjects if each.tree)
            grammar = printable(whole, {word for each in subjects for word in each.words})
        problems = [
            Problem(next(self.numbers), shown_brackets(" ".join(each.words)), found)
            for each in subjects
            if (found := list(self._exercises(each, grammar)))
        ]
        if not problems:
            return None
        parts = (part for problem in problems for exercise in problem.exercises for part in exercise.question)
        opening = grammar_parts(grammar, any(isinstance(part, Chart) for part in parts)) if grammar else []
        is_new, self.heading = heading != self.heading, heading
        return Section(heading * is_new, opening, problems)

    def _kinds(self, subject: Subject) -> list[str]:
        grammar = subject.grammar
        usual = {"chart": grammar, "readings": grammar, "probabilities": grammar and grammar.has_probabilities}
        wanted = self.settings.exercises or [kind for kind, suits in (usual | {"heads": subject.tree}).items() if suits]
        return [kind for kind in EXERCISE.options if kind in wanted]

    def _exercises(self, subject: Subject, grammar: CFG | None) -> Iterator[Exercise]:
        kinds, start = self._kinds(subject), subject.tree.label if subject.tree else None
        parses = Parses(subject.words, grammar.starting_at(start), self.progress) if grammar else None
        if parses and not parses.count:
            self._remark(subject, "the grammar has no parse, and the key says so")
        for kind in kinds:
            try:
                exercise = self._exercise(kind, subject, parses, "readings" in kinds)
            except InputError as error:
                self._remark(subject, f"“{EXERCISE.options[kind]}” is left out: {error.cause}")
                continue
            other_start = f" Here the start symbol is {start}." if grammar and start and start != grammar.start else ""
            yield exercise._replace(task=exercise.task + other_start * (kind == "readings"))

    def _exercise(self, kind: str, subject: Subject, parses: Parses | None, are_drawn: bool) -> Exercise:
        if parses and kind == "chart":
            return exercises.chart(parses, self.settings, self.random)
        if parses and kind == "readings":
            return exercises.readings(parses)
        if parses and kind == "probabilities":
            return exercises.probabilities(parses, subject.tree, are_drawn)
        if kind == "kernel":
            return exercises.kernel(
                [subject.tree] if subject.tree else [each.tree for each in (parses.best(2) if parses else ())]
            )
        for tree in [subject.tree] if subject.tree else [each.tree for each in (parses.best(1) if parses else ())]:
            return exercises.heads(tree)
        raise InputError("the sentence has no parse")

    def _remark(self, subject: Subject, text: str) -> None:
        words = " ".join(subject.words[:6]) + " …" * (len(subject.words) > 6)
        self.notices.append(Notice(f"for “{words}”, {text}", subject.source, subject.line))
