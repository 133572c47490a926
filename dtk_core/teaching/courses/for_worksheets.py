"""A course's examples as the sentences of a worksheet."""

from collections.abc import Iterator, Sequence

from dtk_core.api.textbook import words_for
from dtk_core.base.errors import InputError
from dtk_core.scenes.table import PARAMETERS
from dtk_core.teaching.courses.lessons import Lesson, Step
from dtk_core.teaching.questions.question import Variant
from dtk_core.teaching.worksheets.parts import Subject
from dtk_core.teaching.worksheets.subjects import check_subject, subjects_of


def course_subjects(lessons: Sequence[Lesson]) -> tuple[list[Subject], list[str]]:
    """Each example once, and why any was left out. Several lessons stand under their titles."""
    left_out = []
    found: dict[tuple[object, ...], Subject] = {}
    for lesson in lessons:
        for step in lesson.steps:
            for subject in _subjects(step):
                try:
                    check_subject(subject)
                except InputError as error:
                    left_out.append(f"{str(step.placed(error)).removesuffix('.')}. This example is left out")
                    continue
                # A sentence that one step parses and another decodes is set once, with its grammar and its tree.
                key = (subject.words, subject.grammar or subject.tree)
                first = found.setdefault(key, subject._replace(heading=lesson.title * (len(lessons) > 1)))
                found[key] = first._replace(tree=first.tree or subject.tree)
    return list(found.values()), left_out


def _subjects(step: Step) -> Iterator[Subject]:
    example = step.example
    try:
        if step.question and step.question.cfg and step.question.sentence:
            yield Subject(Variant(step.question).words, step.question.cfg)
        elif step.page == "parse":
            yield Subject(tuple(words_for(example["words"], example.cfg)), example.cfg)
        elif step.page in PARAMETERS:
            trees = [example.tree(suffix) for suffix in (("", "_b") if step.page == "compare" else ("",))]
            yield from (
                each._replace(line=None) for each in subjects_of([(tree, 0) for tree in trees], example.textbook)
            )
    except InputError as error:
        raise step.placed(error) from error
