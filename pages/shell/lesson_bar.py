"""The lesson in progress, shown above whichever page it has set up."""

import streamlit as st

from dtk_core.base.settings import Setting
from dtk_core.teaching.courses.lessons import Lesson, Step
from dtk_core.teaching.questions.question import POSED
from pages.shell.assets import asset_text
from pages.shell.history import before_lesson, go, work_on_runs
from pages.shell.keeping import LastingSlot
from pages.shell.lesson_files import lessons
from pages.shell.links import show_page
from pages.shell.safe_text import literal
from pages.shell.state import number_param, text_param, visit, with_values

LESSON = text_param("lesson")
LESSON_STEP = number_param("lesson_step", Setting("lesson step", "lesson step", 1, 1, 99, ""))
FINISHED_LESSONS = LastingSlot[list[str]]("finished lessons", [])
_SUBJECTS = {
    "top": ".st-key-lesson-bar",
    "tabs": '[data-testid="stTabs"]',
    "view": ".st-key-encode-view",
    "scores": ".st-key-compare-scores",
    "trees": ".st-key-compare-trees",
    "calculation": ".st-key-compare-calculation",
}
"""Beside the player's own parts: chart, cell and passes."""


def open_step(lesson: Lesson, number: int = 1) -> None:
    step = lesson.steps[number - 1]
    values = {**step.values, LESSON.name: lesson.name, LESSON_STEP.name: number}
    values.pop(POSED, None)
    go(_page_of(step), with_values(work_on_runs(visit().texts), values))
    show_page(_page_of(step))


def open_question() -> Step | None:
    lesson = lessons().get(LESSON.get())
    step = lesson.steps[min(LESSON_STEP.get(), len(lesson.steps)) - 1] if lesson else None
    return step if step and step.question else None


def _page_of(step: Step) -> str:
    return "lessons" if step.question else step.page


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
            st.markdown(f"**{literal(lesson.heading(number))}** {step.text}")
        with st.container(horizontal=True, width="content", gap="xsmall"):
            if st.button("Back", key="lesson-back", disabled=number == 1):
                open_step(lesson, number - 1)
            if st.button("Next" if number < last else "Finish", key="lesson-next", type="primary"):
                if number < last:
                    open_step(lesson, number + 1)
                FINISHED_LESSONS.set(sorted({*FINISHED_LESSONS.get(), lesson.name}))
                _leave()
            on_its_page = visit().page == _page_of(step)
            if not (step.question and on_its_page) and st.button(
                "Reset step" if on_its_page else "Return to step", key="lesson-reset"
            ):
                open_step(lesson, number)
            if st.button("Leave", key="lesson-leave"):
                _leave()
        if on_its_page:
            subject = st.components.v2.component(
                "dtk_lesson_subject", js=asset_text("lessons/framing.js", "lessons/subject.js")
            )
            place = f"{lesson.name} {number} {visit().jumps}"
            subject(key="lesson-subject", data={"subject": _SUBJECTS.get(step.subject, step.subject), "jump": place})


def _leave() -> None:
    go("lessons", before_lesson())
    show_page("lessons")
