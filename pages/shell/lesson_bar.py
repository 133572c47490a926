"""The lesson in progress, shown above whichever page it has set up."""

import streamlit as st

from dtk_core.base.settings import Setting
from pages.shell.assets import asset_text
from pages.shell.lesson_files import Lesson, lessons
from pages.shell.links import open_page
from pages.shell.slots import Slot
from pages.shell.state import number_param, text_param, visit

LESSON = text_param("lesson")
LESSON_STEP = number_param("lesson_step", Setting("lesson step", "lesson step", 1, 1, 99, ""))
_OWN_WORK = Slot[dict[str, str]]("values before the lesson", {})
_FINISHED = Slot[set[str]]("finished lessons", set())


def open_step(lesson: Lesson, number: int = 1) -> None:
    """Set the page up for a step. What the visitor had entered is put aside until the lesson ends."""
    if not LESSON.get():
        _OWN_WORK.set(dict(visit().texts))
    step = lesson.steps[number - 1]
    open_page(step.page, {**step.values, LESSON.name: lesson.name, LESSON_STEP.name: number}, reset=True)


def finished_lessons() -> set[str]:
    return _FINISHED.get()


def lesson_bar() -> None:
    lesson = lessons().get(LESSON.get())
    if lesson is None:
        return
    last = len(lesson.steps)
    number = min(LESSON_STEP.get(), last)
    step = lesson.steps[number - 1]
    st.html(f"<style>{asset_text('lessons/bar.css')}</style>")
    with st.container(key="lesson-bar", horizontal=True, vertical_alignment="center"):
        with st.container(key="lesson-text"):
            st.markdown(f"**{lesson.title}, {number} of {last}.** {step.text}")
        with st.container(horizontal=True, width="content", gap="xsmall"):
            if st.button("Back", key="lesson-back", disabled=number == 1):
                open_step(lesson, number - 1)
            if st.button("Next" if number < last else "Finish", key="lesson-next", type="primary"):
                if number < last:
                    open_step(lesson, number + 1)
                finished_lessons().add(lesson.name)
                _leave()
            on_its_page = (visit().page or "").lower() == step.page
            if st.button("Reset step" if on_its_page else "Return to step", key="lesson-reset"):
                open_step(lesson, number)
            if st.button("Leave", key="lesson-leave"):
                _leave()


def _leave() -> None:
    open_page("lessons", _OWN_WORK.take(), reset=True)
