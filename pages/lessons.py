"""Lessons: short tours that set up the real pages step by step."""

from collections.abc import Sequence

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.base.wording import counted
from dtk_core.teaching.courses.lessons import Lesson
from dtk_core.teaching.courses.reading import builtin_lessons
from pages.shell.lesson_bar import FINISHED_LESSONS, open_question, open_step
from pages.shell.lesson_files import course, course_lessons
from pages.shell.safe_text import literal, show_error

_PER_ROW = 3


def show_cards(lessons: Sequence[Lesson], first: int) -> None:
    for index, lesson in enumerate(lessons):
        if index % _PER_ROW == 0:
            columns = st.columns(_PER_ROW, border=True)
        with columns[index % _PER_ROW]:
            done, count = lesson.name in FINISHED_LESSONS.get(), len(lesson.steps)
            st.subheader(literal(f"{first + index}. {lesson.title}"), anchor=False)
            with st.container(height="stretch"):
                st.markdown(lesson.summary)
            with st.container(horizontal=True, vertical_alignment="center"):
                label = f"{'Repeat' if done else 'Start'} lesson {first + index}"
                if st.button(label, key=f"start-{lesson.name}", type="secondary" if done else "primary"):
                    open_step(lesson)
                st.caption(counted(count, "step") + (" · ✓ done" if done else ""))


def show_lessons() -> None:
    own = course()
    st.title("Lessons" if own is None or isinstance(own, DtkError) else literal(own.title))
    st.markdown(
        "Each takes a few minutes, on the real pages. Change anything you like along the way: "
        "“Reset step” puts the example back, and your own input returns when you leave."
    )
    if isinstance(own, DtkError):
        show_error(own)
    elif own:
        show_cards(own.lessons, 1)
        st.header("More lessons", anchor=False)
    show_cards(builtin_lessons(), len(course_lessons()) + 1)


if step := open_question():
    from pages.widgets.question import show_question  # The kernels are slow to import.

    show_question(step)
else:
    show_lessons()
