"""Tasks: the kernel paper's two experiments, on bundled data or the visitor's own."""

import streamlit as st

from pages.shell.state import choice_param
from pages.views.tasks import classification, similarity
from pages.widgets import controls

TASKS = {"similarity": "Sentence similarity", "classification": "Question classification"}
TASK = choice_param("task", tuple(TASKS), "similarity")


def main() -> None:
    st.markdown("**Does a tree kernel help?** Try each one on a task, beside baselines that use no tree.")
    task, place = controls.tabs(TASK, TASKS)
    with place:
        (similarity if task == "similarity" else classification).show()


main()
