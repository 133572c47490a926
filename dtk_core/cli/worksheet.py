"""`dtk worksheet`: a sheet to print, and its answer key."""

from pathlib import Path
from typing import Annotated, Any

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.saving import is_stream, write_text
from dtk_core.base.settings import declarations
from dtk_core.base.text import read_text
from dtk_core.cli.console import notify
from dtk_core.cli.inputs import NoClean, load_cfg, sentences_or_trees
from dtk_core.cli.options import setting_option, with_flags
from dtk_core.cli.output_kinds import ANSWER_KEY, SHEET
from dtk_core.cli.outputs import Force, Output, check_outputs
from dtk_core.render.documents.worksheet import PAPER, worksheet_html, worksheet_latex
from dtk_core.teaching.worksheets.making import TITLE, make_worksheet
from dtk_core.teaching.worksheets.parts import Subject
from dtk_core.teaching.worksheets.settings import EXERCISE, SheetSettings
from dtk_core.teaching.worksheets.subjects import subjects_of


@with_flags(declarations(SheetSettings))
def command(
    output: Annotated[Path, typer.Option("-o", "--output", help="The sheet: a .html or .tex file.")],
    file: Annotated[
        str | None,
        typer.Argument(
            help="Sentences, one a line; trees; or a .toml course. Without it, the grammar makes sentences."
        ),
    ] = None,
    grammar: Annotated[
        str | None, typer.Option(metavar="FILE", help="Rules with their words, or a treebank to count them in.")
    ] = None,
    start: Annotated[str | None, typer.Option(help="The grammar's start symbol.")] = None,
    key: Annotated[Path | None, typer.Option(help="The answer key. [default: the sheet's name with -key]")] = None,
    exercise: Annotated[
        list[str] | None,
        typer.Option(help=f"Any of {', '.join(EXERCISE.options)}. May be repeated. [default: all that suit]"),
    ] = None,
    title: Annotated[str | None, typer.Option(help=f"[default: the course's, or {TITLE}]")] = None,
    lesson: Annotated[int | None, typer.Option(min=1, help="Only this lesson of the course, counted from 1.")] = None,
    paper: Annotated[str, setting_option(PAPER)] = PAPER.default,
    no_clean: NoClean = False,
    force: Force = False,
    **settings: Any,
) -> None:
    """Make a printable sheet of charts, readings, probabilities and heads, and its answer key."""
    chosen = SheetSettings(tuple(name for each in exercise or () for name in each.split(",")), **settings)
    PAPER.check(paper := paper.lower())
    outputs = {"output": output}
    if key or not is_stream(output):
        outputs["key"] = key or output.with_name(f"{output.stem}-key{output.suffix}")
    for path in outputs.values():
        if path.suffix.lower() not in (".html", ".htm", ".tex") and not is_stream(path):
            raise InputError(
                "give it a name that ends in .html or .tex; for a PDF, print the one or compile the other", str(path)
            )
    checked = [Output(flag, path, ANSWER_KEY if flag == "key" else SHEET) for flag, path in outputs.items()]
    check_outputs(checked, [name for name in (file, grammar) if name], force)
    if file and file.lower().endswith(".toml"):
        if grammar:
            raise InputError("a course brings its own grammars: leave out --grammar")
        subjects, own_title = _from_course(file, lesson)
    elif lesson:
        raise InputError("--lesson needs a course file, whose name ends in .toml")
    else:
        subjects, own_title = _from_files(file, grammar, start, not no_clean), TITLE
    sheet = make_worksheet(subjects, chosen, title or own_title)
    notify(sheet.notices)
    for name, path in outputs.items():
        is_latex, is_key = path.suffix.lower() == ".tex", name == "key"
        write_text(path, worksheet_latex(sheet, is_key, paper) if is_latex else worksheet_html(sheet, is_key))
    notify([f"the sheet is {output}" + (f", and its key {outputs['key']}" if "key" in outputs else "")])


def _from_files(file: str | None, grammar: str | None, start: str | None, clean: bool) -> list[Subject]:
    rules = load_cfg(grammar, start, clean) if grammar else None
    if not file:
        if not rules:
            raise InputError("give a file of trees, a course, or --grammar with or without a file of sentences")
        return [Subject((), rules, source=grammar)]
    text = read_text(file)
    subjects = subjects_of(sentences_or_trees(text, clean), rules, text.name)
    if rules and (foreign := sum(not each.grammar for each in subjects)):
        notify([f"the grammar cannot build {foreign:,} of the {len(subjects):,} trees, so those go without it"])
    return subjects


def _from_course(file: str, lesson: int | None) -> tuple[list[Subject], str]:
    from dtk_core.teaching.courses.for_worksheets import course_subjects
    from dtk_core.teaching.courses.reading import load_course

    course = load_course(file)
    notify(course.notices)
    if lesson and lesson > len(course.lessons):
        raise InputError(f"--lesson is {lesson}, and the course has {len(course.lessons)}", file)
    lessons = course.lessons[lesson - 1 : lesson] if lesson else course.lessons
    subjects, left_out = course_subjects(lessons)
    notify(left_out)
    if not subjects:
        raise InputError("no step has a sentence or a tree that suits a worksheet", file)
    return subjects, lessons[0].title if lesson else course.title
