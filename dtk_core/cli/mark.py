"""`dtk mark`: marks for a homework's hand-ins."""

from pathlib import Path
from typing import Annotated

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.tables.csv_export import write_csv
from dtk_core.cli.console import notify, progress_bar
from dtk_core.cli.output_kinds import MARKS
from dtk_core.trees.treebanks import files_in


def command(
    course: Annotated[str, typer.Argument(metavar="COURSE", help="The course file that the students had.")],
    files: Annotated[list[str], typer.Argument(metavar="FILES...", help="Hand-ins, or folders of them.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="CSV", help="Where the marks go."), MARKS],
    lesson: Annotated[
        int | None, typer.Option(help="The homework's number among the lessons, if there are several.")
    ] = None,
) -> None:
    """Mark homework: a row for each student, a column for each question, and the commonest mistakes."""
    from dtk_core.teaching.courses.reading import load_course
    from dtk_core.teaching.questions.marking import Homework, mark

    lessons = {number: each for number, each in enumerate(load_course(course).lessons, 1) if each.is_homework}
    if not lessons:
        raise InputError("this course has no homework: give a lesson homework = true", course)
    if (lesson is not None or len(lessons) > 1) and lesson not in lessons:
        listed = ", ".join(f"{number} for “{each.title}”" for number, each in lessons.items())
        raise InputError(f"say which homework with --lesson: {listed}", course)
    chosen = lessons[lesson or min(lessons)]
    paths = [path for file in map(Path, files) for path in (files_in(file) if file.is_dir() else [file])]
    with progress_bar("Marking") as progress:
        marks = mark(Homework(chosen.title, chosen.questions), [path for path in paths if path != output], progress)
    notify(marks.notices)
    if not marks.students:
        raise InputError(f"none of these files is a hand-in for “{chosen.title}”")
    write_csv(output, marks.header, marks.rows())
    print(f"{output}: {len(marks.students):,} marked of {len(paths):,} handed in", *marks.summary(), sep="\n")
