"""Lessons: short tours that set up the real pages step by step."""

import streamlit as st

from pages.shell.lesson_bar import FINISHED_LESSONS, open_step
from pages.shell.lesson_files import lessons

_PER_ROW = 3

st.title("Lessons")
st.markdown(
    "Each takes a few minutes, on the real pages. Change anything you like along the way: "
    "“Reset step” puts the example back, and your own input returns when you leave."
)
for index, lesson in enumerate(lessons().values()):
    if index % _PER_ROW == 0:
        columns = st.columns(_PER_ROW, border=True)
    with columns[index % _PER_ROW]:
        done = lesson.name in FINISHED_LESSONS.get()
        st.subheader(f"{index + 1}. {lesson.title}", anchor=False)
        with st.container(height="stretch"):
            st.markdown(lesson.summary)
        with st.container(horizontal=True, vertical_alignment="center"):
            label = f"{'Repeat' if done else 'Start'} lesson {index + 1}"
            if st.button(label, key=f"start-{lesson.name}", type="secondary" if done else "primary"):
                open_step(lesson)
            st.caption(f"{len(lesson.steps)} steps" + (" · ✓ done" if done else ""))
